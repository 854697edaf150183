//! The contest that a server holds, and the attempts that wait for their students to come back.

mod attempt;

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, ensure};
pub use attempt::Attempt;
use jiff::Timestamp;
use parking_lot::Mutex;

use crate::cards::Seed;
use crate::classroom::{Leaderboard, Leaders, Opening, Terms};
use crate::engine::Name;
use crate::games::Rules;
use crate::protocol::{Code, Error, RoomConfig, Settings};
use crate::store::{RowId, Store};

/// With its `#`, this is no name that `JOIN` or `WATCH` can take.
const ROOM: &str = "#contest";

pub struct Contest {
    terms: Terms,
    secret: Seed,
    /// Every attempt has a table of its own, and each is set up like this.
    room: Arc<RoomConfig>,
    /// At most one for each entrant.
    interrupted: Mutex<HashMap<RowId, Box<Attempt>>>,
}

impl Contest {
    /// Begins the database's contest, or goes on with the one that it has.
    pub async fn open(store: &Store, terms: Terms, rules: Rules) -> anyhow::Result<Self> {
        ensure!(
            rules.for_odds().is_some(),
            "a contest needs a game with choices to grade, such as --rules casino"
        );
        let room = Arc::new(attempt_room(rules)?);
        let wanted =
            Opening { secret: Seed::random(), rules: rules.to_string(), rounds: terms.rounds };
        let opening = store.open_contest(wanted).await.context("cannot open the contest")?;
        ensure!(
            opening.rules.parse() == Ok(rules) && opening.rounds == terms.rounds,
            "this database's contest began with --rules \"{}\" and rounds={}, and its results \
             depend on both. Start it with those, or use a new --db for another contest",
            opening.rules,
            opening.rounds
        );

        let entrants = store.leaders(0, None).await?.entrants;
        let until = terms.until.map(tracing::field::display);
        tracing::info!(rounds = terms.rounds, until, entrants, "contest");
        if entrants == 0 {
            tracing::warn!("the contest has no entrants yet; register them with cardroom roster");
        }
        if terms.is_over_at(Timestamp::now()) {
            tracing::warn!("the contest's deadline has passed");
        }
        Ok(Self { terms, secret: opening.secret, room, interrupted: Mutex::default() })
    }

    pub fn rules(&self) -> Rules {
        self.room.settings.rules
    }

    pub fn check_open(&self, now: Timestamp) -> Result<(), Error> {
        let Some(until) = self.terms.until.filter(|_| self.terms.is_over_at(now)) else {
            return Ok(());
        };
        let message = format!(
            "the contest closed at {until:.0} (UTC). Only attempts that were finished by then count"
        );
        Err(Error::new(Code::ContestClosed, message))
    }

    /// Keeps an attempt whose connection has gone, for as long as the server runs.
    pub fn hold(&self, attempt: Box<Attempt>) {
        self.interrupted.lock().insert(attempt.entrant, attempt);
    }

    pub fn take_back(&self, entrant: RowId) -> Option<Box<Attempt>> {
        self.interrupted.lock().remove(&entrant)
    }

    pub fn leaderboard(&self, leaders: Leaders, now: Timestamp) -> Leaderboard {
        let Terms { rounds, until } = self.terms;
        let secret = self.terms.is_over_at(now).then_some(self.secret);
        Leaderboard { leaders, rounds, until, seconds_left: self.terms.seconds_left(now), secret }
    }
}

/// One seat, no clock, one size of bet, and a new shoe for each round.
fn attempt_room(rules: Rules) -> anyhow::Result<RoomConfig> {
    let flat_bet = rules.game().has_chips().then(|| format!("max={}", rules.format().least_stake));
    let options = ["seats=1", "turn=0", "reshuffle=always"].into_iter().chain(flat_bet.as_deref());
    let options: Vec<_> = options.map(str::parse).collect::<Result<_, _>>()?;
    let mut settings = Settings::preset(rules.game());
    settings.rules = rules;
    Ok(RoomConfig { name: Name::trusted(ROOM), settings: settings.with(&options)?, rated: false })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::engine::PlayerId;
    use crate::protocol::{Command, Message};

    /// Plays the one round of a contest, with its last move made this long before the deadline.
    fn finish_before_the_deadline(by: Duration) -> Result<bool, Code> {
        let rules: Rules = "simple decks=1".parse().unwrap();
        let terms: Terms = "rounds=1 until=2027-01-15T17:00Z".parse().unwrap();
        let (secret, room) =
            ("00".repeat(32).parse().unwrap(), attempt_room(rules).unwrap().into());
        let contest = Contest { terms, secret, room, interrupted: Mutex::default() };
        let (id, name) = (PlayerId::Person(1), Name::trusted("ada"));
        let mut attempt = Attempt::new(&contest, RowId(1), id, name, Arc::new(rules.odds()));
        let mut send = |line, early| {
            let Ok((_, Command::Room(command))) = Command::parse(line, contest.rules()) else {
                unreachable!()
            };
            attempt.run(&contest, command, terms.until.unwrap() - early).map_err(|error| error.code)
        };
        assert_eq!(send("AGAIN", Duration::from_secs(60)), Ok(false));
        let outcome = send("STAND", by);
        assert_eq!(attempt.result().is_some(), outcome.is_ok());
        assert!(!attempt.take_messages().any(|told| matches!(told, Message::Reveal(_))));
        outcome
    }

    #[test]
    fn an_attempt_that_the_deadline_overtakes_does_not_count() {
        assert_eq!(finish_before_the_deadline(Duration::from_millis(1)), Ok(true));
        assert_eq!(finish_before_the_deadline(Duration::ZERO), Err(Code::ContestClosed));
    }
}
