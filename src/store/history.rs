//! Each player's latest rounds.

use std::fmt::Display;
use std::str::FromStr;

use rusqlite::{Connection, Result, Row, params};

use super::columns::parse;
use super::{Failed, Sql, Store};
use crate::cards::{Card, Commitment};
use crate::engine::{Name, Net};
use crate::records::{KEPT_ROUNDS, PastHand, PastRound, RowId};

const COLUMNS: &str = "number, time, game, room, round, hands, dealer, moves, net, commitments";

impl Store {
    /// A player's latest rounds, newest first.
    pub async fn history(&self, player: RowId, count: u32) -> Result<Vec<PastRound>, Failed> {
        self.read(move |db| latest(db, player, count.min(KEPT_ROUNDS))).await
    }
}

fn joined(words: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    words.into_iter().map(|word| word.to_string()).collect::<Vec<_>>().join(between)
}

fn codes(cards: &[Card]) -> String {
    joined(cards.iter().map(|card| card.code()), " ")
}

fn split<T: FromStr>(words: &str) -> Result<Vec<T>> {
    words.split_whitespace().map(parse).collect()
}

pub fn add(db: &Connection, player: RowId, round: &PastRound) -> Result<()> {
    let hands = round.hands.iter().map(|hand| format!("{} {}", hand.outcome, codes(&hand.cards)));
    let commitments: Vec<u8> =
        round.commitments.iter().flat_map(Commitment::as_bytes).copied().collect();
    db.run(
        "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            player.0,
            round.number,
            round.time,
            round.game.word(),
            round.room.as_str(),
            round.round as i64,
            joined(hands, ","),
            codes(&round.dealer),
            joined(&round.moves, " "),
            round.net.tenths(),
            commitments
        ],
    )
}

/// The journal has no index, which would cost the pages that it saves. It is short enough to scan.
fn latest(db: &Connection, player: RowId, count: u32) -> Result<Vec<PastRound>> {
    let newest = |table, order, count| {
        let select =
            format!("SELECT {COLUMNS} FROM {table} WHERE player = ? ORDER BY {order} DESC LIMIT ?");
        db.all(&select, (player, count), &past_round)
    };
    let mut rounds = newest("journal", "rowid", count)?;
    rounds.extend(newest("history", "number", count - rounds.len() as u32)?);
    Ok(rounds)
}

fn past_round(row: &Row<'_>) -> Result<PastRound> {
    let text = |index: usize| Ok::<_, rusqlite::Error>(row.get_ref(index)?.as_str()?);
    let hands = text(5)?.split(',').map(|hand| {
        let (outcome, cards) = hand.split_once(' ').unwrap_or((hand, ""));
        Ok(PastHand { outcome: parse(outcome)?, cards: split(cards)? })
    });
    let commitments =
        row.get_ref(9)?.as_blob()?.as_chunks().0.iter().copied().map(Commitment::from_bytes);
    Ok(PastRound {
        number: row.get(0)?,
        time: row.get(1)?,
        game: parse(text(2)?)?,
        room: Name::trusted(text(3)?),
        round: row.get::<_, i64>(4)? as u64,
        hands: hands.collect::<Result<_>>()?,
        dealer: split(text(6)?)?,
        moves: split(text(7)?)?,
        net: Net::from_tenths(row.get(8)?),
        commitments: commitments.collect(),
    })
}
