//! One game of War, from the deal to the last battle.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::Rules;
use crate::cards::Card;
use crate::game::{
    Chips, Croupier, Entrant, Forbidden, Layout, Move, Moves, Net, Outcome, Play, Prompt, Reason,
    RoundResult, Seat, Settlement, Spot,
};

/// Three cards down and one up.
const WAR_CARDS: usize = 4;

/// One pot, with any wars that it took to win it. Each array has the two sides in seat order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    /// `None` is the dealer.
    pub seats: [Option<Seat>; 2],
    pub face_up: [Vec<Card>; 2],
    /// The side that took the pot. `None` draws the game.
    pub winner: Option<usize>,
    pub wars: u8,
    pub pot: u8,
    pub piles: [u8; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Side {
    /// `None` is the dealer, who never has to be waited for.
    seat: Option<Seat>,
    pile: VecDeque<Card>,
    flipped: bool,
    outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    rules: Rules,
    sides: [Side; 2],
    battles: u32,
}

impl Round {
    pub fn deal(rules: Rules, entrants: &[Entrant], croupier: &mut impl Croupier) -> Self {
        let side =
            |index| Side { seat: entrants.get(index).map(|e: &Entrant| e.seat), ..Side::default() };
        let mut sides = [side(0), side(1)];
        for index in 0..52 {
            sides[index % 2].pile.push_back(croupier.draw(false));
        }
        Self { rules, sides, battles: 0 }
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

    pub fn prompt(&self, seat: Seat) -> Option<Prompt> {
        self.waits_on(seat).then(|| Prompt {
            spot: Spot::only(seat),
            moves: Moves::default().with(Move::Flip, true),
            decision: None,
            bet: Chips::ZERO,
        })
    }

    pub fn play(
        &mut self,
        seat: Seat,
        action: Move,
        croupier: &mut impl Croupier,
    ) -> Result<(), Forbidden> {
        let side =
            self.side_of(seat).filter(|_| self.waits_on(seat)).ok_or(Forbidden::NotYourTurn)?;
        if action != Move::Flip {
            return Err(Forbidden::Illegal);
        }
        self.sides[side].flipped = true;
        let spot = Spot::only(seat);
        croupier.announce(|| Play::Moved { spot, action, bet: Chips::ZERO, hands: Vec::new() });
        if self.sides.iter().all(|side| side.flipped || side.seat.is_none()) {
            self.battle(croupier);
        }
        Ok(())
    }

    pub fn forfeit(&mut self, seat: Seat, croupier: &mut impl Croupier) {
        if let Some(side) = self.side_of(seat).filter(|_| !self.is_over()) {
            self.end(Some(1 - side), Reason::Forfeit, croupier);
        }
    }

    fn battle(&mut self, croupier: &mut impl Croupier) {
        let mut pot = Vec::new();
        let mut face_up = [Vec::new(), Vec::new()];
        let (mut wars, mut count) = (0, 1);
        let (lead, ran_short) = loop {
            let [first, second] = self.piles();
            if usize::from(first.min(second)) < count {
                break (first.cmp(&second), true);
            }
            let [first, second] = [0, 1].map(|side| {
                pot.extend(self.sides[side].pile.drain(..count));
                let card = pot[pot.len() - 1];
                face_up[side].push(card);
                self.rules.strength(card)
            });
            if first != second {
                break (first.cmp(&second), false);
            }
            (wars, count) = (wars + 1, WAR_CARDS);
        };
        let winner = match lead {
            Ordering::Greater => Some(0),
            Ordering::Less => Some(1),
            Ordering::Equal => None,
        };

        // Picked up in a fixed order, the cards can cycle for ever.
        croupier.shuffle(&mut pot);
        match winner {
            Some(side) => self.sides[side].pile.extend(&pot),
            None => pot.iter().zip([0, 1].into_iter().cycle()).for_each(|(&card, side)| {
                self.sides[side].pile.push_back(card);
            }),
        }
        self.battles += 1;
        self.sides.iter_mut().for_each(|side| side.flipped = false);
        let (seats, piles) = (self.sides.each_ref().map(|side| side.seat), self.piles());
        let battle = Battle { seats, face_up, winner, wars, pot: pot.len() as u8, piles };
        croupier.announce(|| Play::Battle(Box::new(battle)));

        if ran_short {
            self.end(winner, Reason::ShortOfCards, croupier);
        } else if piles.contains(&0) {
            self.end(winner, Reason::AllCards, croupier);
        }
    }

    fn end(&mut self, winner: Option<usize>, reason: Reason, croupier: &mut impl Croupier) {
        for (index, side) in self.sides.iter_mut().enumerate() {
            let outcome = match winner {
                Some(winner) if winner == index => Outcome::Win,
                Some(_) => Outcome::Lose,
                None => Outcome::Push,
            };
            side.outcome = Some(outcome);
            if let Some(seat) = side.seat {
                let settlement = Settlement { outcome, reason, net: Net::ZERO };
                croupier.announce(|| Play::Settled {
                    spot: Spot::only(seat),
                    settlement,
                    totals: None,
                });
            }
        }
    }

    fn piles(&self) -> [u8; 2] {
        self.sides.each_ref().map(|side| side.pile.len() as u8)
    }

    pub fn result(&self, seat: Seat) -> RoundResult {
        let mut result = RoundResult::default();
        if let Some(outcome) = self.side_of(seat).and_then(|side| self.sides[side].outcome) {
            result.count(outcome);
        }
        result
    }

    pub fn layout(&self) -> Layout {
        let piles = self.sides.each_ref().map(|side| (side.seat, side.pile.len() as u8));
        Layout::War { piles, battles: self.battles }
    }

    #[cfg(test)]
    pub fn cards(&self) -> Vec<Card> {
        self.sides.iter().flat_map(|side| &side.pile).copied().collect()
    }
}
