//! What an SSH key means: whom it brings back on connecting, and `LINK`.

use super::Session;
use crate::engine::Name;
use crate::protocol::{Code, Error, Message, greeting, verbs};
use crate::records::Fingerprint;
use crate::server::connection::transport::Login;
use crate::store::NotLinked;

impl Session<'_> {
    /// Before an SSH client's first line. Returns whether its key brought a player back.
    pub async fn receive_login(&mut self, login: &Login) -> bool {
        if self.permit.outbox.closed().is_some() {
            return false;
        }
        if let Some(mode) = login.terminal {
            self.permit.outbox.with_reader(|reader| (reader.mode, reader.draws) = (mode, true));
        }
        let resumed = self.resume_by_key(login).await.unwrap_or_else(|error| {
            self.reply(&Message::Error(error));
            false
        });
        self.report_in();
        if let Some(mode) = login.terminal.filter(|_| !resumed) {
            let greeting =
                greeting::over_ssh(login.name.as_ref(), login.public_key.is_some(), mode);
            self.reply(&Message::said(verbs::HELP, greeting));
        }
        resumed
    }

    async fn resume_by_key(&mut self, login: &Login) -> Result<bool, Error> {
        let Some(key) = login.public_key else { return Ok(false) };
        if let Some((row, registration)) = self.services.store.find_by_public_key(key).await? {
            return self.resume_registered(row, registration).await.map(|()| true);
        }
        let guest = login.name.as_ref().and_then(|name| self.services.players.guest(name));
        let at_table = guest.filter(|guest| guest.visit().is_some());
        match at_table.and_then(|guest| guest.joined_with()) {
            Some((public_key, own)) if public_key == key => {
                self.resume(Some(own)).await.map(|()| true)
            }
            _ => Ok(false),
        }
    }

    /// The SSH user name, for a `JOIN` with no name from someone who has none yet.
    pub(super) fn default_name(&self) -> Option<Name> {
        self.permit.login.as_ref().filter(|_| self.player().is_none())?.name.clone()
    }

    pub(super) fn public_key(&self) -> Option<Fingerprint> {
        self.permit.login.as_ref()?.public_key
    }

    /// `LINK`, or with `linked` false, `LINK OFF`.
    pub(super) async fn link(&self, linked: bool) -> Result<Message, Error> {
        let refuse = |words: &str| Error::new(Code::NotAllowed, words);
        let unregistered = || {
            Error::new(Code::NotRegistered, "keys are linked to registered players. Type REGISTER")
        };
        let no_key =
            "this connection has no SSH key. Make one with ssh-keygen, and connect with ssh";
        let key = self.public_key().ok_or_else(|| refuse(no_key))?;
        let player = self.player().ok_or_else(unregistered)?;
        let (name, row, store) =
            (&player.name, player.row().ok_or_else(unregistered)?, &self.services.store);
        let sentence = if linked {
            store.link(row, key).await?.map_err(|why| match why {
                NotLinked::AnothersKey => refuse(
                    "this SSH key is linked to another player. Connect again, and type LINK OFF as them",
                ),
                NotLinked::TooMany => refuse(
                    "you have linked too many SSH keys. Connect with one of them, and type LINK OFF",
                ),
                NotLinked::NoSuchPlayer => unregistered(),
            })?;
            format!("This SSH key is linked to {name}: connect with it, and you are back.")
        } else if store.unlink(row, key).await? {
            format!("This SSH key is no longer linked to {name}.")
        } else {
            return Err(refuse(&format!("this SSH key is not linked to {name}. LINK links it")));
        };
        Ok(Message::said(verbs::LINK, &sentence))
    }

    /// After a registration, which stands whether or not the key can be linked.
    pub(super) async fn link_if_keyed(&self) {
        if self.public_key().is_some() {
            let explain =
                |why: Error| Message::said(verbs::LINK, format!("Not linked: {}.", why.message));
            self.reply(&self.link(true).await.unwrap_or_else(explain));
        }
    }
}
