//! `TOP` and `HISTORY`, which read many rows of the store.

use super::Session;
use crate::games::Preset;
use crate::protocol::{Code, Error, Message};
use crate::records::Board;
use crate::server::services::Services;

impl Session<'_> {
    /// Unless it is named, the board is the one that suits the game at hand.
    pub(super) async fn top(
        &self,
        board: Option<Board>,
        game: Option<Preset>,
    ) -> Result<Message, Error> {
        if let Some(game) = game.filter(|game| !game.can_be_rated()) {
            let why = format!(
                "{game} is never ranked, since chips can be handed over. In a room, type STANDINGS"
            );
            return Err(Error::new(Code::BadArgument, why));
        }
        let has_chips = game.unwrap_or(self.rules().game()).has_chips();
        let by = board.unwrap_or(if has_chips { Board::Chips } else { Board::Wins });
        let (Services { boards, store, .. }, asker) =
            (self.services, self.player().and_then(|player| player.registered()));
        let top = boards.top(store, by, game, asker).await?;
        let players = top.rows.into_iter().map(Into::into).collect();
        Ok(Message::Top { by, players, you: top.you.map(|own| Box::new(own.into())) })
    }

    pub(super) async fn history(&self, count: u32) -> Result<Message, Error> {
        let guest = "rounds are kept for registered players. Type REGISTER";
        let row = self.player().and_then(|player| player.registered());
        let row = row.ok_or_else(|| Error::new(Code::NotRegistered, guest))?;
        let _turn =
            self.unless_closed(self.services.histories.take(self.permit.origin())).await??;
        Ok(Message::History { rounds: self.services.store.history(row, count).await? })
    }
}
