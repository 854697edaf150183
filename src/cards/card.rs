use std::fmt;
use std::str::FromStr;

use derive_more::Display;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A card's rank, from ace to king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    Ace = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
}

impl Rank {
    /// Every rank, in the order of a new deck.
    pub const ALL: [Self; 13] = {
        use Rank::*;
        [Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King]
    };

    pub(crate) fn letter(self) -> char {
        char::from(b"A23456789TJQK"[self as usize - 1])
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self as u8 {
            number @ 2..=10 => write!(f, "{number}"),
            _ => fmt::Debug::fmt(self, f),
        }
    }
}

/// A card's suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
pub enum Suit {
    Hearts,
    Clubs,
    Diamonds,
    Spades,
}

impl Suit {
    /// Every suit, in the order of a new deck.
    pub const ALL: [Self; 4] = [Self::Hearts, Self::Clubs, Self::Diamonds, Self::Spades];

    pub(crate) fn letter(self) -> char {
        char::from(b"HCDS"[self as usize])
    }
}

/// A playing card. Cards sort as in a new deck: by suit, then by rank.
///
/// ```
/// use cardroom::{Card, Rank, Suit};
///
/// let card = Card::new(Rank::Ace, Suit::Hearts);
/// assert_eq!(card.to_string(), "Ace of Hearts");
/// assert_eq!("AH".parse(), Ok(card));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("{} of {}", self.rank(), self.suit())]
pub struct Card(
    /// The suit in the high four bits, and the rank in the low. One byte halves shoes and hands.
    u8,
);

impl Card {
    pub const fn new(rank: Rank, suit: Suit) -> Self {
        Self((suit as u8) << 4 | rank as u8)
    }

    pub const fn rank(self) -> Rank {
        Rank::ALL[self.number() as usize - 1]
    }

    pub const fn suit(self) -> Suit {
        Suit::ALL[self.0 as usize >> 4]
    }

    /// The rank, from 1 for an ace to 13 for a king.
    pub(crate) const fn number(self) -> u8 {
        self.0 & 0xf
    }

    /// The blackjack value, with an ace as 1.
    pub(crate) fn points(self) -> u8 {
        self.number().min(10)
    }

    pub(crate) fn is_ace(self) -> bool {
        self.number() == Rank::Ace as u8
    }

    /// The first `count` cards of as many new decks as that takes.
    pub(crate) fn in_order(count: usize) -> Vec<Self> {
        (0..count).map(|i| Self::new(Rank::ALL[i % 13], Suit::ALL[i / 13 % 4])).collect()
    }

    /// The two-letter form, such as `AH`.
    #[inline]
    pub(crate) fn code(self) -> &'static str {
        const CODES: &str = "AH2H3H4H5H6H7H8H9HTHJHQHKH\
                             AC2C3C4C5C6C7C8C9CTCJCQCKC\
                             AD2D3D4D5D6D7D8D9DTDJDQDKD\
                             AS2S3S4S5S6S7S8S9STSJSQSKS";
        &CODES[2 * usize::from(13 * self.suit() as u8 + self.number() - 1)..][..2]
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}

/// Text that does not name a card.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a card: write a rank (A 2-9 T J Q K) and then a suit (H C D S), as in TH")]
pub struct ParseCardError(String);

impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let code = text.to_ascii_uppercase().replacen("10", "T", 1);
        let mut letters = code.chars();
        let (rank, suit) = (letters.next(), letters.next());
        let rank = Rank::ALL.into_iter().find(|r| Some(r.letter()) == rank);
        let suit = Suit::ALL.into_iter().find(|s| Some(s.letter()) == suit);
        match (rank, suit, letters.next()) {
            (Some(rank), Some(suit), None) => Ok(Self::new(rank, suit)),
            _ => Err(ParseCardError(text.to_owned())),
        }
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

impl<'de> Deserialize<'de> for Card {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_code_parses_back() {
        for card in Card::in_order(52) {
            assert_eq!(card.code().parse(), Ok(card));
        }
    }

    #[test]
    fn a_ten_has_two_spellings() {
        assert_eq!("10h".parse::<Card>().unwrap().to_string(), "10 of Hearts");
        assert_eq!("10H".parse::<Card>(), "TH".parse());
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "A", "1H", "AX", "AHH", "HA", "11H", "é♥"] {
            assert!(text.parse::<Card>().is_err(), "{text}");
        }
    }
}
