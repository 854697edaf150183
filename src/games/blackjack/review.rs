//! A player's mistakes, added up by kind, for `REVIEW`.

use serde::{Deserialize, Serialize};

use super::odds::Analysis;
use super::{Decision, Hand, Move, Position, Rules};
use crate::cards::Card;
use crate::game::MoveName;

/// A move and what it was chosen from, small enough to keep until there are odds to grade it by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    decision: Decision,
    action: Move,
}

impl Played {
    pub fn new(
        rules: &Rules,
        position: &Position,
        moves: &[MoveName],
        action: MoveName,
    ) -> Option<Self> {
        let hand = Hand::of(&position.hand.cards, rules.aces);
        let moves = moves.iter().copied().filter_map(Move::named).collect();
        let decision = Decision { hand, up: position.dealer, moves };
        Some(Self { decision, action: Move::named(action)? })
    }
}

/// The same wrong move with the same card values, whatever their suits and order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// As they were the first time.
    pub cards: Vec<Card>,
    pub dealer: Card,
    #[serde(rename = "move")]
    pub action: MoveName,
    pub best: MoveName,
    /// In bets, for all the times together.
    pub cost: f64,
    pub times: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub decisions: u32,
    /// How many of them were mistakes, listed or not.
    pub total: u32,
    /// What those cost, in bets.
    pub cost: f64,
    /// Costliest first.
    pub mistakes: Vec<Mistake>,
}

/// Grades moves as they come. Its totals are exact, and it lists up to `KINDS` kinds of mistake.
#[derive(Clone, Debug, Default)]
pub struct Grader<const KINDS: usize> {
    decisions: u32,
    total: u32,
    cost: f64,
    /// In the order of their keys.
    kinds: Vec<Kind>,
}

/// A [`Mistake`] in less memory.
#[derive(Clone, Copy, Debug)]
struct Kind {
    key: u64,
    first: Played,
    best: Move,
    cost: f64,
    times: u32,
}

/// Five bits for each card value's count, and above them the up card's value and the two moves.
fn key(Played { decision, action }: &Played, best: Move) -> u64 {
    let counts: u64 = decision.hand.cards().iter().map(|card| 1 << (5 * (card.points() - 1))).sum();
    counts | u64::from(decision.up.points()) << 50 | (*action as u64) << 54 | (best as u64) << 57
}

impl<const KINDS: usize> Grader<KINDS> {
    pub fn grade(&mut self, played: Played, odds: &Analysis) {
        let values = odds.values(&played.decision);
        let cost = values.cost(played.action);
        self.decisions = self.decisions.saturating_add(1);
        let best = values.best().filter(|_| cost > 0.0);
        let Some(best) = best.and_then(|(best, _)| Move::named(best)) else { return };
        (self.total, self.cost) = (self.total.saturating_add(1), self.cost + cost);

        let key = key(&played, best);
        if let Ok(index) = self.kinds.binary_search_by_key(&key, |kind| kind.key) {
            let kind = &mut self.kinds[index];
            (kind.cost, kind.times) = (kind.cost + cost, kind.times.saturating_add(1));
        } else if self.make_room(cost) {
            let index = self.kinds.partition_point(|other| other.key < key);
            self.kinds.insert(index, Kind { key, first: played, best, cost, times: 1 });
        }
    }

    /// Whether a new kind of this cost can be listed. In a full list it replaces the cheapest.
    fn make_room(&mut self, cost: f64) -> bool {
        if self.kinds.len() < KINDS {
            return true;
        }
        let costs = self.kinds.iter().map(|kind| kind.cost).enumerate();
        let cheapest = costs.filter(|&(_, other)| other < cost).min_by(|a, b| a.1.total_cmp(&b.1));
        cheapest.map(|(index, _)| self.kinds.remove(index)).is_some()
    }

    pub fn review(&self) -> Review {
        let mistake = |&Kind { first, best, cost, times, .. }: &Kind| Mistake {
            cards: first.decision.hand.cards().to_vec(),
            dealer: first.decision.up,
            action: first.action.name(),
            best: best.name(),
            cost,
            times,
        };
        let mut mistakes: Vec<_> = self.kinds.iter().map(mistake).collect();
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Review { decisions: self.decisions, total: self.total, cost: self.cost, mistakes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::cards;

    /// Each of `plays` is the player's cards and then the dealer's, with the move that was made.
    fn review<const KINDS: usize>(plays: &[(&str, Move)]) -> Review {
        let rules = Rules { decks: 1, ..Rules::SIMPLE };
        let (odds, mut grader) = (Analysis::new(&rules), Grader::<KINDS>::default());
        for &(dealt, action) in plays {
            let mut dealt = cards(dealt);
            let (up, hand) = (dealt.pop().unwrap(), Hand::of(&dealt, rules.aces));
            let moves = [Move::Hit, Move::Stand].into_iter().collect();
            grader.grade(Played { decision: Decision { hand, up, moves }, action }, &odds);
        }
        grader.review()
    }

    fn listed(review: &Review) -> Vec<(Vec<Card>, u32)> {
        review.mistakes.iter().map(|mistake| (mistake.cards.clone(), mistake.times)).collect()
    }

    #[test]
    fn suits_order_and_faces_do_not_make_another_kind_of_mistake() {
        let review = review::<10>(&[
            ("2H 3C 9D", Move::Stand),
            ("KH 9C 6D", Move::Hit),
            ("9S TD 6C", Move::Hit),
            ("KH 9C 6D", Move::Stand),
        ]);
        assert_eq!((review.decisions, review.total), (4, 3));
        assert_eq!(listed(&review), [(cards("KH 9C"), 2), (cards("2H 3C"), 1)]);
        assert_eq!(review.mistakes[0].best, Move::Stand.name());
    }

    #[test]
    fn a_full_list_keeps_the_costliest_and_the_totals_count_all() {
        let plays = [("TH 7C 6D", Move::Hit), ("TH KC 6D", Move::Hit), ("TH 3C 6D", Move::Hit)];
        let (short, long) = (review::<1>(&plays), review::<10>(&plays));
        assert_eq!(listed(&short), [(cards("TH KC"), 1)]);
        assert_eq!((short.total, short.cost), (3, long.cost));
    }
}
