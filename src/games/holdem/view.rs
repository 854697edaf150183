//! A hand as one viewer may see it. Fields marked `skip` are for text and pictures alone.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::events::Opened;
use super::hand::Hand;
use super::ranking;
use super::rotation::Schedule;
use super::rules::Stakes;
use super::seal::{Salt, Seal};
use super::street::Street;
use crate::cards::Card;
use crate::engine::{Chips, Name, Outcome, Seat};

/// What lies in the middle of the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Middle {
    /// `None` between hands.
    pub street: Option<Street>,
    pub board: Vec<Card>,
    /// With this street's bets.
    pub pot: Chips,
    pub button: Option<Seat>,
    pub blinds: [Chips; 2],
    pub ante: Chips,
    #[serde(flatten)]
    pub schedule: Option<Schedule>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<Proof>,
    /// The viewer's name and cards, if they were dealt in.
    #[serde(skip)]
    pub own: Option<(Name, [Card; 2])>,
}

/// What someone who missed the deal needs, to check the cards that they see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    #[serde(flatten)]
    pub seal: Arc<Seal>,
    /// The seats in the order of the deal.
    pub order: Vec<Seat>,
    /// Those of the board.
    pub salts: Vec<Salt>,
}

/// What lies in front of one seat.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// On this street.
    pub bet: Chips,
    /// In the whole hand.
    pub paid: Chips,
    pub folded: bool,
    pub allin: bool,
    #[serde(flatten)]
    pub opened: Option<Opened>,
    /// `None` if it was not dealt in.
    #[serde(skip)]
    pub caption: Option<Caption>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// What the cards are called, if the viewer may see them.
    pub holding: String,
    pub outcome: Option<Outcome>,
    pub has_button: bool,
}

impl Middle {
    /// Between hands. The proof of the `last` is for any card that is yet to be shown.
    pub fn bare(stakes: Stakes, button: Option<Seat>, last: Option<&Hand>) -> Self {
        Self {
            street: None,
            board: Vec::new(),
            pot: Chips::ZERO,
            button,
            blinds: [stakes.small, stakes.big],
            ante: stakes.ante,
            schedule: None,
            proof: last.and_then(|hand| Proof::of(hand, Vec::new())),
            own: None,
        }
    }

    /// For the player who was dealt the seat `viewer`.
    pub fn of(hand: &Hand, viewer: Option<Seat>) -> Self {
        let board = hand.deck.open(hand.layout().board(0..hand.street.board_size()));
        let player = viewer.and_then(|seat| hand.opening.place(seat));
        Self {
            street: Some(hand.street),
            board: board.cards,
            pot: hand.betting.pot(),
            proof: Proof::of(hand, board.salts),
            own: player.map(|player| (hand.opening.order[player].name.clone(), hand.hole(player))),
            ..Self::bare(hand.opening.stakes(), Some(hand.opening.button), None)
        }
    }

    pub fn stakes(&self) -> Stakes {
        Stakes { small: self.blinds[0], big: self.blinds[1], ante: self.ante }
    }
}

impl Proof {
    fn of(hand: &Hand, salts: Vec<Salt>) -> Option<Self> {
        let order = hand.opening.order.iter().map(|who| who.seat).collect();
        Some(Self { seal: Arc::clone(hand.deck.seal()?), order, salts })
    }
}

impl Place {
    /// `None` if the seat was not dealt in. `is_own` is for the player who was dealt its cards.
    pub fn of(hand: &Hand, seat: Seat, is_own: bool) -> Option<Self> {
        let player = hand.opening.place(seat)?;
        let stack = hand.betting.players[player];
        let opened = (is_own || hand.is_shown[player]).then(|| hand.open_hole(player));
        let holding = opened.as_ref().map(|opened| ranking::name(&opened.cards, hand.board()));
        Some(Self {
            bet: stack.bet,
            paid: stack.paid,
            folded: stack.has_folded,
            allin: stack.behind.is_zero() && !hand.is_over(),
            opened,
            caption: Some(Caption {
                holding: holding.unwrap_or_default(),
                outcome: hand.is_over().then(|| hand.result(player).0),
                has_button: seat == hand.opening.button,
            }),
        })
    }
}
