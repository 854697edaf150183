//! A player's mistakes, added up by kind, for `REVIEW`.

use std::collections::VecDeque;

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
    /// Boxed, since most players' moves are never graded.
    graded: Option<Box<Graded>>,
}

/// The totals are exact, even once the list of kinds is full.
#[derive(Debug, Default)]
struct Graded {
    decisions: u32,
    total: u32,
    cost: f64,
    /// In the order of their keys.
    kinds: Vec<Kind>,
}

#[derive(Clone, Copy, Debug)]
struct Ungraded {
    cards: u8,
    up: Card,
    moves: Moves,
    splits: u8,
    action: Move,
}

#[derive(Clone, Copy, Debug)]
struct Played {
    decision: Decision,
    action: Move,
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

impl Notebook<Blackjack> for Notes {
    /// With `space` moves waiting already, the oldest gives way.
    fn note(&mut self, position: &Position, moves: &[MoveName], made: MoveName, space: usize) {
        let Some(action) = Move::named(made) else { return };
        let is_full = self.ungraded.len() >= space;
        if let Some(oldest) = self.ungraded.pop_front_if(|_| is_full) {
            self.cards.drain(..usize::from(oldest.cards));
        }
        let (cards, up, splits) = (&position.hand.cards, position.dealer, position.splits);
        let moves = moves.iter().copied().filter_map(Move::named).collect();
        self.ungraded.push_back(Ungraded { cards: cards.len() as u8, up, moves, splits, action });
        self.cards.extend(cards);
    }

    fn grade(&mut self, odds: &Analysis, space: usize) -> Vec<Problem> {
        let mut missed = Vec::new();
        let mut dealt = &Vec::from(std::mem::take(&mut self.cards))[..];
        for Ungraded { cards, up, moves, splits, action } in std::mem::take(&mut self.ungraded) {
            let own = dealt.split_off(..usize::from(cards)).unwrap_or_default();
            let hand = Hand::of(own, odds.rules().aces);
            let played = Played { decision: Decision { hand, up, moves, splits }, action };
            let graded = self.graded.get_or_insert_default();
            let mistakes = graded.total;
            graded.add(played, odds, space / MOVES_A_KIND);
            missed.extend((graded.total > mistakes).then(|| drill::problem(&hand, up)));
        }
        missed
    }

    fn review(&self) -> Review {
        self.graded.as_deref().unwrap_or(&Graded::default()).review()
    }
}

impl Graded {
    fn add(&mut self, played: Played, odds: &Analysis, most_kinds: usize) {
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
        } else if self.make_room(cost, most_kinds) {
            let index = self.kinds.partition_point(|other| other.key < key);
            self.kinds.insert(index, Kind { key, first: played, best, cost, times: 1 });
        }
    }

    /// Whether a new kind of this cost can be listed. In a full list it replaces the cheapest.
    fn make_room(&mut self, cost: f64, most_kinds: usize) -> bool {
        if self.kinds.len() < most_kinds {
            return true;
        }
        let costs = self.kinds.iter().map(|kind| kind.cost).enumerate();
        let cheapest = costs.filter(|&(_, other)| other < cost).min_by(|a, b| a.1.total_cmp(&b.1));
        cheapest.map(|(index, _)| self.kinds.remove(index)).is_some()
    }

    fn review(&self) -> Review {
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
    use crate::games::blackjack::Rules;
    use crate::testing::cards;

    /// Each of `plays` is the player's cards and then the dealer's, with the move that was made.
    fn review(space: usize, plays: &[(&str, Move)]) -> Review {
        let (rules, mut notes) = (Rules { decks: 1, ..Rules::SIMPLE }, Notes::default());
        for &(dealt, action) in plays {
            let mut dealt = cards(dealt);
            let (dealer, hand) = (dealt.pop().unwrap(), Hand::of(&dealt, rules.aces));
            let moves = [Move::Hit.name(), Move::Stand.name()];
            notes.note(
                &Position { hand: (&hand).into(), dealer, splits: 0 },
                &moves,
                action.name(),
                space,
            );
        }
        notes.grade(&Analysis::new(&rules), space.max(MOVES_A_KIND));
        notes.review()
    }

    fn listed(review: &Review) -> Vec<(Vec<Card>, u32)> {
        review.mistakes.iter().map(|mistake| (mistake.cards.clone(), mistake.times)).collect()
    }

    #[test]
    fn suits_order_and_faces_do_not_make_another_kind_of_mistake() {
        let review = review(
            80,
            &[
                ("2H 3C 9D", Move::Stand),
                ("KH 9C 6D", Move::Hit),
                ("9S TD 6C", Move::Hit),
                ("KH 9C 6D", Move::Stand),
            ],
        );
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
