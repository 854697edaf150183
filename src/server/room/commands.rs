//! The commands that a member sends to their room.

use super::{Room, now};
use crate::game::PlayerId;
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
            RoomCommand::Hint => self.tell(from, self.hint(from)?),
            RoomCommand::Say(text) => {
                let nameless = "you need a name to chat. Type JOIN and a name first";
                let player = self
                    .roster
                    .player(from)
                    .ok_or_else(|| Error::new(Code::NotSeated, nameless))?;
                let connection = self.roster.outbox(from).map_or(0, |outbox| outbox.id);
                self.announce(Message::Chat { player: player.name.clone(), text, connection });
            }
            RoomCommand::Look => self.show_table(from),
            RoomCommand::Score => self.tell(from, Message::Score(self.table.scores(&self.roster))),
            RoomCommand::Rules => self.tell(from, Message::Rules(self.table.config_in_force())),
        }
        Ok(())
    }

    async fn act(&mut self, id: PlayerId, action: Action) -> Result<(), Error> {
        let lesson = match action {
            Action::Move(action, _) => self.coach(id, action),
            Action::SeatHouse if self.odds.is_none() => {
                self.odds = self.directory.odds.pin(self.table.config().settings.rules);
                None
            }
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

    /// Draws the table, and repeats whatever it is asking of this member.
    pub(super) fn show_table(&mut self, id: PlayerId) {
        let (config, view) = (self.table.config_in_force(), self.table.view(id, &self.roster));
        self.tell(
            id,
            Message::Table(Box::new(TableMessage { config, watchers: self.watchers(), view })),
        );
        let mut cx = Context { now: now(), bank: &mut self.roster, messages: &mut self.messages };
        self.table.repeat_question(id, &mut cx);
    }
}
