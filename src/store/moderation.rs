//! Operators, bans, mutes and the message of the day.

use ipnet::IpNet;
use rusqlite::{Connection, Result, Row, params};

use super::columns::{optional_word, word};
use super::{Failed, Sql, Store, settings};
use crate::engine::Name;
use crate::records::{Moderation, Penalty, RowId, Sanction, Term};

/// The SQL condition that `player` is not banned.
pub const NOT_BANNED: &str = "player NOT IN (
    SELECT players.id FROM sanctions CROSS JOIN players USING (folded)
    WHERE penalty = 'ban' AND (until ISNULL OR until > unixepoch())
)";
const MOTD: &str = "motd";

#[derive(Clone, Debug)]
pub enum Decision {
    Operator(RowId, bool),
    /// In place of any such penalty on that name, or if it has no name, on that network.
    Impose(Sanction),
    /// With the network that was banned along with the name.
    LiftFromName(Penalty, Name),
    LiftFromNetwork(IpNet),
    /// What is stored under a guest's name follows them. For the registered, it already has.
    Renamed(Name, Name),
    /// A deleted guest's address stays banned, without their name.
    Deleted(Name),
    Motd(Option<String>),
}

impl Store {
    /// Records a decision, and returns all that now holds.
    pub async fn moderate(&self, decision: Decision) -> Result<Moderation, Failed> {
        self.erase(move |db| record(db, &decision).and_then(|()| all(db))).await
    }
}

fn record(db: &Connection, decision: &Decision) -> Result<()> {
    match decision {
        Decision::Operator(player, true) => {
            db.run("REPLACE INTO operators SELECT id FROM players WHERE id = ?", [player])?
        }
        Decision::Operator(player, false) => {
            db.run("DELETE FROM operators WHERE player = ?", [player])?
        }
        Decision::Impose(sanction) => impose(db, sanction)?,
        Decision::LiftFromName(penalty, name) => {
            let lift = "DELETE FROM sanctions WHERE penalty = ? AND folded = ?";
            db.execute(lift, [penalty.word(), name.folded()])?;
        }
        Decision::LiftFromNetwork(network) => {
            let lift = "UPDATE sanctions SET network = NULL WHERE network = ? AND penalty = 'ban'";
            db.execute(lift, [network.to_string()])?;
        }
        Decision::Renamed(old, new) => {
            let rename = "UPDATE sanctions SET name = ?, folded = ? WHERE folded = ?";
            db.execute(rename, [new.as_str(), new.folded(), old.folded()])?;
        }
        Decision::Deleted(name) => {
            let forget = "UPDATE sanctions SET name = NULL, folded = NULL WHERE folded = ?";
            db.execute(forget, [name.folded()])?;
        }
        Decision::Motd(text) => settings::set(db, MOTD, text.as_deref().unwrap_or_default())?,
    }
    db.execute_batch(
        "UPDATE sanctions SET network = NULL, on_guests = NULL
         WHERE on_guests NOTNULL AND (on_guests <= unixepoch() OR network ISNULL);
         DELETE FROM sanctions
         WHERE until <= unixepoch() OR name ISNULL AND (network ISNULL OR penalty = 'mute')",
    )
}

fn impose(db: &Connection, sanction: &Sanction) -> Result<()> {
    let Sanction { penalty, name, network, term, on_guests } = sanction;
    let (penalty, network) = (penalty.word(), network.map(|network| network.to_string()));
    let (shown, folded) = name.as_ref().map(|name| (name.as_str(), name.folded())).unzip();
    db.execute(
        "DELETE FROM sanctions WHERE penalty = ?1 AND folded IS ?2 AND (?2 NOTNULL OR network = ?3)",
        params![penalty, folded, network],
    )?;
    db.run(
        "INSERT INTO sanctions (penalty, name, folded, network, until, on_guests)
         VALUES (?, ?, ?, ?, ?, ?)",
        params![penalty, shown, folded, network, term.until(), on_guests.and_then(Term::until)],
    )
}

pub fn all(db: &Connection) -> Result<Moderation> {
    let sanction = |row: &Row<'_>| {
        Ok(Sanction {
            penalty: word(row, 0)?,
            name: row.get(1)?,
            network: optional_word(row, 2)?,
            term: row.get::<_, Option<_>>(3)?.map_or(Term::ForGood, Term::Until),
            on_guests: row.get::<_, Option<_>>(4)?.map(Term::Until),
        })
    };
    let sanctions = "SELECT penalty, name, network, until, on_guests FROM sanctions ORDER BY id";
    Ok(Moderation {
        operators: db.all("SELECT player FROM operators", [], &|row| row.get(0))?,
        sanctions: db.all(sanctions, [], &sanction)?,
        motd: settings::get(db, MOTD)?.filter(|text| !text.is_empty()),
    })
}

/// The rows that [`NOT_BANNED`] has to pass.
pub fn count(db: &Connection) -> Result<usize> {
    Ok(db.value::<u32>("SELECT count(*) FROM sanctions", [])? as usize)
}

/// Reads it all at start. Names are folded again, as the players' are.
pub fn load(db: &Connection) -> Result<Moderation> {
    let stored = "SELECT id, name, folded FROM sanctions WHERE name NOTNULL";
    for (id, name, folded) in
        db.all(stored, [], &|row| <(i64, Name, Option<String>)>::try_from(row))?
    {
        if folded.as_deref() != Some(name.folded()) {
            db.run("UPDATE sanctions SET folded = ? WHERE id = ?", (name.folded(), id))?;
        }
    }
    all(db)
}
