//! The record of each room.

use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::columns::{from_json, json, json_in};
use super::{Failed, Sql, Store, Update, recaps, updates};
use crate::records::{
    Charter, Lock, MOST_KEPT_ROOMS, Member, Moment, PasswordHash, ROOM_LIFE, ROOMS_AN_OWNER, Recap,
    RoomChange, RoomKey, RoomPassword, RoomRecord, RowId,
};

const CHARTER: &str = "key, name, settings, password, invitation, owner, kept, paused, locked,
                       stand_in_lock, origin, emptied, cut_off";
/// The SQL condition that a room has not expired by the time ?1.
const IS_REMEMBERED: &str = "(kept OR emptied ISNULL OR emptied > ?1)";

/// All that a room stores in one step.
#[derive(Clone, Debug)]
pub struct RoomWrite {
    pub change: RoomChange,
    pub accounts: Vec<Update>,
    /// With how many the room keeps.
    pub recap: Option<(Recap, u64)>,
    /// It becomes one of this player's kept rooms, if there is space for it.
    pub keeper: Option<RowId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotKept {
    OwnerHasEnough,
    ServerHasEnough,
}

impl Store {
    pub async fn room(&self, key: RoomKey, now: Moment) -> Result<Option<RoomRecord>, Failed> {
        self.look_up(move |db| load(db, &key, now)).await
    }

    pub async fn charter(&self, key: RoomKey, now: Moment) -> Result<Option<Charter>, Failed> {
        self.look_up(move |db| Ok(find(db, &key, now)?.map(|(_, charter)| charter))).await
    }

    /// Stores all of it or none.
    pub async fn save_room(&self, write: RoomWrite) -> Result<Result<(), NotKept>, Failed> {
        self.write(move |db| {
            if let Some(owner) = write.keeper
                && let Some(refusal) = refuse_keeping(db, owner, &write.change.key)?
            {
                return Ok(Err(refusal));
            }
            updates::apply(db, &write.accounts)?;
            if let Some((room, (recap, kept))) = save(db, &write.change)?.zip(write.recap.as_ref())
            {
                recaps::add(db, room, recap, *kept)?;
            }
            Ok(Ok(()))
        })
        .await
    }

    /// `false` if there was none.
    pub async fn forget_room(&self, key: RoomKey) -> Result<bool, Failed> {
        self.write(move |db| forget(db, &key)).await
    }

    /// The private rooms that the player owns or has played in, the latest used first.
    pub async fn rooms_of(
        &self,
        player: RowId,
        most: u32,
        now: Moment,
    ) -> Result<Vec<Charter>, Failed> {
        let columns = CHARTER.replace("name", "rooms.name");
        let select = format!(
            "SELECT {columns} FROM members JOIN rooms ON id = room
             WHERE player = ?2 AND (owner = ?2 OR members.has_played) AND {IS_REMEMBERED}
                 AND NOT instr(key, ' ') AND access ->> 'kicked_by' ISNULL
             ORDER BY kept AND owner = ?2 DESC, emptied DESC NULLS FIRST LIMIT ?3"
        );
        self.read(move |db| db.all(&select, (now.before(ROOM_LIFE), player, most), &charter)).await
    }
}

fn charter(row: &Row<'_>) -> Result<Charter> {
    let password = row.get::<_, Option<String>>(3)?.map(PasswordHash).zip(row.get(4)?);
    Ok(Charter {
        key: RoomKey(row.get(0)?),
        name: row.get(1)?,
        settings: row.get(2)?,
        password: password.map(|(hash, invitation)| Box::new(RoomPassword { hash, invitation })),
        owner: row.get(5)?,
        is_kept: row.get(6)?,
        is_paused: row.get(7)?,
        lock: Lock { by_owner: row.get(8)?, by_stand_in: row.get(9)? },
        origin: row.get(10)?,
        emptied: row.get(11)?,
        cut_off: row.get(12)?,
    })
}

fn find(db: &Connection, key: &RoomKey, now: Moment) -> Result<Option<(i64, Charter)>> {
    let select = format!("SELECT {CHARTER}, id FROM rooms WHERE key = ?2 AND {IS_REMEMBERED}");
    db.one(&select, (now.before(ROOM_LIFE), &key.0), &|row| Ok((row.get("id")?, charter(row)?)))
}

fn load(db: &Connection, key: &RoomKey, now: Moment) -> Result<Option<RoomRecord>> {
    let Some((id, charter)) = find(db, key, now)? else { return Ok(None) };
    let progress: String = db.value("SELECT progress FROM rooms WHERE id = ?", [id])?;
    let member = |row: &Row<'_>| {
        let (access, results) = (json_in(row, 2)?, json_in(row, 3)?);
        Ok(Member { id: row.get(0)?, name: row.get(1)?, access, results })
    };
    let members = "SELECT player, name, access, results FROM members WHERE room = ?";
    Ok(Some(RoomRecord::stored(charter, from_json(&progress)?, db.all(members, [id], &member)?)))
}

fn forget(db: &Connection, key: &RoomKey) -> Result<bool> {
    db.change("DELETE FROM rooms WHERE key = ?", [&key.0])
}

/// Returns the room's row, unless it has been deleted meanwhile.
pub fn save(db: &Connection, change: &RoomChange) -> Result<Option<i64>> {
    if change.is_new {
        forget(db, &change.key)?;
    }
    change.charter.iter().try_for_each(|charter| save_charter(db, charter))?;
    // RETURNING would cost a temporary table.
    let found = db.value("SELECT id FROM rooms WHERE key = ?", [&change.key.0]).optional()?;
    let Some(room) = found else { return Ok(None) };
    let values = (json(&change.progress)?, change.progress.round > 0, room);
    db.run("UPDATE rooms SET progress = ?, has_played = ? WHERE id = ?", values)?;
    change.members.iter().try_for_each(|member| save_member(db, room, member))?;
    for player in &change.forgotten {
        db.run("DELETE FROM members WHERE room = ? AND player = ?", (room, player))?;
    }
    Ok(Some(room))
}

fn save_charter(db: &Connection, charter: &Charter) -> Result<()> {
    let values = "(?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)";
    let password = charter.password.as_deref();
    let save = format!(
        "INSERT INTO rooms ({CHARTER}) VALUES {values} ON CONFLICT DO UPDATE SET ({CHARTER}) = {values}"
    );
    let values = params![
        charter.key.0,
        charter.name.as_str(),
        charter.settings,
        password.map(|password| &password.hash.0),
        password.map(|password| &password.invitation),
        charter.owner,
        charter.is_kept,
        charter.is_paused,
        charter.lock.by_owner,
        charter.lock.by_stand_in,
        charter.origin,
        charter.emptied,
        charter.cut_off
    ];
    db.run(&save, values)
}

fn save_member(db: &Connection, room: i64, member: &Member) -> Result<()> {
    let Member { id, name, access, results } = member;
    db.run(
        "INSERT INTO members VALUES (?1, ?2, ?3, ?4, ?5, ?6)
         ON CONFLICT DO UPDATE SET (name, has_played, access, results) = (?3, ?4, ?5, ?6)",
        (room, id, name.as_str(), results.season().rounds > 0, json(access)?, json(results)?),
    )
}

fn refuse_keeping(db: &Connection, owner: RowId, room: &RoomKey) -> Result<Option<NotKept>> {
    let (owners, all): (u32, u32) = db.query_one(
        "SELECT (SELECT count(*) FROM rooms WHERE kept AND owner = ?1 AND key != ?2),
                (SELECT count(*) FROM rooms WHERE kept) - EXISTS (SELECT 1 FROM rooms WHERE key = ?2 AND kept)",
        (owner, &room.0),
        |row| row.try_into(),
    )?;
    let server_is_full = (all >= MOST_KEPT_ROOMS).then_some(NotKept::ServerHasEnough);
    Ok((owners >= ROOMS_AN_OWNER).then_some(NotKept::OwnerHasEnough).or(server_is_full))
}
