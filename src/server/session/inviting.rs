//! `INVITE`.

use std::sync::Arc;

use tokio::time::Instant;

use super::Session;
use crate::protocol::{Code, Error, Invite, Message};
use crate::server::address::invite::{Destination, invite, qr_code};
use crate::server::limits;
use crate::server::refusing::{bad_argument, require};

impl Session<'_> {
    pub(super) async fn invite(&mut self, with_qr: bool) -> Result<Message, Error> {
        let to = self.destination().await?;
        let may = !with_qr || self.allowances().qr_codes.take(limits::QR_CODES, Instant::now());
        require(may, Code::TooFast, "too many QR codes. Wait a moment, and ask again")?;
        let config = Arc::clone(&self.services.config);
        let (way, asked_for) = (self.permit.way, self.permit.asked_for.clone());
        let write = move || {
            let invite = invite(&config.endpoints, way, asked_for.as_ref(), &to);
            if with_qr { add_qr_code(invite) } else { Ok(invite) }
        };
        let turn = self.turn_at(&self.services.invitations).await?;
        Ok(Message::Invite(Box::new(turn.run(write).await??)))
    }

    async fn destination(&self) -> Result<Destination, Error> {
        let Some(room) = self.room_name() else {
            return Ok(Destination::default());
        };
        let charter = self.services.directory.private_charter(&room).await?;
        let of_host = || self.services.config.password_of_public(&room).cloned().map(Box::new);
        let password = charter.map_or_else(of_host, |charter| charter.password);
        Ok(Destination { invitation: password.map(|own| own.invitation), room: Some(room) })
    }
}

/// With no page there is no link, and so no code.
fn add_qr_code(invite: Invite) -> Result<Invite, Error> {
    let too_long = || bad_argument("the link is too long for a QR code. Type INVITE");
    let qr = invite.url.as_deref().map(|url| qr_code(url).ok_or_else(too_long)).transpose()?;
    Ok(Invite { qr, ..invite })
}
