//! `OP`, `RESETKEY`, `RENAME` and `DELETE`.

use std::time::SystemTime;

use super::{Desk, tell};
use crate::engine::Name;
use crate::protocol::{Code, Error, Farewell, NoticeCode, Report};
use crate::server::players::Found;
use crate::server::refusing::require;
use crate::store::Decision;

impl Desk<'_> {
    pub(super) async fn appoint(&self, name: &Name, is_operator: bool) -> Result<String, Error> {
        let why = "only the host can do that, with: cardroom admin OP name";
        require(self.is_console, Code::NotAllowed, why)?;
        let found = self.find(name).await?;
        let message = format!("{name} is a guest, and has to REGISTER first");
        let row =
            found.player.registered().ok_or_else(|| Error::new(Code::NotRegistered, message))?;
        let is_news = self.rulings().is_operator(Some(row)) != is_operator;
        self.floor.decide(Decision::Operator(row, is_operator)).await?;
        let (news, state) = if is_operator {
            ("You are now an operator. HELP lists what you can do.", "an operator")
        } else {
            ("You are no longer an operator.", "not an operator")
        };
        if let Some(outbox) = found.connection.filter(|_| is_news) {
            tell(&outbox, &NoticeCode::Operator.saying(news));
        }
        Ok(format!("{} is {state}.", found.player.name()))
    }

    /// Whoever is connected as the player may have stolen the old key, so they go.
    pub(super) async fn reset_key(&self, name: &Name) -> Result<Report, Error> {
        let player = self.find_subject(name).await?.player;
        let key = self.services.players.reset_key(&player).await?;
        let found = self.services.players.with_connection(player);
        self.remove(&found, Farewell::Removed).await;
        // An entrant gets a key that `roster` can print again.
        let key = self.services.store.reissue(found.player.row).await?.unwrap_or(key);
        let registered = found.player.registered().is_some();
        Ok(Report::Key { player: found.player.name(), key: key.to_string(), registered })
    }

    pub(super) async fn rename(&self, old: &Name, new: Name) -> Result<String, Error> {
        let found = self.find_subject(old).await?;
        let old = &found.player.name();
        let is_free = new == *old || !self.rulings().is_sanctioned(&new, SystemTime::now());
        let why = format!("the name {new} is banned or muted. Pick another");
        require(is_free, Code::NameTaken, why)?;
        self.services.players.rename(&found.player, new.clone()).await?;
        self.put_out(Some(&found.player)).await;
        self.services.directory.rename_player(found.player.id, Some(&new));
        self.floor.decide(Decision::Renamed(old.clone(), new.clone())).await?;
        let news = format!("An operator has changed your name to {new}. Type JOIN to play on.");
        found.connection.inspect(|outbox| tell(outbox, &NoticeCode::Renamed.saying(news)));
        Ok(format!("{old} is now called {new}."))
    }

    pub(super) async fn delete(&self, name: &Name) -> Result<String, Error> {
        let player = self.find_subject(name).await?.player;
        let found = Found { connection: self.services.players.delete(&player).await?, player };
        self.services.directory.rename_player(found.player.id, None);
        self.remove(&found, Farewell::Removed).await;
        let name = found.player.name();
        self.services.operators.complaints.forget(&name);
        self.floor.decide(Decision::Deleted(name.clone())).await?;
        Ok(format!("All that was stored of {name} is deleted, and the name is free."))
    }
}
