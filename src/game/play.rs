//! What happens in a round, as everyone at the table may see it.

use super::blackjack::Hand;
use super::war::Battle;
use super::{Chips, Move, Net, Seat, keywords};
use crate::cards::Card;

/// What a round needs from its surroundings: cards, and someone to tell.
pub trait Croupier {
    /// The next card. `face_down` is set while a card is hidden, and for that card itself.
    fn draw(&mut self, face_down: bool) -> Card;

    fn shuffle(&mut self, cards: &mut [Card]);

    /// The play is made on demand, so that a croupier who tells nobody pays nothing for it.
    fn announce(&mut self, play: impl FnOnce() -> Play);
}

/// One of a player's hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub seat: Seat,
    /// Counted from 1.
    pub hand: u8,
    /// How many hands the player has.
    pub of: u8,
}

impl Spot {
    pub fn only(seat: Seat) -> Self {
        Self { seat, hand: 1, of: 1 }
    }
}

/// A public step of a round. No variant has room for a card that is still face down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Play {
    /// A player's hand got its last card.
    Card {
        spot: Spot,
        hand: Hand,
    },
    /// The dealer's hand got its last card, which may be the hole card being turned.
    DealerCard {
        hand: Hand,
        was_hole: bool,
    },
    HoleDealt,
    Peeked {
        blackjack: bool,
    },
    /// `bet` is the hand's bet after the move. A split also lists the player's `hands`.
    Moved {
        spot: Spot,
        action: Move,
        bet: Chips,
        hands: Vec<Hand>,
    },
    Insurance {
        seat: Seat,
        amount: Chips,
        net: Net,
    },
    Battle(Box<Battle>),
    /// `totals` are the hand's and the dealer's, in games that have them.
    Settled {
        spot: Spot,
        settlement: Settlement,
        totals: Option<(u8, u8)>,
    },
}

/// How one hand ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settlement {
    pub outcome: Outcome,
    pub reason: Reason,
    pub net: Net,
}

keywords! {
    pub enum Outcome {
        Win = "win",
        Lose = "lose",
        Push = "push",
    }
}

keywords! {
    pub enum Reason {
        Blackjack = "blackjack",
        DealerBlackjack = "dealer_blackjack",
        Bust = "bust",
        DealerBust = "dealer_bust",
        Higher = "higher",
        Lower = "lower",
        Tie = "tie",
        Surrender = "surrender",
        /// One side of a War holds every card.
        AllCards = "all_cards",
        /// A side could not put down four cards for a war.
        ShortOfCards = "short_of_cards",
        Forfeit = "forfeit",
    }
}
