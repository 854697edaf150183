//! `REVIEW`.

use super::Session;
use crate::games::blackjack::review::Review;
use crate::protocol::{Error, Message};

impl Session<'_> {
    pub(super) async fn review(&self) -> Result<Message, Error> {
        self.check_hints()?;
        let review = self.review_visit().await?.unwrap_or_default();
        Ok(Message::Review { attempt: false, review })
    }

    /// Only this connection waits, if the odds have yet to be worked out.
    async fn review_visit(&self) -> Result<Option<Review>, Error> {
        let Some(decisions) = self.player().map(|player| &player.decisions) else {
            return Ok(None);
        };
        let room = self.room.as_ref().map(|room| room.config());
        let Some(rules) = decisions.rules(room) else { return Ok(None) };
        let odds = self.services.odds.get(rules, self.permit.origin(), false);
        let odds = self.unless_closed(odds).await??;
        Ok(odds.and_then(|odds| decisions.review(rules, &odds)))
    }
}
