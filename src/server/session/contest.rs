//! `ATTEMPT`, the commands of a connection that is in the contest, and `TOP contest`.

use jiff::Timestamp;

use super::Session;
use crate::classroom::AttemptKind;
use crate::engine::Name;
use crate::protocol::{Code, Error, Message, RoomCommand};
use crate::server::contests::{Contest, Entry, Format, Hall};
use crate::server::refusing::{bad_argument, not_allowed, require};
use crate::store::{Eligibility, RowId};

impl Session<'_> {
    pub(super) async fn start_attempt(&mut self, asked: AttemptKind) -> Result<(), Error> {
        let stranger = "only students on the class list can enter the contest. First send RESUME \
                        and the key that your teacher gave you";
        let entrant = self.entrant().await?.ok_or_else(|| not_allowed(stranger))?;
        let unopened = "the contest is not open. Ask your teacher to start it, with --contest";
        let contest =
            self.services.contest.get().ok_or_else(|| Error::new(Code::ContestClosed, unopened))?;
        match &contest.format {
            Format::Attempts(paper) => self.sit(contest, paper, &entrant, asked).await,
            Format::League(hall) => self.enter_league(contest, hall, entrant.row, asked).await,
        }
    }

    async fn enter_league(
        &mut self,
        contest: &Contest,
        hall: &Hall,
        row: RowId,
        asked: AttemptKind,
    ) -> Result<(), Error> {
        let is_benchmark = asked == AttemptKind::Benchmark;
        let why = "a league is entered with a plain ATTEMPT";
        require(is_benchmark || asked == AttemptKind::Scored, Code::NotAllowed, why)?;
        let taken = "your own bot is in this league, so a benchmark cannot take its place";
        match self.services.store.place_in_league(row).await? {
            None => contest.check_open(row, Timestamp::now())?,
            Some(was_benchmark) => {
                require(was_benchmark || !is_benchmark, Code::NotAllowed, taken)?
            }
        }
        if self.attempt.is_none() {
            self.leave().await;
        }
        hall.enter((row, self.named()?.name()), is_benchmark, &self.permit.outbox)?;
        self.attempt = Some(Entry::League(row));
        Ok(())
    }

    /// `None` unless the player is on the class list.
    pub(super) async fn entrant(&self) -> Result<Option<Eligibility>, Error> {
        let Some(row) = self.registered() else {
            return Ok(None);
        };
        Ok(self.services.store.eligibility(row).await?)
    }

    pub(super) async fn run_in_attempt(&mut self, command: RoomCommand) -> Result<(), Error> {
        let Some(contest) = self.services.contest.get() else { return Ok(()) };
        match (&self.attempt, contest.hall()) {
            (Some(Entry::League(row)), Some(hall)) => hall.run(*row, command, &self.permit.outbox),
            _ => self.play_attempt(contest, command).await,
        }
    }

    /// Gives up the attempt or withdraws from the league, and returns the name of the room.
    pub(super) fn leave_attempt(&mut self) -> Option<Name> {
        match self.attempt.take()? {
            Entry::Attempt(mut attempt) => {
                attempt.leave();
                attempt.deliver(&self.permit.outbox);
            }
            Entry::League(row) => self.services.contest.get()?.hall()?.leave(row),
        }
        Some(Contest::room())
    }

    /// For the connection that resumes this one's player.
    pub(super) fn hold_attempt(&mut self) {
        let Some(contest) = self.services.contest.get() else { return };
        match (self.attempt.take(), contest.hall()) {
            (Some(Entry::Attempt(attempt)), _) => contest.hold(attempt),
            (Some(Entry::League(row)), Some(hall)) => hall.hold(row, &self.permit.outbox),
            _ => {}
        }
    }

    /// After `RESUME`: goes on where the player was, if that was in the contest.
    pub(super) fn return_to_attempt(&mut self) -> Option<()> {
        let (contest, player) = (self.services.contest.get()?, self.player()?);
        let (name, row) = (player.name(), player.registered()?);
        let mut entry = self.attempt.take().or_else(|| contest.take_back(row))?;
        let room = Some(Contest::room());
        self.reply(&Message::Resume { player: name, registered: true, room });
        match &mut entry {
            Entry::Attempt(attempt) => {
                attempt.come_back();
                attempt.deliver(&self.permit.outbox);
            }
            Entry::League(row) => contest.hall()?.come_back(*row, &self.permit.outbox),
        }
        self.attempt = Some(entry);
        Some(())
    }

    pub(super) async fn leaderboard(&self) -> Result<Message, Error> {
        let none = || bad_argument("this server has no contest. Try TOP skill");
        let contest = self.services.contest.get().ok_or_else(none)?;
        Ok(Message::Leaderboard(Box::new(contest.leaderboard(self.registered()).await?)))
    }
}
