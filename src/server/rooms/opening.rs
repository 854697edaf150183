//! What the first knock at an empty room finds: its record as it was, or a new one.

use std::sync::Arc;

use super::directory::Directory;
use super::knock::{Halt, Knock, Purpose};
use super::welcome;
use crate::engine::Name;
use crate::protocol::{Code, Error, RoomConfig, RoomOptions, Settings};
use crate::records::{Charter, Lock, RoomKey, RoomPassword, RoomRecord, RowId};
use crate::server::config::main_room;
use crate::server::{clock, limits};
use crate::table::standings;

pub struct Opening {
    pub record: RoomRecord,
    pub config: Arc<RoomConfig>,
    /// The knock has made the room, or given it other rules.
    pub is_new: bool,
}

pub fn no_such_room(name: &Name) -> Error {
    Error::new(Code::NoSuchRoom, format!("no room called {name} is open. Type ROOMS for the list"))
}

pub fn room_exists(name: &Name) -> Error {
    let why = format!("there is a room called {name} already. Pick another name");
    Error::new(Code::RoomExists, why)
}

pub async fn open(directory: &Directory, name: &Name, knock: &Knock) -> Result<Opening, Halt> {
    let stored = directory.store.room(RoomKey::private(name), clock::moment()).await?;
    let is_public = directory.config.public_settings(name).is_some();
    match stored {
        _ if knock.options.new == Some(true) && (is_public || stored.is_some()) => {
            Err(room_exists(name).into())
        }
        Some(record) => reopen(directory, record, knock),
        None if is_public => open_public(directory, name, knock).await,
        None if knock.purpose != Purpose::Sit || knock.options.new == Some(false) => {
            Err(no_such_room(name).into())
        }
        None => found(directory, name, knock),
    }
}

fn found(directory: &Directory, name: &Name, knock: &Knock) -> Result<Opening, Halt> {
    let host = &directory.config;
    let config = host.room_with(name.clone(), host.settings.for_options(&knock.options)?);
    let mut charter = new_charter(RoomKey::private(name), &config, knock);
    charter.owner = RowId::of(knock.visitor.id);
    charter.password = new_password(knock)?;
    if charter.password.is_none() && knock.options.game.is_none() && host.password.is_some() {
        return Err(welcome::needs_password(name).into());
    }
    Ok(Opening { record: RoomRecord::new(charter), config, is_new: true })
}

fn new_charter(key: RoomKey, config: &RoomConfig, knock: &Knock) -> Charter {
    let origin = knock.visitor.origin.map(|origin| origin.to_string());
    Charter { origin, ..Charter::new(key, config.name.clone(), config.settings.to_string()) }
}

fn new_password(knock: &Knock) -> Result<Option<Box<RoomPassword>>, Halt> {
    let hash = knock.options.password.as_ref().map(|_| knock.hashed.clone().ok_or(Halt::Hash));
    Ok(hash.transpose()?.map(RoomPassword::new))
}

fn is_awaited(charter: &Charter) -> bool {
    charter.cut_off.is_some_and(|at| clock::moment().since(at) < limits::CUT_OFF_CLAIM)
}

fn reopen(directory: &Directory, mut record: RoomRecord, knock: &Knock) -> Result<Opening, Halt> {
    let (config, charter) = (directory.config_of(record.charter())?, record.charter());
    let adds_password = knock.options.password.is_some() && charter.password.is_none();
    let differs = adds_password || welcome::check_options(&config, None, &knock.options).is_err();
    if !differs || charter.is_kept || knock.purpose != Purpose::Sit {
        return Ok(Opening { record, config, is_new: false });
    }
    if welcome::is_owner(&record, &knock.visitor) {
        let settings = config.settings.for_options(&knock.options)?;
        if let Some(password) = new_password(knock)? {
            welcome::change_password(&mut record, Some(password), |_| false);
        }
        if settings != config.settings {
            standings::close(&mut record);
            record.edit_charter().settings = settings.to_string();
        }
        let config = directory.config.room_with(config.name.clone(), settings);
        return Ok(Opening { record, config, is_new: true });
    }
    let has_kicks = record.members().iter().any(|member| member.access.kicked_by.is_some());
    let is_guarded = charter.password.is_some() || charter.lock.is_shut() || has_kicks;
    if is_guarded || is_awaited(charter) || knock.options.new == Some(false) {
        return Ok(Opening { record, config, is_new: false });
    }
    found(directory, &config.name, knock)
}

async fn open_public(directory: &Directory, name: &Name, knock: &Knock) -> Result<Opening, Halt> {
    let load = async |key| directory.store.room(key, clock::moment()).await;
    let key_of = |settings: &Settings| RoomKey::public(name, &settings.stakes());
    let config = match &knock.purpose {
        Purpose::Sit => directory.config.room(name, &knock.options)?,
        Purpose::Watch if *name == main_room() => {
            directory.config.room(name, &RoomOptions::default())?
        }
        // If the host has changed `--rules`, the old `main` must not outlive that.
        Purpose::Resume(key)
            if *name != main_room() || *key == key_of(&directory.config.settings) =>
        {
            let record = load(key.clone()).await?.ok_or_else(|| no_such_room(name))?;
            let config = directory.config_of(record.charter())?;
            return Ok(public(directory, record, config, false));
        }
        _ => return Err(no_such_room(name).into()),
    };
    // In a rated room the chips are the players' own, so nothing is lost by starting it afresh.
    let key = key_of(&config.settings);
    let stored = load(key.clone()).await?.filter(|old| !config.rated || is_awaited(old.charter()));
    let record = stored.unwrap_or_else(|| RoomRecord::new(new_charter(key, &config, knock)));
    Ok(public(directory, record, config, true))
}

/// What an operator did to a public room ends once nobody is expected back.
fn public(
    directory: &Directory,
    mut record: RoomRecord,
    config: Arc<RoomConfig>,
    is_new: bool,
) -> Opening {
    if !is_awaited(record.charter()) {
        let charter = record.edit_charter();
        (charter.lock, charter.is_paused) = (Lock::default(), false);
        record.edit_each(|member| member.access.kicked_by = None);
    }
    let charter = record.edit_charter();
    charter.settings = config.settings.to_string();
    charter.password = directory.config.password_of_public(&config.name).cloned().map(Box::new);
    Opening { record, config, is_new }
}
