//! A contest's terms and deadlines, and the attempts that wait for their students to come back.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Context;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parking_lot::Mutex;

use super::attempt::Attempt;
use super::league::Hall;
use super::paper::{Paper, ROOM};
use super::rankings::Rankings;
use crate::classroom::{AttemptKind, Leaderboard, LeagueView, MOST_ATTEMPTS, Terms};
use crate::engine::Name;
use crate::games::league;
use crate::protocol::{Code, Error, Settings};
use crate::server::refusing::{not_allowed, require};
use crate::store::{Eligibility, Failed, RowId, Store};

pub struct Contest {
    pub terms: Terms,
    pub format: Format,
    store: Arc<Store>,
    pub standings: Arc<Rankings>,
    until: Option<Timestamp>,
    extensions: Mutex<HashMap<RowId, Timestamp>>,
    /// At most one for each entrant.
    interrupted: Mutex<HashMap<RowId, Box<Attempt>>>,
}

pub enum Format {
    Attempts(Paper),
    League(Hall),
}

/// What a connection has in the contest, in place of a room.
pub enum Entry {
    Attempt(Box<Attempt>),
    /// Its bot is in the league.
    League(RowId),
}

impl Contest {
    /// Begins the database's contest, or goes on with the one that it has.
    pub async fn open(store: &Arc<Store>, terms: Terms, host: &Settings) -> anyhow::Result<Self> {
        let (rules, rankings) = (host.rules, Arc::new(Rankings::new(Arc::clone(store))));
        let hall = if let Some(rules) = league::rules(rules) {
            Some(Hall::new(rules.map_err(anyhow::Error::msg)?, host, terms, Arc::clone(&rankings))?)
        } else {
            Paper::check(rules, terms).map(|()| None)?
        };
        let opening = store.open_contest((rules, host.stack.filter(|_| hall.is_some())), terms);
        let opening = opening.await.context("cannot open the contest")??;
        let format = match hall {
            Some(hall) => Format::League(hall),
            None => Format::Attempts(Paper::new(rules, terms.rounds, opening.secret)?),
        };

        let standings = store.standings().await?;
        let (until, entrants) = (opening.until.map(tracing::field::display), standings.entrants());
        tracing::info!(%rules, rounds = terms.rounds, until, entrants, "contest");
        if entrants == 0 {
            tracing::warn!("the contest has no entrants yet; register them with cardroom roster");
        }
        if opening.until.is_some_and(|until| until <= Timestamp::now()) {
            tracing::warn!("the contest's deadline has passed");
        }
        if standings.league.is_some_and(|league| league.number > 0 && !league.is_finished) {
            tracing::warn!(
                "a league is unfinished; once its bots are back, LEAGUE goes on with it"
            );
        }
        Ok(Self {
            terms,
            format,
            store: Arc::clone(store),
            standings: rankings,
            until: opening.until,
            extensions: Mutex::new(store.extensions().await?),
            interrupted: Mutex::default(),
        })
    }

    pub fn room() -> Name {
        Name::trusted(ROOM)
    }

    pub fn hall(&self) -> Option<&Hall> {
        if let Format::League(hall) = &self.format { Some(hall) } else { None }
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
        let why = "the contest has closed and its secret has been shown, so it cannot open again \
                   for anyone";
        require(self.store.extend(entrant, until).await?, Code::ContestClosed, why)?;
        match until {
            Some(until) => self.extensions.lock().insert(entrant, until),
            None => self.extensions.lock().remove(&entrant),
        };
        Ok(())
    }

    /// The kind of attempt that the entrant gets by asking for this one. A final is used up.
    pub async fn admit(&self, own: &Eligibility, asked: AttemptKind) -> Result<AttemptKind, Error> {
        let (finals, refuse) = (self.terms.finals, |why: &str| Err(not_allowed(why)));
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

    pub fn take_back(&self, entrant: RowId) -> Option<Entry> {
        match self.hall() {
            Some(hall) => hall.has(entrant).then_some(Entry::League(entrant)),
            None => self.interrupted.lock().remove(&entrant).map(Entry::Attempt),
        }
    }

    pub async fn leaderboard(&self, reader: Option<RowId>) -> Result<Leaderboard, Failed> {
        let (Terms { rounds, finals, names, .. }, now) = (self.terms, Timestamp::now());
        // Asked first, so that a league that ends in between is not taken for a stopped one.
        let activity = self.hall().map(Hall::activity);
        let standings = self.standings.get().await?;
        let board = Leaderboard::of(&standings, names, reader).closing(self.deadline(reader), now);
        let league = activity.and_then(|activity| LeagueView::of(&standings, activity));
        let is_due = board.seconds_left == Some(0) && self.hall().is_none();
        let secret = if is_due { self.store.unveil(now).await.unwrap_or(None) } else { None };
        Ok(Leaderboard { rounds, finals, secret, league, ..board })
    }
}
