//! What `roster` reads and writes.

use std::collections::HashMap;

use rusqlite::{Connection, Error, Result, Row};

use super::students;
use crate::classroom::{Columns, KeySeed, Student, Trace};
use crate::engine::Name;
use crate::games::Preset;
use crate::records::{Key, KeyHash};
use crate::store::columns::{json, json_in, optional_word};
use crate::store::{Database, Failed, OpenError, Registration, RowId, Sql, Store, players};

/// Who is in the database.
pub struct Enrolment {
    pub columns: Columns,
    pub entrants: Vec<Enrolled>,
    /// Entrants or not.
    pub registered: Vec<Name>,
    pub dropped: Vec<Trace>,
}

#[derive(Clone)]
pub struct Enrolled {
    /// `None` until they are stored.
    pub row: Option<RowId>,
    pub player: Name,
    pub alias: Name,
    pub student: Student,
    pub key: Issue,
}

/// What is known of an entrant's key.
#[derive(Clone, Copy)]
pub enum Issue {
    Known(Key),
    /// It is from format 2, or the student has replaced it.
    Unknown,
    New(KeySeed),
}

impl Database {
    pub fn enrolment(&self) -> Result<Enrolment, OpenError> {
        self.read(|db| {
            let (columns, students) = students::all(db)?;
            let students: HashMap<_, _> = students.into_iter().collect();
            let enrolled = |row: &Row<'_>| {
                let (id, hash) = (row.get(0)?, KeyHash(row.get(3)?));
                let seed = optional_word(row, 4)?;
                let key = seed.map(|seed| KeySeed(seed).key()).filter(|key| key.hash() == hash);
                Ok(Enrolled {
                    row: Some(id),
                    player: row.get(1)?,
                    alias: row.get(2)?,
                    student: students.get(&id).cloned().unwrap_or_default(),
                    key: key.map_or(Issue::Unknown, Issue::Known),
                })
            };
            let entrants = "SELECT id, players.name, alias, key_hash, key_seed
                 FROM entrants JOIN students USING (player) JOIN players ON id = player ORDER BY id";
Ok(Enrolment {
columns,
entrants: db.all(entrants, [], &enrolled)?,
registered: players::names(db)?.into_iter().map(|player| player.name).collect(),
dropped: db.all("SELECT trace FROM dropped", [], &|row| json_in(row, 0))?,
            })
        })
    }

    /// Registers the new entrants, and updates the others. It changes nothing, and returns false,
    /// if one of the new names has been registered meanwhile.
    pub fn enrol(
        &self,
        columns: &Columns,
        entrants: &[Enrolled],
        readmitted: &[Trace],
    ) -> Result<bool, OpenError> {
        let traces = Trace::of_all(entrants.iter().map(|own| &own.student), &columns.headings);
        self.write(|db| {
            for new in entrants.iter().filter(|own| own.row.is_none()) {
                if db.has("SELECT 1 FROM players WHERE folded = ?", [new.player.folded()])? {
                    return Ok(false);
                }
            }
            students::set_columns(db, columns)?;
            for (entrant, trace) in entrants.iter().zip(&traces) {
                let row = entrant.row.map_or_else(|| register(db, entrant), Ok)?;
                let Student { name, cells } = &entrant.student;
                let keep = "INSERT INTO students (player, name, cells, trace)
                            SELECT id, ?2, ?3, ?4 FROM players WHERE id = ?1
                            ON CONFLICT DO UPDATE SET name = ?2, cells = ?3, trace = ?4";
                db.run(keep, (row, name, json(cells)?, json(trace)?))?;
                if let Issue::New(seed) = entrant.key {
                    issue(db, row, seed)?;
                }
            }
            let forget = "DELETE FROM dropped WHERE trace IN (SELECT value FROM json_each(?))";
            db.execute(forget, [json(&readmitted)?])?;
            Ok(true)
        })
    }
}

impl Store {
    /// Replaces an entrant's key with one that `roster` can print. `None` for anyone else.
    pub async fn reissue(&self, player: RowId) -> Result<Option<Key>, Failed> {
        let seed = KeySeed::random();
        self.write(move |db| Ok(issue(db, player, seed)?.then(|| seed.key()))).await
    }
}

/// With a key that nobody has, until one is issued.
fn register(db: &Connection, entrant: &Enrolled) -> Result<RowId> {
    let registration = Registration {
        name: entrant.player.clone(),
        key: Key::random().hash(),
        password: None,
        first_game: Preset::default(),
        accounts: Vec::new(),
    };
    let row = players::register(db, &registration)?.ok_or(Error::QueryReturnedNoRows)?;
    db.run("INSERT INTO entrants (player, alias) VALUES (?, ?)", (row, entrant.alias.as_str()))?;
    Ok(row)
}

fn issue(db: &Connection, player: RowId, seed: KeySeed) -> Result<bool> {
    Ok(db.change(
        "UPDATE students SET key_seed = ? WHERE player = ?",
        (seed.0.to_string(), player),
    )? && players::set(db, player, "key_hash", seed.key().hash().0)?)
}
