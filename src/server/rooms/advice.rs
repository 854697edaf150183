//! Hints, the coach, and how house players choose. A room uses the odds that are at hand, and never
//! waits for them: the connection that asks has done that.

use super::room::Room;
use crate::engine::{MoveName, Order, PlayerId, Prompt, Question, Study};
use crate::games::{Event, Odds, Position};
use crate::protocol::{Action, Coach, Code, Error, Message, Refusal, RoomCommand, verbs};
use crate::server::limits;

impl Room {
    pub(super) fn study(
        &self,
        id: PlayerId,
        command: &RoomCommand,
    ) -> Result<Option<Study<Odds, Event>>, Error> {
        let Some(member) = self.audience.get(id) else { return Ok(None) };
        let action = match *command {
            RoomCommand::Play(ref action) => Some(action.clone()),
            RoomCommand::Answer(yes) => self.table.answer(id, yes, &self.books)?,
            _ => None,
        };
        let question = match (command, action, member.outbox.with_reader(|reader| reader.coach)) {
            (&RoomCommand::Ask(question), ..) => question,
            (_, Some(Action::Move(order, _)), coach) if coach != Coach::Off => {
                Question::Coach { action: order.verb, by_count: coach == Coach::Count }
            }
            _ => return Ok(None),
        };
        let moves = self.table.check_turn(id, &self.books).ok().map(|prompt| prompt.moves);
        Ok(self.table.game().study(question, moves.as_deref()))
    }

    /// For a question that no study has answered.
    pub(super) fn answer(&mut self, id: PlayerId, question: Question) -> Result<Message, Error> {
        if !matches!(question, Question::Hint { .. }) {
            return Err(Error::new(
                Code::IllegalMove,
                "that is for blackjack. HELP lists the commands",
            ));
        }
        let prompt = self.table.check_turn(id, &self.books)?;
        let seat = self.table.place_of(id).and_then(|place| place.seat);
        if let Some(own) = seat.and_then(|seat| self.table.game().hint(seat)) {
            self.charge_rows(id, limits::RECAP_ROWS);
            return Ok(Message::Game(
                own.map_err(|why| Refusal::of_order(why, verbs::HINT, prompt.moves))?,
            ));
        }
        Err(self.no_advice(&prompt))
    }

    /// When too many rooms have unusual rules, the house plays as it would under the usual ones.
    pub(super) fn house_move(&self, id: PlayerId) -> Order {
        let (cache, rules) = (&self.directory.odds, self.table.config().settings.rules);
        let pinned = self.odds.as_ref().map(|pinned| pinned.odds.clone());
        let odds =
            pinned.or_else(|| cache.ready(rules)).or_else(|| cache.ready(rules.game().rules()));
        self.table.house_move(id, odds.as_deref(), &self.books).expect("it is that player's turn")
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
}
