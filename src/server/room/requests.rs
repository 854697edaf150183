//! The commands that an occupant sends to their room.

use std::sync::Arc;

use super::{Answer, Room, now};
use crate::game::Move;
use crate::odds::Analysis;
use crate::protocol::{Code, Error, Message, Request, Verb};
use crate::server::outbox::Outbox;
use crate::table::{Action, Event, Input, PlayerId, Question, Refusal};

impl Room {
    pub(super) async fn serve(
        &mut self,
        from: &Arc<Outbox>,
        verb: Verb,
        request: Request,
        odds: Option<Arc<Analysis>>,
    ) -> Result<Answer, Error> {
        let player = self.audience.find(from).and_then(|occupant| occupant.player.as_ref());
        let id = player
            .map(|player| player.id)
            .ok_or_else(|| Refusal::NotSeated(self.table.venue().name.clone()));
        match request {
            Request::Act(Action::Rebuy) => self.rebuy(id?).await?,
            Request::Act(action) => self.act(from, id?, action, odds)?,
            Request::Answer(yes) => {
                let unasked = |refusal| Error::new(Code::IllegalMove, refusal);
                let id = id.map_err(unasked)?;
                let action = match (self.table.question(id).map_err(unasked)?, yes) {
                    (Question::Insurance, true) => Action::Move(Move::Insure, None),
                    (Question::Insurance, false) => Action::Move(Move::Decline, None),
                    (Question::PlayAgain, true) => Action::Again,
                    (Question::PlayAgain, false) => return Ok(Answer::Quit),
                };
                self.act(from, id, action, odds)?;
            }
            Request::Hint => {
                let id = id?;
                self.restate_chips(id);
                let no_choice =
                    || Error::new(Code::IllegalMove, "War has no choices to make. Type FLIP");
                return Ok(Answer::Decision(Box::new(
                    self.table.check_turn(id)?.decision.ok_or_else(no_choice)?,
                )));
            }
            Request::Say(text) => {
                let nameless = || {
                    Error::new(
                        Code::NotSeated,
                        "you need a name to chat. Type JOIN and a name first",
                    )
                };
                let player = player.ok_or_else(nameless)?.name.clone();
                self.audience.announce(Message::Chat { player, text });
            }
            Request::Look => self.show_table(from),
            Request::Score => {
                self.restate_all();
                self.audience.tell(from, Message::Score(self.table.scores()));
            }
            Request::Rules => {
                self.audience.tell(from, Message::Rules(Arc::clone(self.table.venue())))
            }
        }
        self.audience.acknowledge(from, verb);
        Ok(Answer::Done)
    }

    fn act(
        &mut self,
        from: &Arc<Outbox>,
        id: PlayerId,
        action: Action,
        odds: Option<Arc<Analysis>>,
    ) -> Result<(), Refusal> {
        self.restate_chips(id);
        let lesson = match (&action, &odds) {
            (Action::Move(action, _), Some(odds)) => self.coach(id, *action, odds),
            _ => None,
        };
        let seats_house = action == Action::SeatHouse;
        let mut events = self.table.apply(Input::Act(id, action), now())?.into_iter();
        if let Some(lesson) = lesson {
            // Right after the move itself, and before the cards that follow from it.
            self.audience.relay(events.next());
            self.audience.tell(from, lesson);
        }
        self.audience.relay(events);
        if seats_house {
            self.chart = odds;
        }
        Ok(())
    }

    fn coach(&self, id: PlayerId, action: Move, odds: &Analysis) -> Option<Message> {
        let decision = self
            .table
            .check_turn(id)
            .ok()?
            .decision
            .filter(|decision| decision.moves.contains(action))?;
        let values = odds.values(&decision);
        (values.cost(action) > 0.0).then(|| Message::Coach {
            action,
            best: values.best(),
            cost: values.cost(action),
        })
    }

    /// Draws the table, and repeats whatever it is asking of this connection.
    pub(super) fn show_table(&mut self, to: &Arc<Outbox>) {
        self.restate_all();
        self.audience.tell(
            to,
            Message::Table { view: Box::new(self.table.view()), watchers: self.watchers() },
        );
        let Some(id) = self.audience.find(to).and_then(|occupant| occupant.id()) else { return };
        let turn = self.table.open_turn(id, now()).map(Event::Turn);
        if let Some(question) = turn.or_else(|| self.table.invitation(id).map(Event::Invitation)) {
            self.audience.tell(to, Message::Event(question));
        }
    }
}
