//! `INVITE`.

use std::sync::Arc;

use tokio::time::Instant;

use super::Session;
use crate::protocol::{Code, Error, Invite, Message};
use crate::records::RoomKey;
use crate::server::address::invite::{Destination, invite, qr_code};
use crate::server::{clock, limits};

impl Session<'_> {
    pub(super) async fn invite(&mut self, with_qr: bool) -> Result<Message, Error> {
        let to = self.destination().await?;
        if with_qr && !self.allowances().qr_codes.take(limits::QR_CODES, Instant::now()) {
            return Err(Error::new(
                Code::TooFast,
                "too many QR codes. Wait a moment, and ask again",
            ));
        }
        let config = Arc::clone(&self.services.config);
        let (way, asked_for) = (self.permit.way, self.permit.asked_for.clone());
        let write = move || {
            let invite = invite(&config.endpoints, way, asked_for.as_ref(), &to);
            if with_qr { add_qr_code(invite) } else { Ok(invite) }
        };
        let turn =
            self.unless_closed(self.services.invitations.take(self.permit.origin())).await??;
        Ok(Message::Invite(Box::new(turn.run(write).await??)))
    }

    async fn destination(&self) -> Result<Destination, Error> {
        let Some(room) = self.room.as_ref().map(|room| room.config().name.clone()) else {
            return Ok(Destination::default());
        };
        let charter = self.services.store.charter(RoomKey::private(&room), clock::moment()).await?;
        let of_host = || self.services.config.password_of_public(&room).cloned().map(Box::new);
        let password = charter.map_or_else(of_host, |charter| charter.password);
        Ok(Destination {
            invitation: password.map(|password| password.invitation),
            room: Some(room),
        })
    }
}

/// With no page there is no link, and so no code.
fn add_qr_code(invite: Invite) -> Result<Invite, Error> {
    let too_long =
        || Error::new(Code::BadArgument, "the link is too long for a QR code. Type INVITE");
    let qr = invite.url.as_deref().map(|url| qr_code(url).ok_or_else(too_long)).transpose()?;
    Ok(Invite { qr, ..invite })
}
