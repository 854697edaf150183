//! Deals only hands of one kind.
//!
//! No card is moved. The dealer tries cuts until the shuffle itself begins with such a hand, so a
//! drill can be verified like any other round.

use super::rules::Drill;
use super::{Aces, Hand, Rules, Total};
use crate::cards::{Card, Cut, Rank, Seed, Shoe, Suit};
use crate::engine::Problem;

/// The rarest hand, two aces against a third from one deck, comes once in 5,525 deals.
const MOST_CUTS: u32 = 100_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Driller {
    pub mistakes: Vec<Problem>,
    rounds: usize,
}

impl Driller {
    /// The cut of the next shoe that deals the first of `players` a hand for this drill.
    pub fn cut(&mut self, rules: &Rules, seed: Seed, players: usize) -> Option<Cut> {
        self.rounds += 1;
        let drill = match rules.drill? {
            Drill::Mistakes if !self.mistakes.is_empty() => Drill::Mistakes,
            Drill::All | Drill::Mistakes => {
                [Drill::Hard, Drill::Soft, Drill::Pairs][self.rounds % 3]
            }
            kind => kind,
        };
        let fresh = Shoe::new(rules.decks, seed.words(&[]));
        let mut cuts = (0..MOST_CUTS).filter_map(|number| format!("drill{number}").parse().ok());
        cuts.find(|cut| {
            let mut shoe = fresh.clone();
            *shoe.words() = seed.words(std::slice::from_ref(cut));
            let (up, first) = (shoe.deal(), shoe.deal());
            let second = std::iter::repeat_with(|| shoe.deal()).nth(players - 1);
            second.is_some_and(|second| {
                self.suits(drill, &Hand::of(&[first, second], rules.aces), up)
            })
        })
    }

    fn suits(&self, drill: Drill, hand: &Hand, up: Card) -> bool {
        let has_ace = hand.cards().iter().any(|card| card.is_ace());
        match drill {
            _ if hand.total().points >= 21 => false,
            Drill::Hard => !hand.is_pair() && !has_ace,
            Drill::Soft => !hand.is_pair() && has_ace,
            Drill::Pairs => hand.is_pair(),
            Drill::Mistakes => self.mistakes.contains(&problem(hand, up)),
            Drill::All => true,
        }
    }
}

/// The deal that poses a decision again. A longer hand becomes two cards with its total.
pub fn problem(hand: &Hand, up: Card) -> Problem {
    let points = match *hand.cards() {
        [one, other] => [one.points(), other.points()],
        _ => match Hand::of(hand.cards(), Aces::Soft).total() {
            Total { points, soft: true } => [1, points - 11],
            Total { points: points @ 12.., .. } => [points - 10, 10],
            Total { points, .. } => [2, points - 2],
        },
    };
    let card = |points: u8| Card::new(Rank::ALL[usize::from(points.min(10)) - 1], Suit::Spades);
    let [one, other] = points;
    Problem { cards: [one.min(other), one.max(other)].map(card), up: card(up.points()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::Seeds;
    use crate::testing::cards;

    fn posed(hand: &str, up: &str) -> Problem {
        problem(&Hand::of(&cards(hand), Aces::Soft), cards(up)[0])
    }

    /// The two cards and the up card of some rounds, in points.
    fn deals(drill: Drill, mistakes: Vec<Problem>) -> Vec<[u8; 3]> {
        let rules = Rules { drill: Some(drill), ..Rules::CASINO };
        let (mut driller, mut seeds) =
            (Driller { mistakes, rounds: 0 }, Seeds::repeatable(1, "drill"));
        let deal = |_| {
            let seed = seeds.draw();
            let mut shoe = Shoe::new(6, seed.words(&[driller.cut(&rules, seed, 1).unwrap()]));
            let [up, one, other] = [(); 3].map(|()| shoe.deal().points());
            [one.min(other), one.max(other), up]
        };
        (0..12).map(deal).collect()
    }

    #[test]
    fn each_drill_deals_only_its_own_hands() {
        assert!(deals(Drill::Hard, vec![]).iter().all(|&[low, high, _]| 1 < low && low < high));
        assert!(deals(Drill::Soft, vec![]).iter().all(|deal| matches!(deal, [1, 2..=9, _])));
        assert!(deals(Drill::Pairs, vec![]).iter().all(|&[low, high, _]| low == high));
        assert_eq!(deals(Drill::Mistakes, vec![posed("KH 6D", "QC")]), [[6, 10, 10]; 12]);
    }

    #[test]
    fn a_long_hand_is_posed_as_two_cards_with_its_total() {
        assert_eq!(posed("4H 5D 7C", "JC"), posed("TS 6S", "KD"));
        assert_eq!(posed("AH 2D 4C", "9C"), posed("6S AS", "9D"));
        assert_eq!(posed("2H 3D 4C", "9C"), posed("2S 7S", "9D"));
    }
}
