//! Coming back as a player: by a key, a password or an SSH key.

use std::sync::Arc;

use super::known::Speaker;
use super::lease::NextLease;
use super::player::Player;
use super::registry::{NameHold, Players, State};
use crate::engine::Name;
use crate::protocol::{Claimant, Code, Error, Farewell};
use crate::records::AWAY_TIME;
use crate::server::clock;
use crate::server::connection::{CloseReason, Outbox};
use crate::store::{Failed, Lookup, PlayerRecord};

pub struct Return {
    pub player: Arc<Player>,
    pub lease: NextLease,
    /// The name that a guest has lost to another meanwhile.
    pub lost_name: Option<Name>,
}

impl Players {
    /// The registered player of this name, as they are stored.
    pub async fn registration(&self, name: &Name) -> Result<Option<PlayerRecord>, Failed> {
        let Some(row) = self.state.lock().register.row(name) else { return Ok(None) };
        self.store.find(Lookup::Row(row), clock::moment()).await
    }

    /// Makes `outbox` the connection of whoever is found and passes `check`, and closes any other
    /// that has their name.
    pub async fn come_back(
        &self,
        by: Lookup,
        check: impl FnOnce(&PlayerRecord) -> Result<(), Error>,
        claimant: Claimant,
        outbox: &Arc<Outbox>,
    ) -> Result<Option<Return>, Error> {
        let _in_step = self.in_step.read().await;
        let Some((player, record)) = self.load(by).await? else { return Ok(None) };
        check(&record)?;
        let away = record.whereabouts.gone.map(|gone| clock::moment().since(gone));
        let (was_long_gone, mut lost_name, mut hold) = (away >= Some(AWAY_TIME), None, None);
        loop {
            let numbered = {
                let mut state = self.state.lock();
                if hold.is_some() || !state.has_lost_name(&player, outbox) {
                    if was_long_gone {
                        player.move_to(None);
                    }
                    let lease = state.take_over(&player, claimant, outbox)?;
                    return Ok(Some(Return { player, lease, lost_name }));
                }
                state.claim_numbered(&player.name())
            };
            hold = Some(NameHold { players: self, name: numbered.clone() });
            self.metrics.commit(self.store.rename(player.row, numbered.clone())).await?;
            lost_name = Some(player.name());
            self.state.lock().known.rename(&player, numbered);
        }
    }
}

impl State {
    fn has_lost_name(&self, player: &Player, outbox: &Outbox) -> bool {
        let name = player.name();
        let is_anothers = match self.known.connected(&name) {
            Some((holder, _)) if holder == player.id => return false,
            Some((_, speaker)) => speaker.outbox.id != outbox.id,
            None => self.claimed.contains(&name),
        };
        player.registered().is_none() && (is_anothers || self.register.row(&name).is_some())
    }

    fn claim_numbered(&mut self, name: &Name) -> Name {
        let mut numbered = (2_u64..).map(|number| {
            let number = number.to_string();
            let stem: String = name.as_str().chars().take(Name::LONGEST - number.len()).collect();
            Name::of_person(&(stem + &number))
        });
        let free =
            numbered.find(|name| self.check_free(name).is_ok()).expect("the numbers never end");
        self.claimed.insert(free.clone());
        free
    }

    fn take_over(
        &mut self,
        player: &Player,
        claimant: Claimant,
        outbox: &Arc<Outbox>,
    ) -> Result<NextLease, Error> {
        let replaced =
            |advice| Err(Error::new(Code::Replaced, format!("{} {advice}", player.name())));
        // Two connections that closed each other would leave nobody to tell the room.
        if outbox.closed().is_some() {
            return replaced("has just come back on another connection");
        }
        let holder = self.known.connected(&player.name()).map(|(_, speaker)| speaker);
        if let Some(other) = holder.filter(|other| other.outbox.id != outbox.id) {
            if claimant.yields && other.tab != claimant.tab {
                return replaced(
                    "is playing on another connection. RESUME with the key alone takes over",
                );
            }
            other.outbox.close(CloseReason::Bye(Farewell::Replaced));
        }
        self.known.connect(player, Speaker { outbox: Arc::clone(outbox), tab: claimant.tab });
        Ok(player.next_lease())
    }
}
