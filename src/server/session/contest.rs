//! `ATTEMPT`, the commands during an attempt, and `TOP contest`.

use jiff::Timestamp;

use super::Session;
use crate::classroom::{AttemptKind, Mark, Score};
use crate::engine::Name;
use crate::protocol::{Code, Error, Message, NoticeCode, RoomCommand};
use crate::server::contests::{Attempt, Contest};
use crate::store::Eligibility;

impl Session<'_> {
    /// Any attempt that the entrant has not finished is given up for this one.
    pub(super) async fn start_attempt(&mut self, asked: AttemptKind) -> Result<(), Error> {
        let (services, stranger) = (self.services, || {
            let message = "only students on the class list can enter the contest. First send \
                           RESUME and the key that your teacher gave you";
            Error::new(Code::NotAllowed, message)
        });
        let (player, entrant) =
            self.player().cloned().zip(self.entrant().await?).ok_or_else(stranger)?;
        let unopened = "the contest is not open. Ask your teacher to start it, with --contest";
        let contest =
            services.contest.get().ok_or_else(|| Error::new(Code::ContestClosed, unopened))?;
        contest.check_open(entrant.row, Timestamp::now())?;
        let odds = services.odds.get(contest.rules(), self.permit.origin(), false).await?;
        let odds = odds.expect("a contest opens only at a game with odds");
        let kind = contest.admit(&entrant, asked).await?;

        self.leave().await;
        player.decisions.clear();
        let attempt = Attempt::new(&contest.paper, kind, entrant.row, player.name(), odds);
        self.attempt = Some(Box::new(attempt));
        self.deliver_attempt();
        Ok(())
    }

    /// `None` unless the player is on the class list.
    pub(super) async fn entrant(&self) -> Result<Option<Eligibility>, Error> {
        let Some(row) = self.player().and_then(|player| player.registered()) else {
            return Ok(None);
        };
        Ok(self.services.store.eligibility(row).await?)
    }

    pub(super) async fn run_in_attempt(&mut self, command: RoomCommand) -> Result<(), Error> {
        let (services, now) = (self.services, Timestamp::now());
        let Some((contest, attempt)) = services.contest.get().zip(self.attempt.as_mut()) else {
            return Ok(());
        };
        if attempt.is_finished() {
            return self.hand_in(contest).await;
        }
        contest.check_open(attempt.entrant, now)?;
        if attempt.run(command, now)? {
            services.metrics.round_counted(contest.rules().game());
        }
        let is_finished = attempt.is_finished();

        self.deliver_attempt();
        if is_finished && Box::pin(self.hand_in(contest)).await.is_err() {
            let sentence = "Your attempt could not be saved yet. Type AGAIN to try once more.";
            self.reply(&NoticeCode::Contest.saying(sentence));
        }
        Ok(())
    }

    /// Stores a finished attempt, and only then tells its result.
    async fn hand_in(&mut self, contest: &Contest) -> Result<(), Error> {
        let Some(attempt) = &self.attempt else { return Ok(()) };
        let Some((score, review)) = attempt.result() else { return Ok(()) };
        let (row, terms) = (attempt.entrant, contest.terms);
        let write = self.services.store.finish_attempt(row, score, review, terms.counts);
        let is_result = self.services.metrics.commit(write).await?;
        self.attempt = None;
        let Score { kind, cost, mistakes, .. } = score;
        let player = self.player().map(|player| tracing::field::display(player.name()));
        tracing::info!(parent: &self.permit.span(), player, %kind, cost, "finished an attempt");

        // It is stored, so it is told even if these cannot be read.
        let rank = contest.standings().await.ok().and_then(|all| all.line_of(row)?.rank);
        let entrant = self.entrant().await.ok().flatten().filter(|_| terms.finals > 0);
        self.reply(&Message::Attempt(Mark {
            kind,
            rounds: terms.rounds,
            mistakes,
            cost,
            counts: is_result && kind != AttemptKind::Benchmark,
            rank,
            finals_left: entrant.map(|own| terms.finals.saturating_sub(own.finals)),
        }));
        Ok(())
    }

    fn deliver_attempt(&mut self) {
        let Some(attempt) = &mut self.attempt else { return };
        let you = Some(attempt.reader());
        self.permit.outbox.queue(|reader, out| {
            attempt.take_messages().for_each(|told| reader.write(&told, you, out));
        });
        // A connection that is closing is told nothing, and its successor starts afresh.
        attempt.take_messages().for_each(drop);
    }

    /// Gives up the attempt, if there is one, and returns the name of its room.
    pub(super) fn leave_attempt(&mut self) -> Option<Name> {
        self.attempt.as_mut()?.leave();
        self.deliver_attempt();
        self.attempt.take().map(|attempt| attempt.room().clone())
    }

    /// For the connection that resumes this one's player.
    pub(super) fn hold_attempt(&mut self) {
        if let Some((contest, attempt)) = self.services.contest.get().zip(self.attempt.take()) {
            contest.hold(attempt);
        }
    }

    /// After `RESUME`: goes on with the player's attempt, if they were in the middle of one.
    pub(super) fn return_to_attempt(&mut self) -> Option<()> {
        let (contest, player) = (self.services.contest.get()?, self.player()?);
        let (name, entrant) = (player.name(), player.registered()?);
        let mut attempt = self.attempt.take().or_else(|| contest.take_back(entrant))?;
        let room = Some(attempt.room().clone());
        self.reply(&Message::Resume { player: name, registered: true, room });
        attempt.come_back();
        self.attempt = Some(attempt);
        self.deliver_attempt();
        Some(())
    }

    pub(super) async fn leaderboard(&self) -> Result<Message, Error> {
        let none = || Error::new(Code::BadArgument, "this server has no contest. Try TOP skill");
        let contest = self.services.contest.get().ok_or_else(none)?;
        let asker = self.player().and_then(|player| player.registered());
        Ok(Message::Leaderboard(Box::new(contest.leaderboard(asker).await?)))
    }
}
