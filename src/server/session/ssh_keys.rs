//! What an SSH key means: whom it brings back on connecting, and `LINK`.

use super::Session;
use crate::engine::Name;
use crate::protocol::{Claimant, Code, Error, Message, greeting, verbs};
use crate::records::Fingerprint;
use crate::server::connection::transport::Login;
use crate::server::refusing::not_allowed;
use crate::store::{Lookup, NotLinked, SshLogin};

impl Session<'_> {
    /// Before an SSH client's first line. Returns whether its key brought a player back.
    pub async fn receive_login(&mut self, login: &Login) -> bool {
        if self.permit.outbox.closed().is_some() {
            return false;
        }
        if let Some(mode) = login.terminal {
            self.permit.outbox.with_reader(|reader| (reader.mode, reader.draws) = (mode, true));
        }
        let resumed = self.resume_by_key().await.unwrap_or_else(|error| {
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

    async fn resume_by_key(&mut self) -> Result<bool, Error> {
        let Some(login) = self.ssh_login() else { return Ok(false) };
        self.come_back(Lookup::Ssh(login), None, None, Claimant::default()).await
    }

    pub(super) fn ssh_login(&self) -> Option<SshLogin> {
        Some(SshLogin { key: self.public_key()?, user: self.permit.login.as_ref()?.name.clone() })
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
        let unregistered = || {
            Error::new(Code::NotRegistered, "keys are linked to registered players. Type REGISTER")
        };
        let no_key =
            "this connection has no SSH key. Make one with ssh-keygen, and connect with ssh";
        let key = self.public_key().ok_or_else(|| not_allowed(no_key))?;
        let player = self.player().ok_or_else(unregistered)?;
        let (name, row, store) =
            (&player.name(), player.registered().ok_or_else(unregistered)?, &self.services.store);
        let sentence = if linked {
            let taken = "this SSH key is linked to another player. Connect again, and type LINK OFF as them";
            let full =
                "you have linked too many SSH keys. Connect with one of them, and type LINK OFF";
            store.link(row, key).await?.map_err(|why| match why {
                NotLinked::AnothersKey => not_allowed(taken),
                NotLinked::TooMany => not_allowed(full),
                NotLinked::NoSuchPlayer => unregistered(),
            })?;
            format!("This SSH key is linked to {name}: connect with it, and you are back.")
        } else if store.unlink(row, key).await? {
            format!("This SSH key is no longer linked to {name}.")
        } else {
            return Err(not_allowed(format!(
                "this SSH key is not linked to {name}. LINK links it"
            )));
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
