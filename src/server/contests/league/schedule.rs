//! Which matches are played when.

use crate::classroom::{Competitor, League};

/// More would only make each bot wait for the server, on its own clock.
const MOST_AT_ONCE: usize = 64;

/// Two places in the league, the lower first.
pub type Pair = [usize; 2];

pub struct Schedule {
    players: Vec<Competitor>,
    pending: Vec<Pair>,
    is_busy: Vec<bool>,
    under_way: usize,
}

impl Schedule {
    pub fn of(league: &League) -> Self {
        let (players, pending) = (league.players.clone(), league.remaining());
        Self { is_busy: vec![false; players.len()], players, pending, under_way: 0 }
    }

    /// The matches to begin now. Those of the absent wait until no other can be played, which gives
    /// them the longest time to come back.
    pub fn begin(&mut self, is_here: impl Fn(Competitor) -> bool) -> Vec<Pair> {
        let is_here: Vec<_> = self.players.iter().map(|&player| is_here(player)).collect();
        let begun = self.take(|place| is_here[place]);
        if self.under_way == 0 { self.take(|_| true) } else { begun }
    }

    pub fn end(&mut self, pair: Pair) {
        self.under_way -= 1;
        pair.into_iter().for_each(|place| self.is_busy[place] = false);
    }

    fn take(&mut self, may_play: impl Fn(usize) -> bool) -> Vec<Pair> {
        let Self { players, pending, is_busy, under_way } = self;
        let begins = |pair: &mut Pair| {
            let is_free = pair.iter().all(|&place| !is_busy[place] && may_play(place));
            if !is_free || *under_way == MOST_AT_ONCE {
                return false;
            }
            *under_way += 1;
            // The house can play any number of matches at once.
            pair.iter().for_each(|&place| is_busy[place] = players[place].row().is_some());
            true
        };
        pending.extract_if(.., begins).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashSet, VecDeque};

    use super::*;
    use crate::records::RowId;

    #[test]
    fn each_pair_meets_once_a_bot_plays_one_match_at_a_time_and_the_absent_come_last() {
        let bots = (0..6).map(|row| Competitor::Entrant { row: RowId(row), is_benchmark: false });
        let league =
            League { players: bots.chain(Competitor::HOUSE).collect(), ..League::default() };
        let (mut schedule, mut playing, mut ended) =
            (Schedule::of(&league), VecDeque::new(), vec![]);
        loop {
            playing.extend(schedule.begin(|player| player.row() != Some(RowId(0))));
            let bots: Vec<_> = playing.iter().flatten().filter(|&&place| place < 6).collect();
            assert_eq!(bots.iter().collect::<HashSet<_>>().len(), bots.len());
            let Some(pair) = playing.pop_front() else { break };
            schedule.end(pair);
            ended.push(pair);
        }
        assert_eq!((ended.len(), ended.iter().collect::<HashSet<_>>().len()), (36, 36));
        assert!(ended[28..].iter().all(|pair| pair[0] == 0));
    }
}
