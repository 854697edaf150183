//! What the operators' rulings mean for everyone's connection.

use std::time::SystemTime;

use crate::engine::Name;
use crate::protocol::{Code, Error, Farewell, Message, Mode, for_how_long};
use crate::records::Penalty;
use crate::server::connection::CloseReason;
use crate::server::connection::transport::Way;
use crate::server::players::Claim;
use crate::server::refusing::require;
use crate::server::session::Session;

const BANNED: CloseReason = CloseReason::Bye(Farewell::Banned);

/// A name that would pass for the server's own voice. An operator can still give one, by `RENAME`.
fn check_not_official(name: &Name) -> Result<(), Error> {
    const OFFICIAL: &str = "admin administrator cardroom moderator operator server sysop system";
    let stem = Name::trusted(name.as_str().trim_matches(|letter: char| !letter.is_alphabetic()));
    let is_official = |word| [name, &stem].iter().any(|name| name.looks_like(&Name::trusted(word)));
    let why = format_args!("{name} is reserved, so pick another name");
    require(!OFFICIAL.split(' ').any(is_official), Code::BadArgument, why)
}

impl<'a> Session<'a> {
    /// Greets a new connection, or turns it away.
    pub fn greet(&self) {
        let (rulings, permit) = (self.services.operators.rulings(), self.permit);
        let is_terminal = permit.login.as_ref().is_some_and(|login| login.terminal.is_some());
        if self.caller.is_banned(&rulings) {
            self.services.refusals.record("banned", self.caller.address, permit.way);
            if !is_terminal {
                // It may be a program, which has had no time to say so, so it is told both ways.
                self.reply(&Message::Bye { reason: Farewell::Banned });
                permit.outbox.with_reader(|reader| reader.mode = Mode::Json);
            }
            permit.outbox.close(BANNED);
        } else if permit.way != Way::Console {
            // A terminal's greeting depends on whom its key brings back, and so comes later.
            if !is_terminal {
                self.reply(&Message::Greeting);
            }
            if let Some(motd) = &rulings.motd {
                self.reply(&Message::Motd(motd.clone()));
            }
        }
    }

    /// Shows the operators who this connection now is. That catches a ban that came meanwhile.
    pub(in crate::server::session) fn report_in(&self) {
        let operators = &self.services.operators;
        self.caller.moved(self.player(), self.room_name().as_ref(), &operators.rulings());
        if self.caller.is_banned(&operators.rulings()) {
            self.permit.outbox.close(BANNED);
        }
    }

    /// Claims a name for a new guest. A made-up one is never one that a troll has spoiled.
    pub(in crate::server::session) async fn claim(
        &self,
        name: Option<Name>,
    ) -> Result<Claim<'a>, Error> {
        let (rulings, players) = (self.services.operators.rulings(), &self.services.players);
        let (address, now) = (self.caller.address, SystemTime::now());
        if let Some((_, term)) = rulings.on_guests_at(Penalty::Ban, address, now) {
            self.services.refusals.record("banned", address, self.permit.way);
            let message = format!(
                "guests from your address are banned {}. If you are registered, LOGIN or RESUME",
                for_how_long(term.left(now))
            );
            return Err(Error::new(Code::Banned, message));
        }
        if let Some(name) = name {
            rulings.check_name(&name)?;
            check_not_official(&name)?;
            return players.claim(Some(name)).await;
        }
        loop {
            let claim = players.claim(None).await?;
            if !rulings.is_sanctioned(&claim.player.name(), now) {
                return Ok(claim);
            }
        }
    }

    pub(in crate::server::session) fn check_not_muted(&self) -> Result<(), Error> {
        self.caller.mute(&self.services.operators.rulings()).map_or(Ok(()), |(_, term)| {
            let how_long = for_how_long(term.left(SystemTime::now()));
            let message = format!("an operator has muted you {how_long}. You can still play");
            Err(Error::new(Code::Muted, message))
        })
    }
}
