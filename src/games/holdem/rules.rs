//! The options of a table, and the blinds that they give each level of a tournament.

use std::fmt;
use std::time::Duration;

use crate::engine::{
    Chips, Economy, Entry, Format, OptionError, OptionValue, Options, Phrases, Seat, Setting,
    Summary,
};

const HIGHEST_BLIND: Chips = Chips::whole(1_000_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Those of the first level, in a tournament.
    pub stakes: Stakes,
    /// Makes a tournament.
    pub levels: Option<LevelLength>,
    /// Whether `HINT` works while another person is dealt in.
    pub hints: bool,
}

/// What is posted before the cards are dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stakes {
    pub small: Chips,
    pub big: Chips,
    pub ante: Chips,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelLength {
    Hands(u32),
    Seconds(u32),
}

impl Rules {
    pub const DEFAULT: Self = Self {
        stakes: Stakes { small: Chips::whole(5), big: Chips::whole(10), ante: Chips::ZERO },
        levels: None,
        hints: false,
    };

    /// By now the big blind is more than any stack.
    pub const LAST_LEVEL: u32 = 51;

    pub fn is_tournament(&self) -> bool {
        self.levels.is_some()
    }

    /// The level, from 1, once so many hands have been dealt in so much time.
    pub fn level(&self, hands: u32, played: Duration) -> u32 {
        let passed = match self.levels {
            None => 0,
            Some(LevelLength::Hands(each)) => u64::from(hands / each),
            Some(LevelLength::Seconds(each)) => played.as_secs() / u64::from(each),
        };
        1 + passed.min((Self::LAST_LEVEL - 1).into()) as u32
    }

    /// The first level's stakes times 1, 2, 3, 5, 8, 12, 20, 30, 50, 80, 120 and so on.
    pub fn stakes_at(&self, level: u32) -> Stakes {
        let times = level
            .checked_sub(2)
            .map_or(1, |step| [2, 3, 5, 8, 12][step as usize % 5] * 10_i64.pow(step / 5));
        let raised = |first: Chips| Chips::from_tenths(first.tenths().saturating_mul(times));
        let Stakes { small, big, ante } = self.stakes;
        Stakes { small: raised(small), big: raised(big), ante: raised(ante) }
    }
}

impl Options for Rules {
    const PRESETS: &[Self] = &[Self::DEFAULT];

    fn name(&self) -> &'static str {
        "holdem"
    }

    fn alias(&self) -> Option<&'static str> {
        Some("poker")
    }

    fn options(&self) -> Vec<(&'static str, OptionValue)> {
        let short = |text: String| text.parse().map_or(OptionValue::Unset, OptionValue::Short);
        let levels = match self.levels {
            None => OptionValue::Unset,
            Some(LevelLength::Hands(hands)) => OptionValue::Number(hands.into()),
            Some(LevelLength::Seconds(time)) if time % 60 == 0 => short(format!("{}m", time / 60)),
            Some(LevelLength::Seconds(time)) => short(format!("{time}s")),
        };
        vec![
            ("blinds", short(format!("{}/{}", self.stakes.small, self.stakes.big))),
            ("ante", OptionValue::Number(self.stakes.ante.tenths() / 10)),
            ("levels", levels),
            ("hints", OptionValue::Flag(self.hints)),
        ]
    }

    fn change(&mut self, settings: &[Setting]) -> Result<(), OptionError> {
        for setting in settings {
            match setting.key.as_str() {
                "blinds" => (self.stakes.small, self.stakes.big) = blinds(setting)?,
                "ante" => self.stakes.ante = Chips::whole(setting.number(0..=1_000_000)?),
                "levels" => self.levels = level_length(setting)?,
                _ => self.hints = setting.yes_or_no()?,
            }
        }
        Ok(())
    }

    fn format(&self) -> Format {
        Format {
            seats: 2..=Seat::MOST,
            players: 2,
            wait: Duration::from_secs(5),
            fewest: 2,
            entry: Entry::Unasked,
            economy: if self.is_tournament() { Economy::Knockout } else { Economy::Ledger },
            least_stake: Chips::whole(1),
            phrases: &Phrases {
                round: "hand",
                middle: "board",
                summary: Summary::Nothing,
                ..Phrases::USUAL
            },
        }
    }
}

fn blinds(setting: &Setting) -> Result<(Chips, Chips), OptionError> {
    let both = setting.value.split_once(['/', '-']);
    both.and_then(|(small, big)| Chips::typed(small).zip(Chips::typed(big)))
        .filter(|&(small, big)| !small.is_zero() && small <= big && big <= HIGHEST_BLIND)
        .ok_or_else(|| {
            setting.refuse(format!(
                "the small blind and the big, from 1 to {HIGHEST_BLIND}, as in blinds=5/10"
            ))
        })
}

fn level_length(setting: &Setting) -> Result<Option<LevelLength>, OptionError> {
    let value = setting.value.to_ascii_lowercase();
    let seconds = humantime::parse_duration(&value).map(|time| time.as_secs());
    match (value.parse(), seconds) {
        _ if ["", "no", "none", "off"].contains(&value.as_str()) => Ok(None),
        (Ok(hands @ 1..=10_000), _) => Ok(Some(LevelLength::Hands(hands))),
        (_, Ok(seconds @ 1..=86_400)) => Ok(Some(LevelLength::Seconds(seconds as u32))),
        _ => Err(setting.refuse(
            "a number of hands, as in levels=12, a time of up to a day, as in levels=10m, or none",
        )),
    }
}

/// `5/10`, or `5/10, ante 1`.
impl fmt::Display for Stakes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.small, self.big)?;
        if self.ante.is_zero() { Ok(()) } else { write!(f, ", ante {}", self.ante) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(options: &str) -> Result<Rules, OptionError> {
        let settings: Vec<_> = options.split(' ').map(|word| word.parse().unwrap()).collect();
        let mut rules = Rules::DEFAULT;
        rules.change(&settings).map(|()| rules)
    }

    #[test]
    fn options_are_shown_in_a_form_that_reads_back() {
        for typed in ["blinds=1k/2k ante=5", "levels=12", "levels=1h hints=yes", "levels=90s"] {
            let first = rules(typed).unwrap();
            let set = first.options().into_iter().filter(|(_, value)| *value != OptionValue::Unset);
            let shown: Vec<_> = set.map(|(key, value)| format!("{key}={value}")).collect();
            assert_eq!(rules(&shown.join(" ")), Ok(first));
        }
        assert_eq!(rules("levels=10M").unwrap().levels, Some(LevelLength::Seconds(600)));
    }

    #[test]
    fn a_refusal_gives_an_example() {
        for typed in ["blinds=10", "blinds=10/5", "blinds=0/0", "blinds=1.5/3", "blinds=1/2000000"]
        {
            assert!(rules(typed).unwrap_err().to_string().contains("blinds=5/10"), "{typed}");
        }
        for typed in ["levels=0", "levels=soon", "levels=2d", "levels=5ms"] {
            assert!(rules(typed).unwrap_err().to_string().contains("levels=10m"), "{typed}");
        }
    }

    #[test]
    fn blinds_and_antes_rise_by_hands_or_by_time() {
        let by_hands = rules("levels=12 ante=1").unwrap();
        let levels = [0, 11, 12, u32::MAX].map(|hands| by_hands.level(hands, Duration::MAX));
        assert_eq!(levels, [1, 1, 2, Rules::LAST_LEVEL]);
        let stakes = [1, 2, 7].map(|level| by_hands.stakes_at(level).to_string());
        assert_eq!(stakes, ["5/10, ante 1", "10/20, ante 2", "100/200, ante 20"]);

        let by_time = rules("levels=10m blinds=1000000/1000000").unwrap();
        assert_eq!([599, 600].map(|time| by_time.level(99, Duration::from_secs(time))), [1, 2]);
        assert!(by_time.stakes_at(Rules::LAST_LEVEL).big > Chips::whole(u32::MAX));
    }
}
