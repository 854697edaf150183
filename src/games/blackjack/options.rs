//! The rules as `key=value` options.

use super::rules::{Reshuffle, Rules, Surrender, quarter_of};
use crate::engine::{
    Chips, Economy, Entry, Format, OptionError, OptionValue, Options, Phrases, Setting,
};

impl Options for Rules {
    const PRESETS: &[Self] = &[Self::CLASSIC, Self::SIMPLE, Self::CASINO];

    fn name(&self) -> &'static str {
        self.variant.word()
    }

    fn format(&self) -> Format {
        match self.is_casino() {
            true => Format {
                entry: Entry::Staked,
                economy: Economy::House,
                least_stake: self.min,
                phrases: &Phrases { ready: "BET and an amount", ..Phrases::USUAL },
                ..Format::PLAIN
            },
            false => Format::PLAIN,
        }
    }

    fn change(&mut self, settings: &[Setting]) -> Result<(), OptionError> {
        // The size of the shoe comes first, because `reshuffle` depends on it.
        for setting in settings.iter().filter(|setting| setting.key == "decks") {
            let decks = setting.number(1..=Self::MOST_DECKS)?;
            if self.is_casino() && self.reshuffle == quarter_of(self.decks) {
                self.reshuffle = quarter_of(decks);
            }
            self.decks = decks;
        }
        for setting in settings {
            match setting.key.as_str() {
                "reshuffle" => self.reshuffle = parse_reshuffle(setting, self.decks)?,
                "aces" => self.aces = setting.keyword()?,
                "ties" => self.ties = setting.keyword()?,
                "naturals" => self.naturals = setting.yes_or_no()?,
                "soft17" => self.soft17 = setting.keyword()?,
                "double" => self.double = setting.keyword()?,
                "das" => self.das = setting.yes_or_no()?,
                "hands" => self.hands = setting.number(1..=4)?,
                "resplit-aces" => self.resplit_aces = setting.yes_or_no()?,
                "hit-split-aces" => self.hit_split_aces = setting.yes_or_no()?,
                "hole" => self.hole = setting.keyword()?,
                "surrender" => self.surrender = setting.keyword()?,
                "charlie" => self.charlie = parse_charlie(setting)?,
                "drill" if setting.value.eq_ignore_ascii_case("none") => self.drill = None,
                "drill" => self.drill = Some(setting.keyword()?),
                "pays" => self.pays = setting.keyword()?,
                // Above the buy-in, nobody could ever place a first bet.
                "min" => self.min = Chips::whole(setting.number(1..=1000)?),
                "max" => self.max = Chips::whole(setting.number(1..=1_000_000_000)?),
                _ => {}
            }
        }
        if self.drill.is_some() {
            self.reshuffle = Reshuffle::Always;
        }
        if self.min > self.max {
            return Err(OptionError::Conflict("min cannot be more than max"));
        }
        Ok(())
    }

    fn options(&self) -> Vec<(&'static str, OptionValue)> {
        use OptionValue::{Flag, Number, Unset, Word};
        let reshuffle = match self.reshuffle {
            Reshuffle::Below(cards) => Number(cards.into()),
            Reshuffle::Always => Word("always"),
        };
        let surrender = match self.surrender {
            Surrender::Early => Word(self.surrender.word()),
            other => Flag(other == Surrender::Late),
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
                ("hit-split-aces", Flag(self.hit_split_aces)),
                ("hole", Word(self.hole.word())),
                ("surrender", surrender),
                ("charlie", OptionValue::limit(self.charlie.map(u32::from))),
                ("pays", Word(self.pays.word())),
                ("min", Number(self.min.tenths() / 10)),
                ("max", Number(self.max.tenths() / 10)),
            ]);
        } else {
            options.extend([("aces", Word(self.aces.word())), ("naturals", Flag(self.naturals))]);
        }
        options.push(("drill", self.drill.map_or(Unset, |drill| Word(drill.word()))));
        options
    }
}

fn parse_reshuffle(setting: &Setting, decks: u8) -> Result<Reshuffle, OptionError> {
    if setting.value.eq_ignore_ascii_case("always") {
        return Ok(Reshuffle::Always);
    }
    let cards = u16::from(decks) * 52;
    let below = setting.number(0..=cards).map(Reshuffle::Below);
    below.map_err(|_| setting.refuse(format!("always, or a number of cards from 0 to {cards}")))
}

fn parse_charlie(setting: &Setting) -> Result<Option<u8>, OptionError> {
    match setting.value.to_ascii_lowercase().as_str() {
        "none" | "no" => Ok(None),
        _ => setting.number(5..=7).map(Some).map_err(|_| setting.refuse("one of: 5, 6, 7, none")),
    }
}
