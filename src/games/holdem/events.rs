//! Hold'em on the wire. protocol.md describes each field.

use serde::{Deserialize, Serialize};

use super::equity::Hint;
use super::ranking::Best;
use super::rules::Stakes;
use super::seal::Salt;
use super::street::Street;
use crate::cards::Card;
use crate::engine::{Chips, Moved, Name, Seat, Settled, Who, keywords};

/// All that a hand starts from, but its cards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub button: Seat,
    pub blinds: [Chips; 2],
    pub ante: Chips,
    /// In seat order, before anything is posted.
    #[serde(with = "tuple_vec_map")]
    pub stacks: Vec<(Name, Chips)>,
    /// The order of the deal, from the button's left.
    pub order: Vec<Who>,
    /// `None` if it is dead.
    pub small_blind: Option<Seat>,
    pub big_blind: Seat,
    /// The seats that post a big blind which they missed.
    pub owing: Vec<Seat>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u32>,
}

impl Opening {
    pub fn stakes(&self) -> Stakes {
        Stakes { small: self.blinds[0], big: self.blinds[1], ante: self.ante }
    }

    pub fn stack(&self, who: &Who) -> Chips {
        // A player who can never come back to a tournament may have a namesake in it.
        let before =
            self.order.iter().filter(|other| other.name == who.name && other.seat < who.seat);
        let mut named = self.stacks.iter().filter(|(name, _)| *name == who.name);
        named.nth(before.count()).map_or(Chips::ZERO, |&(_, chips)| chips)
    }

    /// Where `seat` comes in the order of the deal.
    pub fn place(&self, seat: Seat) -> Option<usize> {
        self.order.iter().position(|who| who.seat == seat)
    }

    pub fn rename(&mut self, who: &Who) {
        let Some(place) = self.place(who.seat) else { return };
        let seats_before = self.order.iter().filter(|other| other.seat < who.seat).count();
        self.stacks[seats_before].0.clone_from(&who.name);
        self.order[place].name.clone_from(&who.name);
    }

    /// The blind that `seat` has to post, if any.
    pub fn blind(&self, seat: Seat) -> Option<(PostKind, Chips)> {
        if seat == self.big_blind || self.owing.contains(&seat) {
            return Some((PostKind::Big, self.blinds[1]));
        }
        (self.small_blind == Some(seat)).then_some((PostKind::Small, self.blinds[0]))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Post {
        #[serde(flatten)]
        who: Who,
        kind: PostKind,
        amount: Chips,
    },
    Dealt {
        #[serde(flatten)]
        who: Who,
        #[serde(flatten)]
        opened: Opened,
    },
    Move {
        #[serde(flatten)]
        moved: Moved,
        /// Their total for the street.
        amount: Chips,
        chips: Chips,
        allin: bool,
        /// A raise that is the street's first bet.
        #[serde(skip)]
        opens: bool,
    },
    Board {
        street: Street,
        #[serde(flatten)]
        opened: Opened,
    },
    Returned {
        #[serde(flatten)]
        who: Who,
        amount: Chips,
    },
    Show {
        #[serde(flatten)]
        who: Who,
        #[serde(flatten)]
        opened: Opened,
        #[serde(flatten)]
        best: Option<Best>,
    },
    Muck(Who),
    /// Each shown hand's share of the boards that may yet come, from 0 to 1.
    Chances {
        #[serde(with = "tuple_vec_map")]
        equity: Vec<(Name, f64)>,
    },
    Pot {
        amount: Chips,
        #[serde(with = "tuple_vec_map")]
        winners: Vec<(Name, Chips)>,
        /// The hand that took it, at a showdown.
        #[serde(flatten)]
        best: Option<Best>,
        /// Which pot it is, from 0, and of how many.
        #[serde(skip)]
        number: (usize, usize),
    },
    Result {
        #[serde(flatten)]
        settled: Settled,
        chips: Chips,
    },
    Hint(Hint),
    /// What `round` has besides its own fields.
    #[serde(untagged)]
    Opening(Box<Opening>),
}

impl Event {
    pub fn names(&mut self) -> Vec<&mut Name> {
        match self {
            Self::Post { who, .. }
            | Self::Dealt { who, .. }
            | Self::Returned { who, .. }
            | Self::Show { who, .. }
            | Self::Muck(who) => vec![&mut who.name],
            Self::Move { moved, .. } => vec![&mut moved.hand.who.name],
            Self::Result { settled, .. } => vec![&mut settled.hand.who.name],
            Self::Pot { winners, .. } => winners.iter_mut().map(|(name, _)| name).collect(),
            Self::Chances { equity } => equity.iter_mut().map(|(name, _)| name).collect(),
            Self::Opening(opening) => {
                let stacked = opening.stacks.iter_mut().map(|(name, _)| name);
                stacked.chain(opening.order.iter_mut().map(|who| &mut who.name)).collect()
            }
            Self::Board { .. } | Self::Hint(_) => Vec::new(),
        }
    }
}

/// Cards, each with the salt that proves it, where there is a proof.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Opened {
    pub cards: Vec<Card>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub salts: Vec<Salt>,
}

keywords! {
    pub enum PostKind {
        Ante = "ante",
        Small = "small",
        Big = "big",
    }
}

keywords! {
    pub enum Reason {
        Showdown = "showdown",
        Fold = "fold",
        /// Everyone else folded.
        Uncontested = "uncontested",
    }
}
