//! Hints, the coach, and how house players choose. A room uses the odds that are at hand, and never
//! waits for them: the connection that asks has done that.

use super::room::Room;
use crate::engine::{Advice, MoveName, Order, PlayerId, Prompt};
use crate::games::Position;
use crate::protocol::{Code, Error, Message, Refusal, verbs};
use crate::server::limits;

impl Room {
    pub(super) fn hint(&mut self, id: PlayerId) -> Result<Message, Error> {
        let prompt = self.table.check_turn(id, &self.books)?;
        let seat = self.table.place_of(id).and_then(|place| place.seat);
        if let Some(own) = seat.and_then(|seat| self.table.game().hint(seat)) {
            self.charge_rows(id, limits::RECAP_ROWS);
            return Ok(Message::Game(
                own.map_err(|why| Refusal::of_order(why, verbs::HINT, prompt.moves))?,
            ));
        }
        let values = self.advise(&prompt).unwrap_or_default();
        let (best, _) = values.best().ok_or_else(|| self.no_advice(&prompt))?;
        Ok(Message::Hint { best, values })
    }

    /// When too many rooms have unusual rules, the house plays as it would under the usual ones.
    pub(super) fn house_move(&self, id: PlayerId) -> Order {
        let (cache, rules) = (&self.directory.odds, self.table.config().settings.rules);
        let pinned = self.odds.as_ref().map(|pinned| pinned.odds.clone());
        let odds =
            pinned.or_else(|| cache.ready(rules)).or_else(|| cache.ready(rules.game().rules()));
        self.table.house_move(id, odds.as_deref(), &self.books).expect("it is that player's turn")
    }

    fn advise(&self, prompt: &Prompt<Position>) -> Option<Advice> {
        let odds = self.directory.odds.ready(self.table.config().settings.rules)?;
        Some(odds.advise(&prompt.position, &prompt.moves))
    }

    fn no_advice(&self, prompt: &Prompt<Position>) -> Error {
        let game = self.table.config().settings.rules.game().word();
        let message = match prompt.moves[..] {
            [only] => format!(
                "{} has no choices to make. Type {}",
                MoveName::new(game).title(),
                only.capitals()
            ),
            _ => format!("{game} has no hints. The choice is yours alone"),
        };
        Error::new(Code::IllegalMove, message)
    }

    pub(super) fn coach(&self, id: PlayerId, action: MoveName) -> Option<Message> {
        self.audience.get(id).filter(|own| own.outbox.with_reader(|reader| reader.coached))?;
        let advice = self.advise(&self.table.check_turn(id, &self.books).ok()?)?;
        let (cost, (best, _)) = (advice.cost(action), advice.best()?);
        (cost > 0.0).then_some(Message::Coach { action, best, cost })
    }
}
