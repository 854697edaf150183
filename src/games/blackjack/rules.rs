use super::Total;
use crate::engine::{Chips, OptionError, OptionValue, Outcome, Setting, keywords};

keywords! {
    pub enum Variant {
        Classic = "classic",
        Simple = "simple",
        Casino = "casino",
    }
}

keywords! {
    pub enum Aces {
        /// 1 or 11, whichever is better.
        Soft = "soft",
        Eleven = "11",
        One = "1",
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
    pub surrender: bool,
    pub pays: Pays,
    pub min: Chips,
    pub max: Chips,
}

impl Rules {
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
        surrender: false,
        pays: Pays::Even,
        min: Chips::ZERO,
        max: Chips::ZERO,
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
        surrender: true,
        pays: Pays::ThreeToTwo,
        min: Chips::whole(10),
        max: Chips::whole(500),
        ..Self::CLASSIC
    };

    /// Whether there are chips, a hole card, insurance and a peek.
    pub fn is_casino(&self) -> bool {
        self.variant == Variant::Casino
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

    /// Applies settings whose keys are among [`Self::list_options`].
    pub(super) fn change_options(&mut self, settings: &[Setting]) -> Result<(), OptionError> {
        // The size of the shoe comes first, because `reshuffle` depends on it.
        for setting in settings.iter().filter(|setting| setting.key == "decks") {
            let decks = setting.number(1..=8)?;
            if self.is_casino() && self.reshuffle == quarter_of(self.decks) {
                self.reshuffle = quarter_of(decks);
            }
            self.decks = decks;
        }
        for setting in settings {
            match setting.key.as_str() {
                "reshuffle" => self.reshuffle = self.parse_reshuffle(setting)?,
                "aces" => self.aces = setting.keyword()?,
                "ties" => self.ties = setting.keyword()?,
                "naturals" => self.naturals = setting.yes_or_no()?,
                "soft17" => self.soft17 = setting.keyword()?,
                "double" => self.double = setting.keyword()?,
                "das" => self.das = setting.yes_or_no()?,
                "hands" => self.hands = setting.number(1..=4)?,
                "resplit-aces" => self.resplit_aces = setting.yes_or_no()?,
                "surrender" => self.surrender = setting.yes_or_no()?,
                "pays" => self.pays = setting.keyword()?,
                // Above the buy-in, nobody could ever place a first bet.
                "min" => self.min = Chips::whole(setting.number(1..=1000)?),
                "max" => self.max = Chips::whole(setting.number(1..=1_000_000_000)?),
                _ => {}
            }
        }
        if self.min > self.max {
            return Err(OptionError::Conflict("min cannot be more than max"));
        }
        Ok(())
    }

    fn parse_reshuffle(&self, setting: &Setting) -> Result<Reshuffle, OptionError> {
        if setting.value.eq_ignore_ascii_case("always") {
            return Ok(Reshuffle::Always);
        }
        let cards = u16::from(self.decks) * 52;
        let below = setting.number(0..=cards).map(Reshuffle::Below);
        below.map_err(|_| setting.refuse(format!("always, or a number of cards from 0 to {cards}")))
    }

    pub(super) fn list_options(&self) -> Vec<(&'static str, OptionValue)> {
        use OptionValue::{Flag, Number, Word};
        let reshuffle = match self.reshuffle {
            Reshuffle::Below(cards) => Number(cards.into()),
            Reshuffle::Always => Word("always"),
        };
        let mut options = vec![
            ("decks", Number(self.decks.into())),
            ("reshuffle", reshuffle),
            ("ties", Word(self.ties.word())),
            ("soft17", Word(self.soft17.word())),
        ];
        if self.is_casino() {
            options.extend([
                ("double", Word(self.double.word())),
                ("das", Flag(self.das)),
                ("hands", Number(self.hands.into())),
                ("resplit-aces", Flag(self.resplit_aces)),
                ("surrender", Flag(self.surrender)),
                ("pays", Word(self.pays.word())),
                ("min", Number(self.min.tenths() / 10)),
                ("max", Number(self.max.tenths() / 10)),
            ]);
        } else {
            options.extend([("aces", Word(self.aces.word())), ("naturals", Flag(self.naturals))]);
        }
        options
    }
}

const fn quarter_of(decks: u8) -> Reshuffle {
    Reshuffle::Below(decks as u16 * 13)
}
