//! What the server does with the database at its start.

use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use rusqlite::Connection;

use super::{Database, OpenError, Registered, Store, moderation, players, settings, sweep};
use crate::records::{Moderation, Moment};

/// What the server needs at start.
pub struct Loaded {
    pub players: Vec<Registered>,
    pub host_key: Option<String>,
    pub moderation: Moderation,
}

impl Loaded {
    fn from(db: &Connection) -> rusqlite::Result<Self> {
        sweep::note_last_stop(db, Moment::of(SystemTime::now()))?;
        let players = players::names(db)?;
        players::fold_again(db, &players)?;
        Ok(Self {
            players,
            moderation: moderation::load(db)?,
            host_key: settings::get(db, settings::HOST_KEY)?,
        })
    }
}

impl Store {
    /// Opens, creates or migrates the database for serving.
    pub fn open(path: &Path) -> Result<(Arc<Self>, Loaded), OpenError> {
        let database = Database::serve(path)?;
        let loaded = database.write(Loaded::from)?;
        Ok((Arc::new(Self::start(database)?), loaded))
    }
}
