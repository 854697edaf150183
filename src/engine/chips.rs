//! Play money, counted in tenths of a chip. Bets are whole chips, so half a bet, 3:2 and 6:5
//! all come out exact.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The largest amount, in tenths. Any JSON reader holds it exactly, and sums cannot overflow.
const CEILING: i64 = 100_000_000_000_000;

/// An amount that a player holds or stakes. It is never negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chips(i64);

impl Chips {
    pub const ZERO: Self = Self(0);
    /// What everyone starts with, and what a rebuy restores.
    pub const BUY_IN: Self = Self::whole(1000);

    pub const fn whole(chips: u32) -> Self {
        Self(chips as i64 * 10)
    }

    pub fn from_tenths(tenths: i64) -> Self {
        Self(tenths.clamp(0, CEILING))
    }

    /// `25`, `$25`, `1,000` and `1.5k` as people type them, and `25.0` as many programs print it.
    pub fn typed(word: &str) -> Option<Self> {
        let word = word.trim_matches(['$', '£', '€']);
        let (word, zeros) = word.strip_suffix('k').map_or((word, 0), |thousands| (thousands, 3));
        let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
        let fraction = fraction.trim_end_matches('0');
        // Elsewhere than between thousands, a comma may be a decimal point.
        let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
        let is_whole = !whole.is_empty() && is_grouped && fraction.len() <= zeros;
        is_whole
            .then(|| format!("{}{fraction:0<zeros$}", whole.replace(',', "")).parse().ok())?
            .map(Self::whole)
    }

    pub fn tenths(self) -> i64 {
        self.0
    }

    /// This amount at odds of `to` to `against`.
    pub fn at_odds(self, to: u8, against: u8) -> Self {
        Self::from_tenths(self.0 * i64::from(to) / i64::from(against))
    }

    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    pub fn half(self) -> Self {
        self.at_odds(1, 2)
    }

    pub fn whole_part(self) -> Self {
        Self(self.0 / 10 * 10)
    }

    pub fn saturating_sub(self, other: Self) -> Self {
        Self::from_tenths(self.0 - other.0)
    }

    pub fn won(self) -> Net {
        Net(self.0)
    }

    pub fn lost(self) -> Net {
        Net(-self.0)
    }

    pub fn after(self, net: Net) -> Self {
        Self::from_tenths(self.0 + net.0)
    }
}

/// Chips won, or lost if negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Net(i64);

impl Net {
    pub const ZERO: Self = Self(0);

    pub fn from_tenths(tenths: i64) -> Self {
        Self(tenths.clamp(-CEILING, CEILING))
    }

    pub fn tenths(self) -> i64 {
        self.0
    }

    /// The amount without its sign.
    pub fn size(self) -> Chips {
        Chips(self.0.abs())
    }
}

macro_rules! amounts {
    ($($name:ident),*) => {$(
        impl Add for $name {
            type Output = Self;

            fn add(self, other: Self) -> Self {
                Self::from_tenths(self.0 + other.0)
            }
        }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl Sum for $name {
            fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
                amounts.fold(Self::ZERO, Add::add)
            }
        }

        /// `7.5` or `10`. With `{:+}`, a gain gets its sign too.
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                // Fifteen digits at most, so the shortest form of this float is the exact amount.
                match self.0 {
                    0 => f.write_str("0"),
                    tenths => (tenths as f64 / 10.0).fmt(f),
                }
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self.0 % 10 {
                    0 => serializer.serialize_i64(self.0 / 10),
                    _ => serializer.serialize_f64(self.0 as f64 / 10.0),
                }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Ok(Self::from_tenths((f64::deserialize(deserializer)? * 10.0).round() as i64))
            }
        }
    )*};
}

amounts!(Chips, Net);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_bets_pay_exactly() {
        assert_eq!(Chips::whole(5).at_odds(3, 2).to_string(), "7.5");
        assert_eq!(Chips::whole(11).at_odds(6, 5).to_string(), "13.2");
        assert_eq!(Chips::whole(1).half().lost().to_string(), "-0.5");
        assert_eq!(format!("{:+}", Chips::whole(10).won()), "+10");
    }

    #[test]
    fn chips_neither_overflow_nor_go_negative() {
        let most = Chips::from_tenths(i64::MAX);
        assert_eq!(most + most, most);
        assert_eq!(most.at_odds(255, 1).after(most.won()), most);
        assert_eq!(Chips::whole(5).after(most.lost()), Chips::ZERO);
    }

    #[test]
    fn json_has_plain_exact_numbers() {
        let amounts = [10_000, 75, 3, CEILING - 1].map(Chips::from_tenths);
        assert_eq!(serde_json::to_string(&amounts).unwrap(), "[1000,7.5,0.3,9999999999999.9]");
    }
}
