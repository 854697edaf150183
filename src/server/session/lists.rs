//! `TOP` and `HISTORY`, which read many rows of the store.

use super::Session;
use crate::games::Preset;
use crate::protocol::{Code, Error, Message};
use crate::records::Board;
use crate::server::refusing::bad_argument;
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
            return Err(bad_argument(why));
        }
        let has_chips = game.unwrap_or(self.rules().game()).has_chips();
        let by = board.unwrap_or(if has_chips { Board::Chips } else { Board::Wins });
        let Services { boards, store, .. } = self.services;
        let top = boards.top(store, by, game, self.registered()).await?;
        let players = top.rows.into_iter().map(Into::into).collect();
        Ok(Message::Top { by, players, you: top.you.map(|own| Box::new(own.into())) })
    }

    pub(super) async fn history(&self, count: u32) -> Result<Message, Error> {
        let guest = "rounds are kept for registered players. Type REGISTER";
        let row = self.registered().ok_or_else(|| Error::new(Code::NotRegistered, guest))?;
        let _turn = self.turn_at(&self.services.histories).await?;
        Ok(Message::History { rounds: self.services.store.history(row, count).await? })
    }
}
