//! `REVIEW`.

use jiff::Timestamp;

use super::Session;
use crate::engine::Review;
use crate::protocol::{Code, Error, Message};
use crate::server::refusing::require;

impl Session<'_> {
    /// Of the visit if there is one to show, and otherwise of the latest finished attempt.
    pub(super) async fn review(&self) -> Result<Message, Error> {
        let hints = self.check_hints();
        if hints.is_ok()
            && let Some(review) = self.review_visit().await?
        {
            return Ok(Message::Review { attempt: false, review });
        }
        if let Some(review) = self.review_attempt().await? {
            return Ok(Message::Review { attempt: true, review });
        }
        let why = "an attempt is reviewed once it is finished";
        require(self.attempt.is_none(), Code::NoHints, why)?;
        hints.map(|()| Message::Review { attempt: false, review: Review::default() })
    }

    /// A final's mistakes would be the answers for the next, so they wait for the last deadline.
    async fn review_attempt(&self) -> Result<Option<Review>, Error> {
        let Some(row) = self.registered() else {
            return Ok(None);
        };
        let store = &self.services.store;
        let [latest, of_final] = store.attempt_reviews(row).await?;
        if of_final.is_none() {
            return Ok(latest);
        }
        let is_over = store.unveil(Timestamp::now()).await?.is_some();
        let too_soon = || Error::new(Code::NoHints, "a final is reviewed only after the deadline");
        if is_over { Ok(of_final) } else { latest.map(Some).ok_or_else(too_soon) }
    }

    /// Only this connection waits, if the odds have yet to be worked out.
    async fn review_visit(&self) -> Result<Option<Review>, Error> {
        let Some(decisions) = self.player().map(|player| &player.decisions) else {
            return Ok(None);
        };
        let Some(rules) = decisions.rules(self.room_config().as_ref()) else { return Ok(None) };
        let odds = self.services.odds.get(rules, self.permit.origin(), false);
        let odds = self.unless_closed(odds).await??;
        Ok(odds.and_then(|odds| decisions.review(rules, &odds)))
    }
}
