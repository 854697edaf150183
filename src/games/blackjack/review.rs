//! A player's mistakes, added up by kind, for `REVIEW`.

use std::collections::{BTreeMap, VecDeque};

use super::odds::Analysis;
use super::{Blackjack, Decision, Hand, Move, Moves, Position, drill};
use crate::cards::Card;
use crate::engine::{Mistake, MoveName, Notebook, Problem, Review};

/// A kind of mistake takes the memory of about so many ungraded moves.
const MOVES_A_KIND: usize = 8;

#[derive(Debug, Default)]
pub struct Notes {
    /// Moves that wait for odds, oldest first, and the cards of their hands end to end.
    ungraded: VecDeque<Ungraded>,
    cards: VecDeque<Card>,
    /// The totals are exact, even once the list of kinds is full.
    totals: Review,
    /// By their [`key`].
    kinds: BTreeMap<u64, Mistake>,
}

#[derive(Clone, Copy, Debug)]
struct Ungraded {
    cards: u8,
    up: Card,
    moves: Moves,
    splits: u8,
    action: Move,
}

/// Five bits for each card value's count, and above them the up card's value and the two moves.
fn key(decision: &Decision, action: Move, best: Move) -> u64 {
    let counts: u64 = decision.hand.cards().iter().map(|card| 1 << (5 * (card.points() - 1))).sum();
    counts | u64::from(decision.up.points()) << 50 | (action as u64) << 54 | (best as u64) << 57
}

impl Notebook<Blackjack> for Notes {
    /// With `space` moves waiting already, the oldest gives way.
    fn note(&mut self, position: &Position, moves: &[MoveName], made: MoveName, space: usize) {
        let Some(action) = Move::named(made) else { return };
        let is_full = self.ungraded.len() >= space;
        if let Some(oldest) = self.ungraded.pop_front_if(|_| is_full) {
            self.cards.drain(..usize::from(oldest.cards));
        }
        let (cards, up, splits) = (&position.hand.cards, position.dealer, position.splits);
        let moves = Moves::named(moves);
        self.ungraded.push_back(Ungraded { cards: cards.len() as u8, up, moves, splits, action });
        self.cards.extend(cards);
    }

    fn grade(&mut self, odds: &Analysis, space: usize) -> Vec<Problem> {
        let mut missed = Vec::new();
        let mut dealt = &Vec::from(std::mem::take(&mut self.cards))[..];
        for Ungraded { cards, up, moves, splits, action } in std::mem::take(&mut self.ungraded) {
            let own = dealt.split_off(..usize::from(cards)).unwrap_or_default();
            let hand = Hand::of(own, odds.rules().aces);
            if self.add(&Decision { hand, up, moves, splits }, action, odds, space / MOVES_A_KIND) {
                missed.push(drill::problem(&hand, up));
            }
        }
        missed
    }

    fn review(&self) -> Review {
        let mut mistakes: Vec<_> = self.kinds.values().cloned().collect();
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Review { mistakes, ..self.totals }
    }
}

impl Notes {
    /// Says whether the move was a mistake.
    fn add(&mut self, asked: &Decision, action: Move, odds: &Analysis, most_kinds: usize) -> bool {
        let (values, totals) = (odds.values(asked), &mut self.totals);
        let cost = values.cost(action);
        totals.decisions = totals.decisions.saturating_add(1);
        let best = values.best().filter(|_| cost > 0.0);
        let Some(best) = best.and_then(|(best, _)| Move::named(best)) else { return false };
        (totals.total, totals.cost) = (totals.total.saturating_add(1), totals.cost + cost);
        let key = key(asked, action, best);
        if let Some(kind) = self.kinds.get_mut(&key) {
            (kind.cost, kind.times) = (kind.cost + cost, kind.times.saturating_add(1));
        } else if self.make_room(cost, most_kinds) {
            let (cards, dealer) = (asked.hand.cards().to_vec(), asked.up);
            let (action, best) = (action.name(), best.name());
            self.kinds.insert(key, Mistake { cards, dealer, action, best, cost, times: 1 });
        }
        true
    }

    /// Whether a new kind of this cost can be listed. In a full list it replaces the cheapest.
    fn make_room(&mut self, cost: f64, most_kinds: usize) -> bool {
        if self.kinds.len() < most_kinds {
            return true;
        }
        let costs = self.kinds.iter().map(|(&key, kind)| (key, kind.cost));
        let cheapest = costs.filter(|&(_, other)| other < cost).min_by(|a, b| a.1.total_cmp(&b.1));
        cheapest.and_then(|(key, _)| self.kinds.remove(&key)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::blackjack::Rules;
    use crate::testing::cards;

    /// Each of `plays` is the player's cards and then the dealer's, with the move that was made.
    fn review(space: usize, plays: &[(&str, Move)]) -> Review {
        let (rules, mut notes) = (Rules { decks: 1, ..Rules::SIMPLE }, Notes::default());
        for &(dealt, action) in plays {
            let mut dealt = cards(dealt);
            let (dealer, hand) = (dealt.pop().unwrap(), Hand::of(&dealt, rules.aces));
            let moves = [Move::Hit.name(), Move::Stand.name()];
            let position = Position { hand: (&hand).into(), dealer, splits: 0 };
            notes.note(&position, &moves, action.name(), space);
        }
        notes.grade(&Analysis::new(&rules), space.max(MOVES_A_KIND));
        notes.review()
    }

    fn listed(review: &Review) -> Vec<(Vec<Card>, u32)> {
        review.mistakes.iter().map(|mistake| (mistake.cards.clone(), mistake.times)).collect()
    }

    #[test]
    fn suits_order_and_faces_do_not_make_another_kind_of_mistake() {
        let plays = [
            ("2H 3C 9D", Move::Stand),
            ("KH 9C 6D", Move::Hit),
            ("9S TD 6C", Move::Hit),
            ("KH 9C 6D", Move::Stand),
        ];
        let review = review(80, &plays);
        assert_eq!((review.decisions, review.total), (4, 3));
        assert_eq!(listed(&review), [(cards("KH 9C"), 2), (cards("2H 3C"), 1)]);
        assert_eq!(review.mistakes[0].best, Move::Stand.name());
    }

    #[test]
    fn a_full_list_keeps_the_costliest_and_the_totals_count_all() {
        let plays = [("TH 7C 6D", Move::Hit), ("TH KC 6D", Move::Hit), ("TH 3C 6D", Move::Hit)];
        let (short, long) = (review(MOVES_A_KIND, &plays), review(80, &plays));
        assert_eq!(listed(&short), [(cards("TH KC"), 1)]);
        assert_eq!((short.total, short.cost), (3, long.cost));
    }

    #[test]
    fn of_the_moves_that_wait_for_odds_the_oldest_give_way() {
        let plays =
            [("2H 3C 4S 9D", Move::Stand), ("TH 7C 6D", Move::Stand), ("KH 9C 6D", Move::Hit)];
        let review = review(2, &plays);
        assert_eq!((review.decisions, listed(&review)), (2, vec![(cards("KH 9C"), 1)]));
    }
}
