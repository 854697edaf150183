//! The commands that a member sends to their room.

use std::sync::Arc;

use super::{Room, now};
use crate::game::{Advice, MoveName, PlayerId, Prompt};
use crate::games::Position;
use crate::protocol::{Action, Code, Error, Farewell, Message, RoomCommand, TableMessage};
use crate::server::outbox::CloseReason;
use crate::table::{Context, Input, Task, To};

impl Room {
    pub(super) async fn run_command(
        &mut self,
        from: PlayerId,
        command: RoomCommand,
    ) -> Result<(), Error> {
        match command {
            RoomCommand::Play(action) => self.act(from, action).await?,
            RoomCommand::Answer(yes) => {
                let answer = self.table.answer(from, yes, &self.roster);
                match answer.map_err(|refusal| Error::new(Code::IllegalMove, refusal))? {
                    Some(action) => self.act(from, action).await?,
                    None => Box::pin(self.quit(from)).await,
                }
            }
            RoomCommand::Hint => {
                let prompt = self.table.check_turn(from, &self.roster)?;
                let values = self.advise(&prompt).unwrap_or_default();
                let (best, _) = values.best().ok_or_else(|| self.no_advice(&prompt))?;
                self.tell(from, Message::Hint { best, values });
            }
            RoomCommand::Say(text) => {
                let nameless = "you need a name to chat. Type JOIN and a name first";
                let player = self
                    .roster
                    .player(from)
                    .ok_or_else(|| Error::new(Code::NotSeated, nameless))?;
                self.announce(Message::Chat { player: player.name.clone(), text });
            }
            RoomCommand::Look => self.show_table(from),
            RoomCommand::Score => self.tell(from, Message::Score(self.table.scores(&self.roster))),
            RoomCommand::Rules => self.tell(from, Message::Rules(Arc::clone(self.table.config()))),
        }
        Ok(())
    }

    async fn act(&mut self, id: PlayerId, action: Action) -> Result<(), Error> {
        let lesson = match action {
            Action::Move(action, _) => self.coach(id, action),
            _ => None,
        };
        self.apply(Input::Act(id, action))?;
        if let Some(lesson) = lesson {
            // Right after the move itself, and before the cards that follow from it.
            self.messages.insert(1, (To::Player(id), lesson));
        }
        match self.task.take_if(|task| matches!(task, Task::Rebuy(_))) {
            Some(_) => Box::pin(self.rebuy(id)).await,
            None => Ok(()),
        }
    }

    async fn quit(&mut self, id: PlayerId) {
        let outbox = self.roster.outbox(id).cloned();
        self.show_out(id, false).await;
        outbox.inspect(|outbox| outbox.close(CloseReason::Bye(Farewell::Quit)));
    }

    /// What each move is worth, if the odds are at hand. A room never waits for them.
    pub(super) fn advise(&self, prompt: &Prompt<Position>) -> Option<Advice> {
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

    fn coach(&self, id: PlayerId, action: MoveName) -> Option<Message> {
        self.roster.outbox(id).filter(|outbox| outbox.with_reader(|reader| reader.coached))?;
        let advice = self.advise(&self.table.check_turn(id, &self.roster).ok()?)?;
        let (cost, (best, _)) = (advice.cost(action), advice.best()?);
        (cost > 0.0).then_some(Message::Coach { action, best, cost })
    }

    /// Draws the table, and repeats whatever it is asking of this member.
    pub(super) fn show_table(&mut self, id: PlayerId) {
        let (config, view) = (Arc::clone(self.table.config()), self.table.view(id, &self.roster));
        self.tell(
            id,
            Message::Table(Box::new(TableMessage { config, watchers: self.watchers(), view })),
        );
        let mut cx = Context { now: now(), bank: &mut self.roster, messages: &mut self.messages };
        self.table.repeat_question(id, &mut cx);
    }
}
