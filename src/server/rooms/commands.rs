//! The commands that a member sends to their room.

use std::time::Duration;

use super::room::Room;
use crate::engine::PlayerId;
use crate::games::Event;
use crate::protocol::{
    Action, Chat, Code, Error, Farewell, Message, Occupant, Occupants, Refusal, RoomCommand,
    TableMessage,
};
use crate::records::Member;
use crate::server::clock::now;
use crate::server::connection::CloseReason;
use crate::server::limits;
use crate::server::refusing::require;
use crate::table::standings::Span;
use crate::table::{Context, Input, Task, To};

/// For this long after the clock has answered, a person may still have been typing.
const LATE: Duration = Duration::from_secs(2);

impl Room {
    pub(super) async fn run_command(
        &mut self,
        from: PlayerId,
        command: RoomCommand,
    ) -> Result<(), Error> {
        let gone = "you are no longer in that room. Type JOIN to play";
        require(self.audience.has(from), Code::NotSeated, gone)?;
        let (lesson, command) = match command {
            RoomCommand::Advised(advised) if let Some(made) = advised.1.clone() => {
                (Some(advised.0), made)
            }
            other => (None, other),
        };
        if matches!(command, RoomCommand::Answer(_) | RoomCommand::Play(Action::Move(_, None))) {
            self.check_in_time(from)?;
        }
        match command {
            RoomCommand::Play(action) => self.act(from, action, lesson).await?,
            RoomCommand::Answer(yes) => {
                let answer = self.table.answer(from, yes, &self.books);
                match answer.map_err(|refusal| Error::new(Code::IllegalMove, refusal))? {
                    Some(action) => self.act(from, action, lesson).await?,
                    None => Box::pin(self.quit(from)).await,
                }
            }
            RoomCommand::Ask(question) => {
                let answer = self.answer(from, question)?;
                self.tell(from, answer);
            }
            RoomCommand::Advised(advised) => self.tell(from, Message::Game(advised.0)),
            RoomCommand::Say(text) => self.say(from, text)?,
            RoomCommand::Look => self.show_table(from),
            RoomCommand::Score => self.tell(from, Message::Score(self.table.scores(&self.books))),
            RoomCommand::Rules => self.tell(from, Message::Rules(self.table.config_in_force())),
            RoomCommand::Who => {
                let occupants = self.occupants();
                self.charge_rows(from, occupants.players.len());
                self.tell(from, Message::Who(Box::new(occupants)));
            }
            RoomCommand::Standings(is_all) => {
                let progress = self.books.record.progress();
                // A finished match's standings stay up until the next deal.
                let is_between = progress.last_match.is_some() && progress.played == 0;
                let span = match is_all {
                    true => Span::All,
                    false if is_between && !self.is_playing() => Span::LastMatch,
                    false => Span::Now,
                };
                self.charge_rows(from, self.books.record.members().len());
                self.tell(from, Message::Standings(self.ranking(span).into()));
            }
            RoomCommand::Recap(round) => {
                self.charge_rows(from, limits::RECAP_ROWS);
                self.tell(from, Box::pin(self.recap(from, round)).await?)
            }
            RoomCommand::Manage(verb, command) => {
                Box::pin(self.manage(from, verb, command)).await?;
                self.charge_rows(from, self.books.record.members().len());
            }
        }
        Ok(())
    }

    fn say(&mut self, from: PlayerId, text: Chat) -> Result<(), Error> {
        let kicked = "you were put out of this room. Finish your hand";
        require(!self.audience.is_kicked(from), Code::Banned, kicked)?;
        let nameless = "you need a name to chat. Type JOIN and a name first";
        let player = self.name_of(from).ok_or_else(|| Error::new(Code::NotSeated, nameless))?;
        let connection = self.audience.get(from).map_or(0, |own| own.outbox.id);
        self.noise += text.as_str().len().div_ceil(80);
        let operator = self.is_operator(from);
        let line = Message::Chat { player, text, operator, earlier: false, connection };
        self.chronicle.note_chat(line.clone());
        self.announce(line);
        self.feed(Input::Chatted(from));
        Ok(())
    }

    /// A person's answer to a question that the clock has just closed must not land on the next.
    fn check_in_time(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let lapsed_at = self.audience.get_mut(id).and_then(|member| member.lapsed_at.take());
        let is_late = lapsed_at.is_some_and(|at| now() < at + LATE) && self.reads_text(id);
        if is_late { Err(Refusal::LateAnswer) } else { Ok(()) }
    }

    /// A long list is dear to make, so whoever asks for it waits in proportion.
    pub(super) fn charge_rows(&mut self, id: PlayerId, rows: usize) {
        if rows > limits::FREE_ROWS {
            self.audience.pause(id, limits::ROW_TIME * rows as u32);
        }
    }

    fn occupants(&self) -> Occupants {
        let (charter, in_charge) = (self.charter(), self.in_charge());
        let occupant = |id, player, seat| Occupant {
            player,
            seat,
            registered: self.audience.player(id).is_some_and(|own| own.registered().is_some()),
            owner: in_charge == Some(id),
            operator: self.is_operator(id),
        };
        let seated = self.table.seated_players();
        let seated = seated.map(|who| occupant(who.id, who.name.clone(), Some(who.seat)));
        let watching = self.audience.players().filter(|own| self.table.place_of(own.id).is_none());
        let watching = watching.map(|own| occupant(own.id, own.name(), None));
        let others = |is_kicked: bool| {
            let is_listed = |own: &&Member| {
                let is_absent = matches!(own.id, PlayerId::Person(_))
                    && !self.audience.has(own.id)
                    && !charter.key.is_public();
                if own.access.kicked_by.is_some() { is_kicked } else { !is_kicked && is_absent }
            };
            let listed = self.books.record.members().iter().rev().filter(is_listed);
            listed.take(limits::LISTED_NAMES).map(|own| own.name.clone()).collect()
        };
        Occupants {
            room: charter.name.clone(),
            players: seated.chain(watching).collect(),
            nameless: self.audience.all().len() - self.audience.players().count(),
            locked: charter.lock.is_shut(),
            paused: self.table.is_paused(),
            kept: charter.is_kept,
            password: charter.password.is_some(),
            owner: self.owners_name(),
            absent: others(false),
            kicked: others(true),
        }
    }

    /// Someone who lost their seat without leaving gets one again by asking to play.
    async fn sit_again(&mut self, id: PlayerId) -> Result<(), Error> {
        let player = self.audience.player(id).filter(|_| !self.audience.is_kicked(id)).cloned();
        let place = self.books.record.member(id).and_then(|own| own.access.place);
        if let Some((player, place)) = player.zip(place) {
            self.table.check_room(id, self.reserved, now())?;
            self.feed(Input::MakeWay);
            self.conclude().await;
            self.seat(&player, place.agreed, None, true)?;
        }
        Ok(())
    }

    async fn act(
        &mut self,
        id: PlayerId,
        action: Action,
        lesson: Option<Event>,
    ) -> Result<(), Error> {
        if matches!(action, Action::Ready(_)) && self.table.place_of(id).is_none() {
            Box::pin(self.sit_again(id)).await?;
        }
        let action = match action {
            Action::Move(order, turn @ Some(_)) if self.reads_text(id) => {
                let (order, turn) = self.table.as_a_person_means(order, turn);
                Action::Move(order, turn)
            }
            other => other,
        };
        if action == Action::SeatHouse && self.odds.is_none() {
            self.odds = self.directory.odds.pin(self.settings().rules);
        }
        let after_the_move = self.messages.len() + 1;
        self.apply(Input::Act(id, action))?;
        if let Some(lesson) = lesson {
            self.messages.insert(after_the_move, (To::Player(id), Message::Game(lesson)));
        }
        if !self.chronicle.afterwords.is_empty() {
            Box::pin(self.add_to_recap()).await;
        }
        match self.task.take_if(|task| matches!(task, Task::Rebuy(_))) {
            Some(_) => Box::pin(self.rebuy(id)).await,
            None => Ok(()),
        }
    }

    async fn quit(&mut self, id: PlayerId) {
        let outbox = self.audience.get(id).map(|own| own.outbox.clone());
        self.show_out(id, false).await;
        outbox.inspect(|outbox| outbox.close(CloseReason::Bye(Farewell::Quit)));
    }

    /// Draws the table, and repeats whatever it is asking of this member.
    pub(super) fn show_table(&mut self, id: PlayerId) {
        let (config, watchers) = (self.table.config_in_force(), self.watchers());
        let view = self.table.view(id, &self.books, now());
        self.tell(id, Message::Table(Box::new(TableMessage { config, watchers, view })));
        let mut cx = Context::new(now(), &mut self.books, &mut self.messages);
        self.table.repeat_question(id, &mut cx);
    }
}
