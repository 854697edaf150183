//! `INVITE`.

use std::sync::Arc;

use tokio::sync::Mutex;
use tokio::time::Instant;

use super::Session;
use crate::protocol::{Code, Error, Invite, Message};
use crate::server::address::invite::{Destination, RoomPassword, invite, qr_code};
use crate::server::limits;

/// A QR code costs as much as hundreds of moves, so they are made one at a time, away from play.
static PRINTER: Mutex<()> = Mutex::const_new(());

impl Session<'_> {
    pub(super) async fn invite(
        &mut self,
        with_qr: bool,
        password: Option<String>,
    ) -> Result<Message, Error> {
        let to = self.destination(password)?;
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
        let _turn = PRINTER.lock().await;
        let written = tokio::task::spawn_blocking(write).await;
        let stopping = |_| Error::new(Code::Unavailable, "the server is stopping");
        Ok(Message::Invite(Box::new(written.map_err(stopping)??)))
    }

    fn destination(&self, password: Option<String>) -> Result<Destination, Error> {
        let Some(room) = &self.room else { return Ok(Destination::default()) };
        let (name, settings) = (&room.config().name, &room.config().settings);
        let password = match password {
            _ if !settings.has_password() => RoomPassword::NotNeeded,
            None => RoomPassword::Unknown,
            Some(word) if settings.admits(Some(&word)) => RoomPassword::Known(word),
            Some(_) => {
                let message = format!("that is not the password of room {name}. Type it again");
                return Err(Error::new(Code::BadPassword, message));
            }
        };
        Ok(Destination { room: Some(name.clone()), password })
    }
}

/// With no page there is no link, and so no code.
fn add_qr_code(invite: Invite) -> Result<Invite, Error> {
    let too_long =
        || Error::new(Code::BadArgument, "the link is too long for a QR code. Type INVITE");
    let qr = invite.url.as_deref().map(|url| qr_code(url).ok_or_else(too_long)).transpose()?;
    Ok(Invite { qr, ..invite })
}
