//! The size of a bet, as people write it.

use std::ops::RangeInclusive;

use crate::engine::Chips;

/// Words around an amount that add nothing to it, as in `half of my chips`.
const FILLERS: [&str; 10] =
    ["chip", "chips", "dollars", "bucks", "a", "in", "it", "my", "of", "the"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    Exactly(Chips),
    Least,
    Half,
    Most,
    /// Not a whole number of chips. It is left for the table to refuse, which can name its limits.
    Unreadable,
}

impl Stake {
    pub(super) fn is_filler(word: &str) -> bool {
        FILLERS.iter().any(|filler| filler.eq_ignore_ascii_case(word))
    }

    pub(super) fn read(word: &str) -> Self {
        let exactly = |chips| Self::Exactly(Chips::whole(chips));
        match word.trim_end_matches('!').to_ascii_lowercase().as_str() {
            "all" | "allin" | "all-in" | "everything" | "max" | "maximum" => Self::Most,
            "half" => Self::Half,
            "min" | "minimum" => Self::Least,
            "five" => exactly(5),
            "ten" => exactly(10),
            "twenty" => exactly(20),
            "fifty" => exactly(50),
            "hundred" => exactly(100),
            word => whole_number(word).map_or(Self::Unreadable, exactly),
        }
    }

    /// The bet of a player who has `spare` chips. A share of them is brought within the limits.
    pub fn amount(self, spare: Chips, limits: &RangeInclusive<Chips>) -> Option<Chips> {
        let share = match self {
            Self::Exactly(amount) => return limits.contains(&amount).then_some(amount),
            Self::Unreadable => return None,
            Self::Least => Chips::ZERO,
            Self::Half => spare.half(),
            Self::Most => spare,
        };
        Some(share.whole_part().min(*limits.end()).max(*limits.start()))
    }
}

/// `25`, `$25`, `1,000` and `1.5k` as people type them, and `25.0` as many programs print it.
fn whole_number(word: &str) -> Option<u32> {
    let word = word.trim_matches(['$', '£', '€']);
    let (word, zeros) = word.strip_suffix('k').map_or((word, 0), |thousands| (thousands, 3));
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let fraction = fraction.trim_end_matches('0');
    // Elsewhere than between thousands, a comma may be a decimal point.
    let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
    let is_whole = !whole.is_empty() && is_grouped && fraction.len() <= zeros;
    is_whole.then(|| format!("{}{fraction:0<zeros$}", whole.replace(',', "")).parse().ok())?
}
