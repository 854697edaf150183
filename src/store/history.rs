//! Each player's latest rounds.
//!
//! Filed straight under its player, every round would cost a page of the disk. So a round is
//! appended to the `journal`, where a page takes dozens, and a full journal is filed at once.

use std::fmt::Display;
use std::str::FromStr;

use rusqlite::{Connection, Result, Row, params};

use super::RowId;
use super::accounts::parse;
use crate::cards::{Card, Commitment};
use crate::game::{Name, Net};
use crate::records::{KEPT_ROUNDS, PastHand, PastRound};

/// The most rounds in the journal. Reading a player's history scans them all.
pub const JOURNAL: i64 = 8192;
const COLUMNS: &str = "number, time, game, room, round, hands, dealer, moves, net, commitments";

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
    db.prepare_cached("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?.execute(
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
            commitments,
        ],
    )?;
    if db.last_insert_rowid() >= JOURNAL {
        db.execute_batch(&format!(
            "REPLACE INTO history SELECT number % {KEPT_ROUNDS}, * FROM journal
             ORDER BY player, number;
             DELETE FROM journal;"
        ))?;
    }
    Ok(())
}

pub fn latest(db: &Connection, player: RowId, count: u32) -> Result<Vec<PastRound>> {
    let mut select = db.prepare_cached(&format!(
        "SELECT {COLUMNS} FROM journal WHERE player = ?1 UNION ALL
         SELECT {COLUMNS} FROM history WHERE player = ?1 ORDER BY number DESC LIMIT ?2"
    ))?;
    select.query_map(params![player.0, count], past_round)?.collect()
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
