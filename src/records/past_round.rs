use serde::Serialize;

use crate::cards::{Card, Commitment};
use crate::game::{Layout, MoveName, Name, Net, Outcome, RoundResult, Seat};
use crate::games::Preset;
use crate::table::Table;

/// How many of a player's latest rounds are kept.
pub const KEPT_ROUNDS: u32 = 1000;

/// One player's part in a round that counted.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PastRound {
    /// Counts the player's rated rounds in all games, from 1.
    pub number: u32,
    /// Seconds since 1970.
    pub time: i64,
    pub game: Preset,
    pub room: Name,
    /// The round's number in its room.
    pub round: u64,
    pub hands: Vec<PastHand>,
    pub dealer: Vec<Card>,
    pub moves: Vec<MoveName>,
    pub net: Net,
    /// The shoe that the round began with, then any refills.
    pub commitments: Vec<Commitment>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PastHand {
    pub outcome: Outcome,
    /// Empty in War.
    pub cards: Vec<Card>,
}

impl PastRound {
    /// The part that `seat` had in the round that `table` has just finished.
    pub fn of(table: &Table, seat: Seat, result: RoundResult, number: u32, time: i64) -> Self {
        let (hands, dealer) = match table.layout() {
            Some(Layout::Blackjack { dealer, hands, .. }) => {
                let own = hands.iter().filter(|hand| hand.seat == seat).filter_map(|hand| {
                    Some(PastHand {
                        outcome: hand.settlement?.outcome,
                        cards: hand.cards.cards().to_vec(),
                    })
                });
                (own.collect(), dealer.cards().to_vec())
            }
            _ => {
                let outcome = match result {
                    RoundResult { wins: 1.., .. } => Outcome::Win,
                    RoundResult { losses: 1.., .. } => Outcome::Lose,
                    _ => Outcome::Push,
                };
                (vec![PastHand { outcome, cards: Vec::new() }], Vec::new())
            }
        };
        Self {
            number,
            time,
            game: table.venue().settings.rules.game(),
            room: table.venue().name.clone(),
            round: table.rounds(),
            hands,
            dealer,
            moves: table
                .choices()
                .iter()
                .filter(|c| c.seat == seat)
                .map(|c| MoveName::new(c.action.word()))
                .collect(),
            net: result.net,
            commitments: table.commitments().collect(),
        }
    }
}
