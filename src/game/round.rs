//! One round of any game, as the table drives it.

use super::blackjack::{self, Decision, Hand, PlayerHand};
use super::{Chips, Croupier, Forbidden, Move, Moves, Net, Outcome, Rules, Seat, Spot, war};

/// A seat that is dealt in. The bet is zero in a game without chips.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub seat: Seat,
    pub bet: Chips,
}

/// What a player is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Prompt {
    pub spot: Spot,
    pub moves: Moves,
    /// The cards to decide on, in a game that has a choice to make.
    pub decision: Option<Decision>,
    pub bet: Chips,
}

impl Prompt {
    /// The move that is made for a player who makes none.
    pub fn fallback(&self) -> Move {
        self.moves.passive()
    }
}

/// What one seat got out of a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RoundResult {
    pub wins: u8,
    pub losses: u8,
    pub pushes: u8,
    pub net: Net,
}

impl RoundResult {
    pub(super) fn count(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win => self.wins += 1,
            Outcome::Lose => self.losses += 1,
            Outcome::Push => self.pushes += 1,
        }
    }
}

/// The face-up state of a round. It has no room for a hidden card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    Blackjack {
        dealer: Hand,
        hole: bool,
        hands: Vec<PlayerHand>,
    },
    /// Each side's seat (none for the dealer) and the size of its pile.
    War {
        piles: [(Option<Seat>, u8); 2],
        battles: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Round {
    Blackjack(blackjack::Round),
    War(war::Round),
}

impl Round {
    /// Deals to `entrants`, who are in seat order.
    pub fn deal(rules: &Rules, entrants: &[Entrant], croupier: &mut impl Croupier) -> Self {
        match *rules {
            Rules::Blackjack(rules) => {
                let mut round = blackjack::Round::new(rules);
                round.deal(entrants, croupier);
                Self::Blackjack(round)
            }
            Rules::War(rules) => Self::War(war::Round::deal(rules, entrants, croupier)),
        }
    }

    /// The question for `seat`, if the round waits on it. `spare` is what it can still stake.
    pub fn prompt(&self, seat: Seat, spare: Chips) -> Option<Prompt> {
        match self {
            Self::Blackjack(round) => round.prompt(seat, spare),
            Self::War(round) => round.prompt(seat),
        }
    }

    pub fn waits_on(&self, seat: Seat) -> bool {
        match self {
            Self::Blackjack(round) => round.to_act().is_some_and(|hand| hand.seat == seat),
            Self::War(round) => round.waits_on(seat),
        }
    }

    pub fn play(
        &mut self,
        seat: Seat,
        action: Move,
        spare: Chips,
        croupier: &mut impl Croupier,
    ) -> Result<(), Forbidden> {
        match self {
            Self::Blackjack(round) => round.play(seat, action, spare, croupier),
            Self::War(round) => round.play(seat, action, croupier),
        }
    }

    /// `seat` has left for good. In blackjack its hands stay in play.
    pub fn abandon(&mut self, seat: Seat, croupier: &mut impl Croupier) {
        match self {
            Self::Blackjack(_) => {}
            Self::War(round) => round.forfeit(seat, croupier),
        }
    }

    /// Whether `seat` has no decisions left to make.
    pub fn is_done_with(&self, seat: Seat) -> bool {
        match self {
            Self::Blackjack(round) => round.is_done_with(seat),
            Self::War(round) => round.is_over(),
        }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Blackjack(round) => round.to_act().is_none(),
            Self::War(round) => round.is_over(),
        }
    }

    /// All that `seat` has put on the table.
    pub fn stake(&self, seat: Seat) -> Chips {
        match self {
            Self::Blackjack(round) => round.stake(seat),
            Self::War(_) => Chips::ZERO,
        }
    }

    pub fn result(&self, seat: Seat) -> RoundResult {
        match self {
            Self::Blackjack(round) => round.result(seat),
            Self::War(round) => round.result(seat),
        }
    }

    pub fn layout(&self) -> Layout {
        match self {
            Self::Blackjack(round) => round.layout(),
            Self::War(round) => round.layout(),
        }
    }

    /// Every card in the round, hidden ones too.
    #[cfg(test)]
    pub fn cards(&self) -> Vec<crate::cards::Card> {
        match self {
            Self::Blackjack(round) => round.cards(),
            Self::War(round) => round.cards(),
        }
    }
}
