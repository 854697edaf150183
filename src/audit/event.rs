//! The parts of the JSON protocol that bear on the cards. Nothing in them is trusted.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use crate::cards::{Card, Commitment, Cut, Seed};
use crate::game::{Move, Reason};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Hello,
    Key {
        player: String,
        registered: bool,
    },
    Resume {
        player: String,
    },
    Leave,
    Left {
        player: String,
    },
    Notice {
        code: String,
    },
    Joined(Box<Room>),
    Table(Box<View>),
    Cut {
        word: Cut,
        next: Commitment,
    },
    Shuffle(Box<Shuffle>),
    Reveal(Box<Reveal>),
    Round(Opening),
    Card {
        player: String,
        hand: Option<u8>,
        card: Card,
        /// It was drawn earlier, face down, and is now turned.
        #[serde(default)]
        hole: bool,
    },
    Hole,
    Turn {
        player: String,
        #[serde(default)]
        cards: Vec<Card>,
        dealer: Option<Card>,
    },
    Move {
        player: String,
        #[serde(rename = "move")]
        action: Move,
        #[serde(default)]
        hands: Vec<Vec<Card>>,
    },
    Battle(Box<Battle>),
    Result {
        reason: Reason,
    },
    RoundEnd,
    #[serde(other)]
    Other,
}

/// What `joined` and `table` both say.
#[derive(Deserialize)]
pub struct Room {
    #[serde(rename = "room")]
    pub name: String,
    pub commitment: Option<Commitment>,
    pub next: Commitment,
    pub rules: Value,
}

#[derive(Deserialize)]
pub struct View {
    #[serde(flatten)]
    pub room: Room,
    pub playing: bool,
    pub cards_left: Option<usize>,
    pub battles: Option<usize>,
    seats: Vec<SeatView>,
    dealer: Option<HandView>,
}

#[derive(Deserialize)]
struct SeatView {
    hands: Vec<HandView>,
}

#[derive(Deserialize)]
struct HandView {
    cards: Vec<Card>,
    #[serde(default)]
    hole: bool,
}

impl View {
    pub fn face_up(&self) -> Vec<Card> {
        let hands = self.seats.iter().flat_map(|seat| &seat.hands).chain(&self.dealer);
        hands.flat_map(|hand| &hand.cards).copied().collect()
    }

    /// How many cards the round had drawn before its hole card, if that lies face down: the up
    /// card, and two for each player.
    pub fn before_hole(&self) -> Option<usize> {
        let players = self.seats.iter().filter(|seat| !seat.hands.is_empty()).count();
        self.dealer.as_ref().filter(|dealer| dealer.hole).map(|_| 1 + 2 * players)
    }
}

#[derive(Clone, Deserialize)]
pub struct Shuffle {
    pub cards: usize,
    pub commitment: Commitment,
    pub cuts: Vec<Cut>,
    pub next: Commitment,
    #[serde(default, rename = "discards")]
    pub is_refill: bool,
}

#[derive(Deserialize)]
pub struct Reveal {
    pub commitment: Commitment,
    pub seed: Seed,
    pub cuts: Vec<Cut>,
    pub decks: u8,
    #[serde(rename = "cards")]
    pub refill: Option<Vec<Card>>,
}

#[derive(Deserialize)]
pub struct Opening {
    /// In seat order.
    pub players: Vec<String>,
    /// How many cards the shoe had dealt before this round.
    pub offset: usize,
}

#[derive(PartialEq, Deserialize)]
pub struct Battle {
    pub cards: BTreeMap<String, Vec<Card>>,
    pub winner: Option<String>,
    pub piles: BTreeMap<String, u8>,
    pub wars: u8,
    pub pot: u8,
}
