//! Plays a league to its end.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::task::{JoinSet, yield_now};
use tokio::time::{sleep, timeout};

use super::bout::{Bout, Conditions, Progress};
use super::floor::Floor;
use super::schedule::{Pair, Schedule};
use super::side::Side;
use crate::cards::Seed;
use crate::classroom::{League, Match, Placing};
use crate::engine::{Name, Net, PlayerId, Score, Seat, Who};
use crate::server::contests::rankings::Rankings;
use crate::store::Failed;

/// How often a referee looks at the clocks. A move itself is timed exactly.
const WATCH: Duration = Duration::from_millis(100);
const RETRY: Duration = Duration::from_secs(1);

/// What a league needs, and outlasts it.
pub struct Venue {
    pub floor: Mutex<Floor>,
    pub conditions: Arc<Conditions>,
    pub rankings: Arc<Rankings>,
    pub clock: Duration,
    pub shows_names: bool,
}

impl Venue {
    /// Dropping this future stops every match.
    pub async fn run(self: Arc<Self>, league: League) {
        let (store, number) = (&self.rankings.store, league.number);
        let names = persist(|| store.standings()).await.names_by_place(self.shows_names);
        let (mut schedule, mut referees) = (Schedule::of(&league), JoinSet::new());
        loop {
            let pairs = {
                let floor = self.floor.lock();
                schedule.begin(|player| floor.is_here(player))
            };
            for pair in pairs {
                let bout = self.bout(&league, &names, pair);
                referees.spawn(Arc::clone(&self).referee(number, pair, bout));
            }
            match referees.join_next().await {
                Some(Ok(pair)) => schedule.end(pair),
                Some(Err(error)) => return tracing::error!(%error, "the league has stopped"),
                None => break,
            }
        }
        persist(|| store.finish_league(number)).await;
        tracing::info!(number, "the league is finished");
        self.rankings.forget();
        let standings = persist(|| self.rankings.get()).await;
        let bots = &mut self.floor.lock().bots;
        for line in &standings.lines {
            let bot = line.row.and_then(|row| bots.get_mut(&row));
            if let Some((bot, placing)) = bot.zip(Placing::of(line, &standings, self.shows_names)) {
                bot.announce(placing);
            }
        }
    }

    fn bout(&self, league: &League, names: &[Name], pair: Pair) -> Bout {
        let mut seats = Seat::all(2);
        let sides = pair.map(|place| {
            let (player, seat) = (league.players[place], seats.next().expect("two seats"));
            let id = player.row().map_or(PlayerId::House(seat), PlayerId::from);
            Side {
                who: Who { id, name: names[place].clone(), seat },
                player,
                clock: self.clock,
                has_moved: false,
                was_silent: false,
                out_since: None,
                score: Score::default(),
                last_net: Net::ZERO,
            }
        });
        // Secret whatever `--seed` says.
        Bout::new(Arc::clone(&self.conditions), sides, Seed::random())
    }

    /// A bot's own command plays its match on. This does what no command does, and stores the result.
    async fn referee(self: Arc<Self>, league: u32, pair: Pair, bout: Bout) -> Pair {
        let bell = self.floor.lock().begin(pair, bout);
        let margin = loop {
            let progress = self.floor.lock().advance(pair);
            match progress {
                Some(Progress::Waiting) => _ = timeout(WATCH, bell.notified()).await,
                Some(Progress::Busy) => yield_now().await,
                Some(Progress::Over(margin)) => break margin,
                None => return pair,
            }
        };
        persist(|| self.rankings.store.finish_match(league, Match { places: pair, margin })).await;
        self.floor.lock().end(pair, margin);
        pair
    }
}

/// A league waits for a failing disk, and loses nothing to it.
async fn persist<T, F: Future<Output = Result<T, Failed>>>(work: impl Fn() -> F) -> T {
    loop {
        match work().await {
            Ok(done) => return done,
            Err(_) => sleep(RETRY).await,
        }
    }
}
