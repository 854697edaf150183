//! A contest's terms and deadlines, and the attempts that wait for their students to come back.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, ensure};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parking_lot::Mutex;

use super::attempt::Attempt;
use super::paper::Paper;
use crate::classroom::{AttemptKind, Leaderboard, MOST_ATTEMPTS, Standings, Terms};
use crate::games::Rules;
use crate::protocol::{Code, Error};
use crate::store::{Eligibility, Failed, RowId, Store};

pub struct Contest {
    pub terms: Terms,
    pub paper: Paper,
    store: Arc<Store>,
    until: Option<Timestamp>,
    extensions: Mutex<HashMap<RowId, Timestamp>>,
    /// At most one for each entrant.
    interrupted: Mutex<HashMap<RowId, Box<Attempt>>>,
}

impl Contest {
    /// Begins the database's contest, or goes on with the one that it has.
    pub async fn open(store: &Arc<Store>, terms: Terms, rules: Rules) -> anyhow::Result<Self> {
        ensure!(
            rules.for_odds().is_some(),
            "a contest needs a game with choices to grade, such as --rules casino"
        );
        let opening = store.open_contest(rules, terms);
        let opening = opening.await.context("cannot open the contest")??;
        let contest = Self {
            terms,
            paper: Paper::new(rules, terms.rounds, opening.secret)?,
            store: Arc::clone(store),
            until: opening.until,
            extensions: Mutex::new(store.extensions().await?),
            interrupted: Mutex::default(),
        };

        let entrants = contest.standings().await?.lines.len();
        let until = opening.until.map(tracing::field::display);
        tracing::info!(%rules, rounds = terms.rounds, until, entrants, "contest");
        if entrants == 0 {
            tracing::warn!("the contest has no entrants yet; register them with cardroom roster");
        }
        if opening.until.is_some_and(|until| until <= Timestamp::now()) {
            tracing::warn!("the contest's deadline has passed");
        }
        Ok(contest)
    }

    pub fn rules(&self) -> Rules {
        self.paper.rules()
    }

    /// An entrant's own, or everyone's.
    pub fn deadline(&self, entrant: Option<RowId>) -> Option<Timestamp> {
        let own = entrant.and_then(|row| self.extensions.lock().get(&row).copied());
        self.until.map(|until| own.map_or(until, |own| own.max(until)))
    }

    pub fn in_words(deadline: Timestamp) -> String {
        deadline.display_with_offset(TimeZone::system().to_offset(deadline)).to_string()
    }

    pub fn check_open(&self, entrant: RowId, now: Timestamp) -> Result<(), Error> {
        let passed = self.deadline(Some(entrant)).filter(|&until| until <= now);
        let Some(until) = passed.map(Self::in_words) else { return Ok(()) };
        let message = format!("the contest closed at {until}. Nothing later counts");
        Err(Error::new(Code::ContestClosed, message))
    }

    pub async fn extend(&self, entrant: RowId, until: Option<Timestamp>) -> Result<(), Error> {
        if !self.store.extend(entrant, until).await? {
            let message = "the contest has closed and its secret has been shown, so it cannot open \
                           again for anyone";
            return Err(Error::new(Code::ContestClosed, message));
        }
        match until {
            Some(until) => self.extensions.lock().insert(entrant, until),
            None => self.extensions.lock().remove(&entrant),
        };
        Ok(())
    }

    /// The kind of attempt that the entrant gets by asking for this one. A final is used up.
    pub async fn admit(&self, own: &Eligibility, asked: AttemptKind) -> Result<AttemptKind, Error> {
        let (finals, refuse) =
            (self.terms.finals, |why: &str| Err(Error::new(Code::NotAllowed, why)));
        match asked {
            AttemptKind::Final if finals == 0 => refuse("this contest has no finals. Send ATTEMPT"),
            AttemptKind::Final if self.store.start_final(own.row, finals).await? => Ok(asked),
            AttemptKind::Final => refuse("you have used all of your finals. ATTEMPT is practice"),
            _ if own.attempts >= MOST_ATTEMPTS => refuse("you have used all of your attempts"),
            AttemptKind::Scored if finals > 0 => Ok(AttemptKind::Practice),
            _ => Ok(asked),
        }
    }

    /// Keeps an attempt whose connection has gone, for as long as the server runs.
    pub fn hold(&self, attempt: Box<Attempt>) {
        self.interrupted.lock().insert(attempt.entrant, attempt);
    }

    pub fn take_back(&self, entrant: RowId) -> Option<Box<Attempt>> {
        self.interrupted.lock().remove(&entrant)
    }

    pub async fn standings(&self) -> Result<Standings, Failed> {
        self.store.standings().await
    }

    pub async fn leaderboard(&self, reader: Option<RowId>) -> Result<Leaderboard, Failed> {
        let board = Leaderboard::of(&self.standings().await?, self.terms.names, reader);
        let (Terms { rounds, finals, .. }, now) = (self.terms, Timestamp::now());
        let board = board.closing(self.deadline(reader), now);
        let is_closed = board.seconds_left == Some(0);
        let secret = if is_closed { self.store.unveil(now).await.unwrap_or(None) } else { None };
        Ok(Leaderboard { rounds, finals, secret, ..board })
    }
}
