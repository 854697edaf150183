//! `REPORT`, which is for everyone, and `CHATLOG`: how operators learn what they did not see.

use futures::future::OptionFuture;

use super::{Desk, tell};
use crate::engine::Name;
use crate::protocol::{Chat, ChatRow, Code, Complaint, Error, Message, NoticeCode, Report, verbs};
use crate::server::limits;
use crate::server::refusing::{bad_argument, require};
use crate::server::rooms::{Request, RoomHandle};
use crate::server::services::Services;
use crate::server::session::Session;

/// Oldest first.
async fn chat_in(room: &RoomHandle) -> Vec<ChatRow> {
    let chat = room.ask(Request::ReadChat);
    let row = |line| match line {
        Message::Chat { player, text, .. } => Some(ChatRow { player, text }),
        _ => None,
    };
    chat.await.unwrap_or_default().into_iter().filter_map(row).collect()
}

impl Desk<'_> {
    pub(super) async fn chat_log(&self, name: &Name) -> Result<Report, Error> {
        let closed = format!("no room called {name} is open, and chat is not stored");
        let room = self.services.directory.find(name);
        let room = room.ok_or_else(|| Error::new(Code::NoSuchRoom, closed))?;
        Ok(Report::Chatlog { room: room.name(), lines: chat_in(&room).await })
    }
}

impl Session<'_> {
    pub(in crate::server::session) async fn report(
        &self,
        name: Name,
        reason: Option<Chat>,
    ) -> Result<Message, Error> {
        let Services { operators, players, .. } = self.services;
        let nameless = "you need a name to report someone. Type JOIN and a name first";
        let by = self.player().ok_or_else(|| Error::new(Code::NotSeated, nameless))?.name();
        let unknown = format!("there is no other player called {name}. WHO lists those here");
        let player = players.find(&name).await?.map(|found| found.player.name());
        let player = player.filter(|player| *player != by);
        let player = player.ok_or_else(|| bad_argument(unknown))?;
        let why = "too many reports from your address. Wait a minute, and try again";
        require(operators.reporters.take(self.permit.origin()), Code::TooFast, why)?;

        let chat = OptionFuture::from(self.room.as_ref().map(|visit| chat_in(visit))).await;
        let theirs = chat.into_iter().flatten().filter(|line| line.player == player);
        let mut said: Vec<_> = theirs.map(|line| line.text).collect();
        said.drain(..said.len().saturating_sub(limits::REPORTED_LINES));
        let room = self.room_name();

        tracing::warn!(%by, %player, "reported");
        let news = NoticeCode::Operator.saying(format!("{by} has reported {player}. See REPORTS"));
        let (rulings, callers) = (operators.rulings(), operators.callers.all());
        let on_duty = callers.iter().filter(|caller| caller.is_operator(&rulings));
        on_duty.for_each(|operator| tell(&operator.outbox, &news));
        let thanks = format!(
            "The operators have your report, with what {player} last said here.\n\
             To hide their chat meanwhile, type IGNORE {player}"
        );
        let complaint = Complaint { by, player, room, reason, said, seconds_ago: 0 };
        operators.complaints.add(self.permit.origin(), complaint);
        Ok(Message::said(verbs::REPORT, thanks))
    }
}
