//! Kept rooms, and their standings.

use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::tally;
use super::{Failed, Store, Update, accounts, players};
use crate::engine::Name;
use crate::records::{
    KeptRoom, MOST_KEPT_ROOMS, MOST_STANDINGS, ROOMS_AN_OWNER, Standings, StandingsRow, Tally,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotKept {
    OwnerHasEnough,
    ServerHasEnough,
    NoSuchOwner,
}

impl Store {
    /// Keeps a room, in place of any of that name and all of its standings.
    pub async fn keep_room(
        &self,
        room: KeptRoom,
        standings: Standings,
    ) -> Result<Result<(), NotKept>, Failed> {
        self.write(move |db| keep(db, &room, &standings)).await
    }

    pub async fn release_room(&self, room: Name) -> Result<(), Failed> {
        self.write(move |db| release(db, &room)).await
    }

    /// Empty for a room that is not kept.
    pub async fn standings(&self, room: Name) -> Result<Standings, Failed> {
        self.read(move |db| standings(db, &room)).await
    }

    /// Like `save`, with the rows of a kept room's standings that the round changed.
    pub async fn save_in_room(
        &self,
        updates: Vec<Update>,
        room: Name,
        changed: Standings,
    ) -> Result<(), Failed> {
        self.write(move |db| {
            accounts::update(db, &updates)?;
            save_standings(db, &room, &changed)
        })
        .await
    }
}

pub fn all(db: &Connection) -> Result<Vec<KeptRoom>> {
    let room = |row: &Row<'_>| {
        let (name, settings, password, owner) = row.try_into()?;
        Ok(KeptRoom { name, settings, password, owner })
    };
    let mut select = db.prepare("SELECT name, settings, password, owner FROM kept_rooms")?;
    select.query_map([], room)?.collect()
}

fn keep(db: &Connection, room: &KeptRoom, standings: &Standings) -> Result<Result<(), NotKept>> {
    let KeptRoom { name, settings, password, owner } = room;
    let (owners_others, all_others): (u32, u32) = db.query_one(
        "SELECT (SELECT count(*) FROM kept_rooms WHERE owner = ?1 AND folded != ?2),
                (SELECT count(*) FROM kept_rooms) - (?2 IN (SELECT folded FROM kept_rooms))",
        params![owner, name.folded()],
        |row| row.try_into(),
    )?;
    if !players::exists(db, *owner)? {
        return Ok(Err(NotKept::NoSuchOwner));
    } else if owners_others >= ROOMS_AN_OWNER {
        return Ok(Err(NotKept::OwnerHasEnough));
    } else if all_others >= MOST_KEPT_ROOMS {
        return Ok(Err(NotKept::ServerHasEnough));
    }
    release(db, name)?;
    db.execute(
        "INSERT INTO kept_rooms (name, folded, settings, password, owner, played)
         VALUES (?, ?, ?, ?, ?, 0)",
        params![name.as_str(), name.folded(), settings, password, owner],
    )?;
    save_standings(db, name, standings).map(Ok)
}

fn release(db: &Connection, room: &Name) -> Result<()> {
    db.execute("DELETE FROM kept_rooms WHERE folded = ?", [room.folded()]).map(drop)
}

fn save_standings(db: &Connection, room: &Name, changed: &Standings) -> Result<()> {
    let mut update =
        db.prepare_cached("UPDATE kept_rooms SET played = ? WHERE folded = ? RETURNING id")?;
    let room = update.query_one((changed.played, room.folded()), |row| row.get::<_, i64>(0));
    let Some(room) = room.optional()? else { return Ok(()) };

    let mut replace =
        db.prepare_cached("REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
    for StandingsRow { name, player, tally } in &changed.rows {
        // A registered player may have been deleted, or renamed, during the round.
        let name = player.map_or(Ok(Some(name.clone())), |player| players::name(db, player))?;
        let Some(name) = name else { continue };
        let Tally { rounds, wins, losses, pushes, net } = tally;
        replace.execute((
            room,
            name.folded(),
            name.as_str(),
            rounds,
            wins,
            losses,
            pushes,
            net.tenths(),
        ))?;
    }

    let mut count = db.prepare_cached("SELECT count(*) FROM standings WHERE room = ?")?;
    let rows: u32 = count.query_one([room], |row| row.get(0))?;
    if rows > MOST_STANDINGS {
        db.execute(
            "DELETE FROM standings WHERE room = ?1 AND folded IN
                 (SELECT folded FROM standings WHERE room = ?1 ORDER BY rounds LIMIT ?2)",
            (room, rows - MOST_STANDINGS),
        )?;
    }
    Ok(())
}

fn standings(db: &Connection, room: &Name) -> Result<Standings> {
    let mut select = db.prepare_cached("SELECT id, played FROM kept_rooms WHERE folded = ?")?;
    let found = select.query_one([room.folded()], |row| <(i64, u32)>::try_from(row));
    let Some((room, played)) = found.optional()? else { return Ok(Standings::default()) };
    let mut select = db.prepare_cached(
        "SELECT standings.name, id, rounds, wins, losses, pushes, net
         FROM standings LEFT JOIN players USING (folded) WHERE room = ?",
    )?;
    let rows = select.query_map([room], |row| {
        Ok(StandingsRow { name: row.get(0)?, player: row.get(1)?, tally: tally(row, 2)? })
    })?;
    Ok(Standings { played, rows: rows.collect::<Result<_>>()? })
}
