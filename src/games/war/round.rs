//! One game of War, from the deal to the last battle.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::events::Reason;
use super::{Battle, Board, Event, FLIP, Rules};
use crate::cards::Card;
use crate::engine::{Dealer, Entrant, Lineup, Moved, Name, Outcome, Seat, Settled, Who};

/// Three cards down and one up.
const WAR_CARDS: usize = 4;
/// Once through the piles. A forfeit before that is a walkover.
const OPENING_BATTLES: usize = 26;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Side {
    /// `None` is the dealer, who never has to be waited for.
    seat: Option<Seat>,
    pile: VecDeque<Card>,
    flipped: bool,
    face_up: Option<Card>,
    outcome: Option<Outcome>,
}

impl Side {
    fn who<'a>(&self, lineup: &'a Lineup) -> Option<&'a Who> {
        self.seat.map(|seat| lineup.at(seat))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    rules: Rules,
    sides: [Side; 2],
    pub battles: usize,
    pub wars: usize,
    pub is_walkover: bool,
}

impl Round {
    pub fn deal(rules: Rules, entrants: &[Entrant], dealer: &mut impl Dealer<Event>) -> Self {
        let side =
            |index| Side { seat: entrants.get(index).map(|e: &Entrant| e.seat), ..Side::default() };
        let mut sides = [side(0), side(1)];
        for index in 0..52 {
            sides[index % 2].pile.push_back(dealer.draw(false));
        }
        Self { rules, sides, battles: 0, wars: 0, is_walkover: false }
    }

    pub fn is_over(&self) -> bool {
        self.sides[0].outcome.is_some()
    }

    fn side_of(&self, seat: Seat) -> Option<usize> {
        self.sides.iter().position(|side| side.seat == Some(seat))
    }

    pub fn waits_on(&self, seat: Seat) -> bool {
        !self.is_over() && self.side_of(seat).is_some_and(|side| !self.sides[side].flipped)
    }

    /// For a seat that the game waits on.
    pub fn flip(&mut self, seat: Seat, dealer: &mut impl Dealer<Event>) {
        let Some(side) = self.side_of(seat) else { return };
        self.sides[side].flipped = true;
        let auto = dealer.is_auto();
        dealer.announce(|lineup| {
            Event::Move(Moved { hand: lineup.at(seat).only_hand(), action: FLIP, auto })
        });
        if self.sides.iter().all(|side| side.flipped || side.seat.is_none()) {
            self.battle(dealer);
        }
    }

    pub fn forfeit(&mut self, seat: Seat, dealer: &mut impl Dealer<Event>) {
        if let Some(side) = self.side_of(seat).filter(|_| !self.is_over()) {
            self.is_walkover = self.battles < OPENING_BATTLES;
            self.end(Some(1 - side), Reason::Forfeit, dealer);
        }
    }

    fn battle(&mut self, dealer: &mut impl Dealer<Event>) {
        let mut pot = Vec::with_capacity(2 + 2 * WAR_CARDS);
        let mut pairs = Vec::with_capacity(2);
        let (mut wars, mut count) = (0, 1);
        let (lead, ran_short) = loop {
            let [first, second] = self.piles();
            if usize::from(first.min(second)) < count {
                break (first.cmp(&second), true);
            }
            for side in &mut self.sides {
                for _ in 0..count {
                    side.face_up = side.pile.pop_front();
                    pot.extend(side.face_up);
                }
            }
            let pair = [pot[pot.len() - 1 - count], pot[pot.len() - 1]];
            pairs.push(pair);
            let [first, second] = pair.map(|card| self.rules.strength(card));
            if first != second {
                break (first.cmp(&second), false);
            }
            (wars, count) = (wars + 1, WAR_CARDS);
        };
        let winner = leader(lead);

        // Picked up in a fixed order, the cards can cycle for ever.
        dealer.shuffle(&mut pot);
        match winner {
            Some(side) => self.sides[side].pile.extend(&pot),
            None => pot.iter().zip([0, 1].into_iter().cycle()).for_each(|(&card, side)| {
                self.sides[side].pile.push_back(card);
            }),
        }
        self.battles += 1;
        self.wars += usize::from(wars);
        self.sides.iter_mut().for_each(|side| side.flipped = false);
        dealer.announce(|lineup| {
            let sides = self.sides.each_ref().map(|side| side.who(lineup).cloned());
            let piles = self.board(lineup).piles;
            let face_up = [0, 1].map(|side| pairs.iter().map(|pair| pair[side]).collect());
            let cards = piles.iter().map(|(name, _)| name.clone()).zip(face_up).collect();
            let winner = winner.map(|side| piles[side].0.clone());
            let pot = pot.len() as u8;
            Event::Battle(Box::new(Battle { cards, winner, wars, pot, piles, sides }))
        });

        if ran_short {
            self.end(winner, Reason::ShortOfCards, dealer);
        } else if self.piles().contains(&0) {
            self.end(winner, Reason::AllCards, dealer);
        } else if self.rules.battles.is_some_and(|most| self.battles >= most as usize) {
            let [first, second] = self.piles();
            self.end(leader(first.cmp(&second)), Reason::LargerPile, dealer);
        }
    }

    fn end(&mut self, winner: Option<usize>, reason: Reason, dealer: &mut impl Dealer<Event>) {
        for index in 0..2 {
            let outcome = match winner {
                Some(winner) if winner == index => Outcome::Win,
                Some(_) => Outcome::Lose,
                None => Outcome::Push,
            };
            self.sides[index].outcome = Some(outcome);
            let Some(seat) = self.sides[index].seat else { continue };
            dealer.announce(|lineup| {
                let (hand, reason) = (lineup.at(seat).only_hand(), reason.into());
                Event::Result {
                    settled: Settled { hand, outcome, reason, total: None, net: None },
                    opponent: self.sides[1 - index].who(lineup).map(|who| who.id),
                }
            });
        }
    }

    fn piles(&self) -> [u8; 2] {
        self.sides.each_ref().map(|side| side.pile.len() as u8)
    }

    pub fn outcome(&self, seat: Seat) -> Option<Outcome> {
        self.sides[self.side_of(seat)?].outcome
    }

    pub fn board(&self, lineup: &Lineup) -> Board {
        let name = |side: &Side| side.who(lineup).map_or_else(Name::dealer, |who| who.name.clone());
        let piles = self.sides.iter().map(name).zip(self.piles()).collect();
        let face_up = self.sides.each_ref().map(|side| side.face_up);
        Board { piles, battles: self.battles, face_up }
    }

    #[cfg(test)]
    pub fn cards(&self) -> Vec<Card> {
        self.sides.iter().flat_map(|side| &side.pile).copied().collect()
    }
}

/// The side that is ahead, given how the first compares with the second.
fn leader(lead: Ordering) -> Option<usize> {
    lead.is_ne().then_some(usize::from(lead.is_lt()))
}
