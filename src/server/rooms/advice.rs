//! Hints, the coach, and how house players choose. A room uses the odds that are at hand, and never
//! waits for them: the connection that asks has done that.

use super::room::Room;
use crate::engine::{MoveName, Order, PlayerId, Prompt, Question, Study};
use crate::games::{Event, Odds, Position};
use crate::protocol::{Action, Coach, Code, Error, Message, Refusal, RoomCommand, verbs};
use crate::server::limits;
use crate::server::refusing::require;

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
        let game = self.settings().rules.game();
        let why = format!("that is not for {game}. HELP lists the commands");
        require(matches!(question, Question::Hint { .. }), Code::IllegalMove, why)?;
        let prompt = self.table.check_turn(id, &self.books)?;
        let seat = self.table.place_of(id).and_then(|place| place.seat);
        if let Some(own) = seat.and_then(|seat| self.table.game().hint(seat)) {
            self.charge_rows(id, limits::RECAP_ROWS);
            let hint = own.map_err(|why| Refusal::of_order(why, verbs::HINT, prompt.moves))?;
            return Ok(Message::Game(hint));
        }
        Err(self.no_advice(&prompt))
    }

    /// When too many rooms have unusual rules, the house plays as it would under the usual ones.
    pub(super) fn house_move(&self, id: PlayerId) -> Order {
        let (cache, rules) = (&self.directory.odds, self.settings().rules);
        let pinned = self.odds.as_ref().map(|pinned| pinned.odds.clone());
        let odds =
            pinned.or_else(|| cache.ready(rules)).or_else(|| cache.ready(rules.game().rules()));
        self.table.house_move(id, odds.as_deref(), &self.books).expect("it is that player's turn")
    }

    fn no_advice(&self, prompt: &Prompt<Position>) -> Error {
        let game = self.settings().rules.game().word();
        let title = MoveName::new(game).title();
        let message = match prompt.moves[..] {
            [only] => format!("{title} has no choices to make. Type {}", only.capitals()),
            _ => format!("{game} has no hints. The choice is yours alone"),
        };
        Error::new(Code::IllegalMove, message)
    }
}
