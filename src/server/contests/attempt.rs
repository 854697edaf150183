//! One attempt: a table that belongs to a single connection, and is in no room.

use std::sync::Arc;

use jiff::Timestamp;

use super::paper::Paper;
use crate::classroom::{AttemptKind, Score};
use crate::engine::page::counted;
use crate::engine::{Argument, Chips, Name, Order, PlayerId, Review, Seat, Standing, Who};
use crate::games::{Notes, Odds};
use crate::protocol::{
    Action, Code, Departure, Error, Message, NoticeCode, Refusal, RoomCommand, TableMessage,
};
use crate::records::{Agreed, Place};
use crate::server::clock;
use crate::server::connection::Outbox;
use crate::server::players::decisions::note_round;
use crate::server::refusing::not_allowed;
use crate::store::RowId;
use crate::table::{Arrival, Bank, Context, Input, Table, Task, To, Verdict};

/// Enough for 512 kinds of mistake.
const NOTE_SPACE: usize = 4096;
/// More than a round can lose: four doubled hands, and insurance.
const BETS_A_ROUND: i64 = 10;

pub struct Attempt {
    pub entrant: RowId,
    kind: AttemptKind,
    /// As they were when it began. The table knows no other id for them.
    student: Who,
    table: Table,
    purse: Purse,
    odds: Arc<Odds>,
    notes: Notes,
    rounds: u32,
    played: u32,
    /// When the last round ended.
    finished: Option<Timestamp>,
    messages: Vec<(To, Message)>,
}

/// The chips and score of an attempt, which are nothing outside it.
struct Purse(Standing);

impl Bank for Purse {
    fn standing(&self, _: PlayerId) -> Standing {
        self.0
    }

    fn available(&self, _: PlayerId) -> Chips {
        self.0.chips
    }

    fn set_stake(&mut self, _: PlayerId, _: Option<Chips>) {}
}

impl Attempt {
    /// Seats the student with chips that cannot run out. `odds` are those of the contest's rules.
    pub fn new(
        paper: &Paper,
        kind: AttemptKind,
        entrant: RowId,
        name: Name,
        odds: Arc<Odds>,
    ) -> Self {
        let (id, rounds, seat) = (entrant.into(), paper.rounds, Seat::FIRST);
        let mut attempt = Self {
            entrant,
            kind,
            student: Who { id, name: name.clone(), seat },
            table: Table::new(Arc::clone(&paper.room), paper.seeds(kind), Vec::new()).for_exam(),
            purse: Purse(Standing::NEW),
            odds,
            notes: paper.rules().notes(),
            rounds,
            played: 0,
            finished: None,
            messages: Vec::new(),
        };
        let tenths = attempt.bet().tenths() * BETS_A_ROUND * i64::from(rounds);
        attempt.purse.0.chips = Chips::from_tenths(tenths);
        attempt.sit(false);
        let this = match kind {
            AttemptKind::Scored => "An attempt",
            AttemptKind::Practice => "This practice, which earns no rank,",
            AttemptKind::Final => "This final",
            AttemptKind::Benchmark => "This benchmark",
        };
        let rounds = counted(rounds, "round", "rounds");
        let sentence = format!("{this} is {rounds}. Only your mistakes count, not what you win.");
        attempt.tell(NoticeCode::Contest.saying(sentence));
        attempt.repeat_question();
        attempt
    }

    fn sit(&mut self, is_back: bool) {
        let Who { id, name, seat } = self.student.clone();
        let (agreed, is_quiet) = (Agreed::default(), true);
        let back_to = is_back.then_some(Place { seat: Some(seat), sitting_out: false, agreed });
        let arrival = Arrival { id, name, agreed, back_to, is_quiet };
        self.apply(Input::Sit(arrival)).expect("the one seat is the student's");
    }

    /// Shows a new connection where the attempt stands.
    pub fn come_back(&mut self) {
        self.sit(true);
        self.show_table();
    }

    /// The message that the student has given the attempt up.
    pub fn leave(&mut self) {
        self.tell(Message::Left { who: self.student.clone(), reason: Departure::Left });
    }

    /// Runs a command that was given at `now`, and says whether it ended a round.
    pub fn run(&mut self, command: RoomCommand, now: Timestamp) -> Result<bool, Error> {
        match command {
            RoomCommand::Play(action) => return self.act(action, now),
            RoomCommand::Answer(yes) => {
                let answer = self.table.answer(self.student.id, yes, &self.purse).ok().flatten();
                let unasked = || Error::new(Code::IllegalMove, "type a move, AGAIN or LEAVE");
                return self.act(answer.ok_or_else(unasked)?, now);
            }
            RoomCommand::Look => self.show_table(),
            RoomCommand::Score => self.tell(Message::Score(self.table.scores(&self.purse))),
            RoomCommand::Rules => self.tell(Message::Rules(Arc::clone(self.table.config()))),
            RoomCommand::Ask(_) => {
                return Err(Error::new(Code::NoHints, "an attempt has no hints. Choose a move"));
            }
            _ => return Err(not_in_an_attempt()),
        }
        Ok(false)
    }

    fn act(&mut self, action: Action, now: Timestamp) -> Result<bool, Error> {
        match action {
            Action::Move(..) | Action::Ready(Order { argument: Argument::Nothing, .. }) => {}
            Action::Ready(order) if order.argument == Argument::Chips(self.bet()) => {}
            _ => return Err(not_in_an_attempt()),
        }
        let task = self.apply(Input::Act(self.student.id, action))?;
        let is_round_over = task == Some(Task::Settle);
        if is_round_over {
            self.settle(now)?;
        }
        Ok(is_round_over)
    }

    fn settle(&mut self, now: Timestamp) -> Result<(), Refusal> {
        if let Some(deal) = self.table.deal() {
            note_round(&mut self.notes, deal, self.student.seat, Some(&self.odds), NOTE_SPACE);
            self.purse.0 = self.purse.0.after(self.table.game().result(self.student.seat));
        }
        self.played += 1;
        if self.played == self.rounds {
            self.finished = Some(now);
            self.apply(Input::Close)?;
        }
        self.apply(Input::Settle(Verdict::Counted(self.table.final_scores(&self.purse), None)))?;
        self.apply(Input::Tick).map(drop)
    }

    fn apply(&mut self, input: Input) -> Result<Option<Task>, Refusal> {
        let (now, messages) = (clock::now(), &mut self.messages);
        self.table.apply(input, &mut Context::new(now, &mut self.purse, messages))
    }

    fn show_table(&mut self) {
        let config = Arc::clone(self.table.config());
        let view = self.table.view(self.student.id, &self.purse, clock::now());
        self.tell(Message::Table(Box::new(TableMessage { config, watchers: 0, view })));
        self.repeat_question();
    }

    fn repeat_question(&mut self) {
        let (now, messages) = (clock::now(), &mut self.messages);
        let cx = &mut Context::new(now, &mut self.purse, messages);
        self.table.repeat_question(self.student.id, cx);
    }

    fn tell(&mut self, message: Message) {
        self.messages.push((To::All, message));
    }

    /// Zero in a game without chips.
    fn bet(&self) -> Chips {
        self.table.config().settings.rules.format().least_stake
    }

    /// Writes what the student has yet to be told.
    pub fn deliver(&mut self, outbox: &Outbox) {
        let (messages, you) = (self.messages.drain(..), Some(self.student.id));
        outbox.queue(|reader, out| messages.for_each(|(_, told)| reader.write(&told, you, out)));
    }

    pub fn is_finished(&self) -> bool {
        self.finished.is_some()
    }

    /// How it went, once it is finished.
    pub fn result(&self) -> Option<(Score, Review)> {
        let (finished, review) = (self.finished?, self.notes.review());
        let cost = Score::cost_of(review.cost, self.rounds);
        Some((Score { kind: self.kind, cost, mistakes: review.total, finished }, review))
    }
}

fn not_in_an_attempt() -> Error {
    not_allowed(
        "in an attempt the bet and the table are fixed. Type AGAIN for the next round, or LEAVE \
         to give the attempt up",
    )
}
