//! The commands that a member sends to their room.

use std::time::Duration;

use tokio::time::Instant;

use super::{Room, now};
use crate::engine::{Name, PlayerId};
use crate::protocol::{
    Action, Code, Error, Farewell, Message, Notice, NoticeCode, Occupant, Occupants, Refusal,
    RoomCommand, TableMessage,
};
use crate::server::connection::CloseReason;
use crate::server::limits;
use crate::table::{Context, Input, Task, To};

/// For this long after the clock has answered, a person may still have been typing.
const LATE: Duration = Duration::from_secs(2);

impl Room {
    pub(super) async fn run_command(
        &mut self,
        from: PlayerId,
        command: RoomCommand,
    ) -> Result<(), Error> {
        if self.roster.outbox(from).is_none() {
            return Err(Error::new(
                Code::NotSeated,
                "you are no longer in that room. Type JOIN to play",
            ));
        }
        if matches!(command, RoomCommand::Answer(_) | RoomCommand::Play(Action::Move(_, None))) {
            self.check_in_time(from)?;
        }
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
            RoomCommand::Say(_) if self.roster.get(from).is_some_and(|member| member.kicked) => {
                return Err(Error::new(
                    Code::Banned,
                    "you were put out of this room. Finish your hand",
                ));
            }
            RoomCommand::Say(text) => {
                let nameless = "you need a name to chat. Type JOIN and a name first";
                let player = self
                    .roster
                    .player(from)
                    .ok_or_else(|| Error::new(Code::NotSeated, nameless))?;
                let connection = self.roster.outbox(from).map_or(0, |outbox| outbox.id);
                let (player, operator) = (player.name.clone(), self.is_operator(from));
                self.announce(Message::Chat { player, text, operator, connection });
                self.feed(Input::Chatted(from));
            }
            RoomCommand::Look => self.show_table(from),
            RoomCommand::Score => self.tell(from, Message::Score(self.table.scores(&self.roster))),
            RoomCommand::Rules => self.tell(from, Message::Rules(self.table.config_in_force())),
            RoomCommand::Who => {
                let occupants = self.occupants();
                self.charge_rows(from, occupants.players.len());
                self.tell(from, Message::Who(Box::new(occupants)));
            }
            RoomCommand::Standings => {
                self.charge_rows(from, self.table.standings().rows.len());
                self.tell(from, Message::Standings(Box::new(self.table.ranking())));
            }
            RoomCommand::Manage(verb, command) => {
                if self.is_operator(from) {
                    Box::pin(self.manage_as_operator(from, verb, command)).await?;
                } else {
                    Box::pin(self.manage(from, verb, command)).await?;
                }
                self.charge_rows(from, self.table.standings().rows.len());
            }
        }
        Ok(())
    }

    /// Remembers whom the clock has just answered for.
    pub(super) fn note_lapses(&mut self) {
        for (_, message) in &self.messages {
            if let Message::Notice(Notice {
                code: NoticeCode::Timeout,
                to_subject: Some((id, _)),
                ..
            }) = message
                && let Some(member) = self.roster.get_mut(*id)
            {
                member.lapsed_at = Some(now());
            }
        }
    }

    /// A person's answer to a question that the clock has just closed must not land on the next.
    fn check_in_time(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let lapsed_at = self.roster.get_mut(id).and_then(|member| member.lapsed_at.take());
        let is_late = lapsed_at.is_some_and(|at| now() < at + LATE) && self.reads_text(id);
        if is_late { Err(Refusal::LateAnswer) } else { Ok(()) }
    }

    /// A long list is dear to make, so whoever asks for it waits in proportion.
    fn charge_rows(&self, id: PlayerId, rows: usize) {
        if let Some(outbox) = self.roster.outbox(id).filter(|_| rows > limits::FREE_ROWS) {
            outbox.pause_until(Instant::now() + limits::ROW_TIME * rows as u32);
        }
    }

    fn occupants(&self) -> Occupants {
        let ownership = self.ownership.as_ref();
        let occupant = |id, name: &Name, seat| Occupant {
            player: name.clone(),
            seat,
            registered: self.roster.player(id).is_some_and(|player| player.row().is_some()),
            owner: ownership.is_some_and(|ownership| ownership.in_charge == Some(id)),
            operator: self.is_operator(id),
        };
        let seated =
            self.table.seated_players().map(|who| occupant(who.id, &who.name, Some(who.seat)));
        let named = self.roster.connected().filter_map(|(member, _)| member.player.as_ref());
        let watching = named.filter(|player| self.table.place_of(player.id).is_none());
        Occupants {
            room: self.table.config().name.clone(),
            players: seated
                .chain(watching.map(|player| occupant(player.id, &player.name, None)))
                .collect(),
            nameless: self.roster.connected().filter(|(member, _)| member.player.is_none()).count(),
            locked: ownership.is_some_and(|ownership| ownership.locked),
            paused: self.table.is_paused(),
            kept: self.is_kept(),
        }
    }

    /// Someone who lost their seat without leaving gets one again by asking to play.
    async fn sit_again(&mut self, id: PlayerId) -> Result<(), Error> {
        let player = self
            .roster
            .get(id)
            .filter(|member| !member.kicked)
            .and_then(|member| member.player.clone());
        if let Some(player) =
            player.filter(|player| player.visit().is_some_and(|visit| visit.place.is_some()))
        {
            self.table.check_room(id, self.reserved, now())?;
            self.end_holds_for(id).await;
            let place = player.visit().and_then(|visit| visit.place.as_deref().copied());
            self.seat(&player, place.map(|place| place.agreed).unwrap_or_default(), place)?;
            self.messages.retain(|(_, message)| !matches!(message, Message::Invitation(_)));
        }
        Ok(())
    }

    async fn act(&mut self, id: PlayerId, action: Action) -> Result<(), Error> {
        if matches!(action, Action::Again | Action::Bet(_)) && self.table.place_of(id).is_none() {
            Box::pin(self.sit_again(id)).await?;
            // Without bets, sitting down is getting ready.
            if self.table.place_of(id).is_some()
                && !self.table.config().settings.rules.game().has_chips()
            {
                return Ok(());
            }
        }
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
