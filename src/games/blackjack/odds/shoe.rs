//! Which shoes can be valued, and how one is written.

use std::str::FromStr;

use super::counts::{ACE, Counts, POINTS, TEN, slot};
use crate::games::blackjack::Rules;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadShoe {
    #[error(
        "a shoe is ten whole numbers: how many aces, 2s and so on up to 9s it holds, and then how \
         many ten-values. One deck is \"4 4 4 4 4 4 4 4 4 16\""
    )]
    NotTenCounts,
    #[error("no shoe has {count} {}: the most is {most}, in eight decks", plural(*points))]
    Impossible { points: u8, count: u64, most: u8 },
    #[error("those cards take {needed} decks, and these rules have {decks}. Add decks={needed}")]
    TooFewDecks { needed: u8, decks: u8 },
    #[error(
        "that shoe is too small: a round could use it up. Its cards must add up to {needed} or \
         more, with aces as 1, and they make {points}"
    )]
    TooSmall { needed: u16, points: u16 },
}

fn plural(points: u8) -> String {
    match points {
        ACE => "aces".to_owned(),
        TEN => "ten-values".to_owned(),
        _ => format!("{points}s"),
    }
}

/// Reads the counts from aces to ten-values, between spaces or commas.
impl FromStr for Counts {
    type Err = BadShoe;

    fn from_str(text: &str) -> Result<Self, BadShoe> {
        let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|w| !w.is_empty());
        let counts: Option<Vec<u64>> = words.map(|word| word.parse().ok()).collect();
        let counts: [u64; 10] =
            counts.and_then(|counts| counts.try_into().ok()).ok_or(BadShoe::NotTenCounts)?;
        for points in POINTS {
            let (count, most) = (counts[slot(points)], Self::shoe(Rules::MOST_DECKS).count(points));
            if count > most.into() {
                return Err(BadShoe::Impossible { points, count, most });
            }
        }
        Ok(Self::new(counts.map(|count| count as u8)))
    }
}

impl Counts {
    /// The fewest decks that hold these cards.
    pub fn decks(&self) -> u8 {
        let deck = Self::shoe(1);
        POINTS.map(|points| self.count(points).div_ceil(deck.count(points))).fold(1, u8::max)
    }

    /// Checks that these cards outlast a player with so many hands, and the dealer. A hand draws
    /// up to 20 and so ends on 30 at most, and the dealer needs no card after a hard 16.
    pub(super) fn check_lasts(&self, hands: u8) -> Result<(), BadShoe> {
        let (needed, points) = (30 * u16::from(hands) + 17, self.points());
        if points < needed { Err(BadShoe::TooSmall { needed, points }) } else { Ok(()) }
    }
}
