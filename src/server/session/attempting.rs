//! An attempt at a contest against the dealer, from its start to its mark.

use jiff::Timestamp;

use super::Session;
use crate::classroom::{AttemptKind, Mark, Score};
use crate::protocol::{Error, Message, NoticeCode, RoomCommand};
use crate::server::contests::{Attempt, Contest, Entry, Paper};
use crate::store::Eligibility;

impl Session<'_> {
    /// Any attempt that the entrant has not finished is given up for this one.
    pub(super) async fn sit(
        &mut self,
        contest: &Contest,
        paper: &Paper,
        entrant: &Eligibility,
        asked: AttemptKind,
    ) -> Result<(), Error> {
        let player = self.named()?;
        contest.check_open(entrant.row, Timestamp::now())?;
        let odds = self.services.odds.get(paper.rules(), self.permit.origin(), false).await?;
        let odds = odds.expect("a contest opens only at a game with odds");
        let kind = contest.admit(entrant, asked).await?;

        self.leave().await;
        player.decisions.clear();
        let mut attempt = Box::new(Attempt::new(paper, kind, entrant.row, player.name(), odds));
        attempt.deliver(&self.permit.outbox);
        self.attempt = Some(Entry::Attempt(attempt));
        Ok(())
    }

    pub(super) async fn play_attempt(
        &mut self,
        contest: &Contest,
        command: RoomCommand,
    ) -> Result<(), Error> {
        let (services, now, game) = (self.services, Timestamp::now(), self.rules().game());
        let Some(Entry::Attempt(attempt)) = &mut self.attempt else { return Ok(()) };
        if attempt.is_finished() {
            return self.hand_in(contest).await;
        }
        contest.check_open(attempt.entrant, now)?;
        if attempt.run(command, now)? {
            services.metrics.round_counted(game);
        }
        attempt.deliver(&self.permit.outbox);
        if attempt.is_finished() && Box::pin(self.hand_in(contest)).await.is_err() {
            let sentence = "Your attempt could not be saved yet. Type AGAIN to try once more.";
            self.reply(&NoticeCode::Contest.saying(sentence));
        }
        Ok(())
    }

    /// Stores a finished attempt, and only then tells its result.
    async fn hand_in(&mut self, contest: &Contest) -> Result<(), Error> {
        let Some(Entry::Attempt(attempt)) = &self.attempt else { return Ok(()) };
        let Some((score, review)) = attempt.result() else { return Ok(()) };
        let (row, terms) = (attempt.entrant, contest.terms);
        let write = self.services.store.finish_attempt(row, score, review, terms.counts);
        let is_result = self.services.metrics.commit(write).await?;
        self.attempt = None;
        contest.standings.forget();
        let Score { kind, cost, mistakes, .. } = score;
        let player = self.player().map(|player| tracing::field::display(player.name()));
        tracing::info!(parent: &self.permit.span(), player, %kind, cost, "finished an attempt");

        // It is stored, so it is told even if these cannot be read.
        let rank = contest.standings.get().await.ok().and_then(|all| all.line_of(row)?.rank);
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
}
