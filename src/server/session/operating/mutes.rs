//! `MUTE` and `UNMUTE`.

use std::time::{Duration, SystemTime};

use super::{Desk, tell};
use crate::engine::Name;
use crate::protocol::{Code, Error, NoticeCode, for_how_long, network_text};
use crate::records::Penalty;
use crate::server::refusing::require;
use crate::store::Decision;

impl Desk<'_> {
    pub(super) async fn mute(&self, name: &Name, time: Option<Duration>) -> Result<String, Error> {
        let (found, how_long) = (self.find_subject(name).await?, for_how_long(time));
        let guests = self.penalize(Penalty::Mute, &found.player, time).await?;
        let notice = NoticeCode::Operator.saying(format!("An operator has muted you {how_long}."));
        found.connection.inspect(|outbox| tell(outbox, &notice));
        let guests = guests.map(|(network, time)| {
            let (address, how_long) = (network_text(network), for_how_long(Some(time)));
            format!(" Guests from their address, {address}, are muted {how_long}.")
        });
        Ok(format!("{} is muted {how_long}.{}", found.player.name(), guests.unwrap_or_default()))
    }

    pub(super) async fn unmute(&self, name: Name) -> Result<String, Error> {
        let rulings = self.rulings();
        let connection = self.services.players.connection_of(&name);
        // They may have been muted under another name.
        let caller = connection.and_then(|outbox| self.services.operators.callers.of(&outbox));
        let muted_as = caller.as_ref().and_then(|caller| caller.mute(&rulings));
        let mut names: Vec<_> = muted_as.into_iter().map(|(name, _)| name).collect();
        names.push(name.clone());
        names.dedup();
        names.retain(|name| rulings.term_of(Penalty::Mute, name, SystemTime::now()).is_some());
        let why = format!("{name} is not muted. BANS lists those who are");
        require(!names.is_empty(), Code::BadArgument, why)?;
        for name in names {
            self.floor.decide(Decision::LiftFromName(Penalty::Mute, name)).await?;
        }
        let notice = NoticeCode::Operator.saying("You can chat again.");
        caller.inspect(|caller| tell(&caller.outbox, &notice));
        Ok(format!("{name} can chat again."))
    }
}
