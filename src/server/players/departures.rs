//! The order in which players who have gone are forgotten.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;

use tokio::time::Instant;

use crate::engine::PlayerId;
use crate::server::connection::admission::Origin;
use crate::server::limits;

/// A place in line. The least goes first: those who never played, and then the longest gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Departure {
    pub has_played: bool,
    pub at: Instant,
    pub player: PlayerId,
}

impl Departure {
    pub fn has_expired(&self) -> bool {
        self.at.elapsed() >= limits::AWAY_TIME
    }
}

/// Who left a player behind.
#[derive(Clone, Copy)]
pub struct Source {
    pub connection: u64,
    pub origin: Option<Origin>,
}

#[derive(Default)]
pub struct Departures {
    never_played: BTreeMap<Departure, Option<Source>>,
    played: BTreeMap<Departure, Option<Source>>,
    by_connection: Shares<u64, { limits::AWAY_PLAYERS_OF_CONNECTION }>,
    by_origin: Shares<Option<Origin>, { limits::AWAY_SHARE_OF_ADDRESS }>,
}

impl Departures {
    pub fn len(&self) -> usize {
        self.never_played.len() + self.played.len()
    }

    fn line(&mut self, departure: Departure) -> &mut BTreeMap<Departure, Option<Source>> {
        if departure.has_played { &mut self.played } else { &mut self.never_played }
    }

    pub fn insert(&mut self, departure: Departure, source: Option<Source>) {
        self.line(departure).insert(departure, source);
        if let Some(Source { connection, origin }) = source {
            self.by_connection.change(connection, |own| own.insert(departure));
            self.by_origin.change(origin, |own| own.insert(departure));
        }
    }

    pub fn remove(&mut self, departure: Departure) {
        if let Some(Some(Source { connection, origin })) = self.line(departure).remove(&departure) {
            self.by_connection.change(connection, |own| own.remove(&departure));
            self.by_origin.change(origin, |own| own.remove(&departure));
        }
    }

    /// Someone whose time has run out, or who has to make way.
    pub fn next_to_forget(&self) -> Option<Departure> {
        let mut firsts =
            [&self.never_played, &self.played].into_iter().flat_map(|l| l.keys().next());
        let expired = firsts.clone().find(|first| first.has_expired());
        let crowded_out = || {
            let is_full = self.len() > limits::AWAY_PLAYERS;
            self.by_origin.greediest().or(firsts.next()).filter(|_| is_full)
        };
        expired.or(self.by_connection.greediest()).or_else(crowded_out).copied()
    }
}

/// The departures of each source, and which sources have more than `SHARE`.
#[derive(Default)]
struct Shares<K, const SHARE: usize> {
    of: HashMap<K, BTreeSet<Departure>>,
    /// By how many they have.
    greedy: BTreeSet<(usize, K)>,
}

impl<K: Copy + Hash + Ord, const SHARE: usize> Shares<K, SHARE> {
    fn change(&mut self, source: K, change: impl FnOnce(&mut BTreeSet<Departure>) -> bool) {
        let own = self.of.entry(source).or_default();
        self.greedy.remove(&(own.len(), source));
        change(own);
        if own.len() > SHARE {
            self.greedy.insert((own.len(), source));
        } else if own.is_empty() {
            self.of.remove(&source);
        }
    }

    /// The first in line from the source that has the most, if that is over its share.
    fn greediest(&self) -> Option<&Departure> {
        self.of.get(&self.greedy.last()?.1)?.first()
    }
}
