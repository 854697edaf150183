use super::{Aces, Hand, Total};
use crate::engine::{Chips, Outcome, keywords};

keywords! {
    pub enum Variant {
        Classic = "classic",
        Simple = "simple",
        Casino = "casino",
    }
}

keywords! {
    /// Who wins on equal totals.
    pub enum Ties {
        Push = "push",
        Player = "player",
        Dealer = "dealer",
    }
}

impl Ties {
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Push => Outcome::Push,
            Self::Player => Outcome::Win,
            Self::Dealer => Outcome::Lose,
        }
    }
}

keywords! {
    /// What the dealer does on a soft 17.
    pub enum Soft17 {
        Stand = "stand",
        Hit = "hit",
    }
}

keywords! {
    /// Which two-card hands may double.
    pub enum Double {
        Any = "any",
        NineToEleven = "9-11",
        TenOrEleven = "10-11",
        No = "no",
    }
}

impl Double {
    /// No two cards make a soft total under 12, so the ranges hold hard totals only.
    pub fn allows(self, total: Total) -> bool {
        let totals = match self {
            Self::Any => 0..u8::MAX,
            Self::NineToEleven => 9..12,
            Self::TenOrEleven => 10..12,
            Self::No => 0..0,
        };
        totals.contains(&total.points)
    }
}

keywords! {
    /// What a blackjack pays.
    pub enum Pays {
        ThreeToTwo = "3:2",
        SixToFive = "6:5",
        Even = "1:1",
    }
}

impl Pays {
    pub fn on(self, bet: Chips) -> Chips {
        match self {
            Self::ThreeToTwo => bet.at_odds(3, 2),
            Self::SixToFive => bet.at_odds(6, 5),
            Self::Even => bet,
        }
    }
}

keywords! {
    /// When the dealer's second card is dealt.
    pub enum Hole {
        /// At once and face down, to be peeked at behind an ace or a ten.
        Peek = "peek",
        /// After everyone has played.
        None = "none",
    }
}

keywords! {
    pub enum Surrender {
        /// It saves nothing from a dealer's blackjack.
        Late = "yes",
        No = "no",
        Early = "early",
    }
}

keywords! {
    /// Which hands a table for practice deals.
    pub enum Drill {
        All = "all",
        Hard = "hard",
        Soft = "soft",
        Pairs = "pairs",
        Mistakes = "mistakes",
    }
}

/// When a round starts from a new shoe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reshuffle {
    Below(u16),
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub variant: Variant,
    pub decks: u8,
    pub reshuffle: Reshuffle,
    pub aces: Aces,
    pub ties: Ties,
    /// Whether 21 on the first two cards is a blackjack.
    pub naturals: bool,
    pub soft17: Soft17,
    pub double: Double,
    /// Whether a split hand may double.
    pub das: bool,
    /// The most hands that splitting may make.
    pub hands: u8,
    pub resplit_aces: bool,
    pub hit_split_aces: bool,
    pub hole: Hole,
    pub surrender: Surrender,
    /// An unsplit hand of so many cards wins.
    pub charlie: Option<u8>,
    pub pays: Pays,
    pub min: Chips,
    pub max: Chips,
    pub drill: Option<Drill>,
}

impl Rules {
    pub const MOST_DECKS: u8 = 8;

    pub const CLASSIC: Self = Self {
        variant: Variant::Classic,
        decks: 1,
        reshuffle: Reshuffle::Below(20),
        aces: Aces::Soft,
        ties: Ties::Push,
        naturals: true,
        soft17: Soft17::Stand,
        double: Double::No,
        das: false,
        hands: 1,
        resplit_aces: false,
        hit_split_aces: false,
        hole: Hole::None,
        surrender: Surrender::No,
        charlie: None,
        pays: Pays::Even,
        min: Chips::ZERO,
        max: Chips::ZERO,
        drill: None,
    };

    pub const SIMPLE: Self = Self {
        variant: Variant::Simple,
        reshuffle: Reshuffle::Below(15),
        aces: Aces::Eleven,
        ties: Ties::Player,
        naturals: false,
        ..Self::CLASSIC
    };

    pub const CASINO: Self = Self {
        variant: Variant::Casino,
        decks: 6,
        reshuffle: quarter_of(6),
        double: Double::Any,
        das: true,
        hands: 4,
        hole: Hole::Peek,
        surrender: Surrender::Late,
        pays: Pays::ThreeToTwo,
        min: Chips::whole(10),
        max: Chips::whole(500),
        ..Self::CLASSIC
    };

    /// Whether there are chips and insurance.
    pub fn is_casino(&self) -> bool {
        self.variant == Variant::Casino
    }

    pub fn peeks(&self) -> bool {
        self.hole == Hole::Peek
    }

    pub fn surrenders_before_peek(&self) -> bool {
        self.peeks() && self.surrender == Surrender::Early
    }

    /// For the dealer's hand, or one that was not split.
    pub fn is_blackjack(&self, hand: &Hand) -> bool {
        self.naturals && hand.is_two_card_21()
    }

    pub fn is_charlie(&self, cards: u8) -> bool {
        self.charlie.is_some_and(|enough| cards >= enough)
    }

    pub fn dealer_hits(&self, total: Total) -> bool {
        total.points < 17 || (total.points == 17 && total.soft && self.soft17 == Soft17::Hit)
    }

    /// A round starts from a new shoe if fewer cards than this remain.
    pub fn least_cards(&self) -> usize {
        match self.reshuffle {
            Reshuffle::Below(cards) => cards.into(),
            Reshuffle::Always => usize::MAX,
        }
    }
}

pub(super) const fn quarter_of(decks: u8) -> Reshuffle {
    Reshuffle::Below(decks as u16 * 13)
}
