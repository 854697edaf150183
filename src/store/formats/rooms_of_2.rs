//! Makes format 3's records out of what format 2 had: kept rooms, whose rows went by name, and the
//! save of a graceful stop.

use std::collections::HashMap;

use rusqlite::{Connection, OptionalExtension, Result, Row, params};

use super::last_stop::{self, Config, Identity, LastStop, Person, Standings};
use crate::engine::{Chips, Name, PlayerId, Seat};
use crate::games::Rules;
use crate::records::{
    Account, Authority, Charter, Moment, Password, RoomAddress, RoomKey, RoomPassword, RoomRecord,
    RowId, Whereabouts,
};
use crate::store::columns::{from_json, tally};
use crate::store::{Sql, accounts, guests, rooms, settings};

/// Every other name could be a private room's.
const PUBLIC_NAMES: [&str; 5] = ["main", "classic", "simple", "casino", "war"];
/// The memory that all old passwords are hashed in together, in KiB: some seconds' work.
const HASHING: usize = 8 << 20;
const USUAL_HASH: usize = 19 << 10;

struct Mover<'a> {
    db: &'a Connection,
    /// Each with the SHA-256 of its password.
    rooms: HashMap<Box<str>, (RoomRecord, Option<[u8; 32]>)>,
    /// The rows of those who were saved, by the old server's ids, and of guests by name.
    saved: HashMap<PlayerId, RowId>,
    guests: HashMap<Name, RowId>,
}

pub fn carry_over(db: &Connection) -> Result<()> {
    let (rooms, saved, guests) = Default::default();
    let mut mover = Mover { db, rooms, saved, guests };
    let stop =
        settings::get(db, "restart")?.map(|json| from_json::<LastStop>(&json)).transpose()?;
    if let Some(stop) = &stop {
        mover.take_players(stop)?;
    }
    mover.take_kept_rooms()?;
    if let Some(stop) = stop {
        mover.take_open_rooms(stop)?;
    }
    mover.store_rooms()?;
    db.execute_batch(
        "DROP TABLE kept_rooms; DROP TABLE standings; DELETE FROM settings WHERE name = 'restart'",
    )
}

impl Mover<'_> {
    fn take_players(&mut self, stop: &LastStop) -> Result<()> {
        // The latest to have had a name gets its rows.
        let mut players: Vec<_> = stop.players.iter().collect();
        players.sort_by_key(|player| player.id);
        for player in players {
            let row = match &player.identity {
                Identity::Registered(row) => RowId(*row),
                Identity::Guest { name, key_hash, standings } => {
                    let row = self.db.value(
                        "INSERT INTO players (name, guest, key_hash, first_game, has_played)
                         VALUES (?, ?, ?, '', ?) RETURNING id",
                        params![name.as_str(), name.folded(), key_hash, !standings.is_empty()],
                    )?;
                    for &(game, standing) in standings {
                        accounts::save(self.db, row, game, &Account { standing, ..Account::NEW })?;
                    }
                    self.guests.insert(name.clone(), row);
                    row
                }
            };
            let gone = Some(Moment::of(stop.at).before(player.away_for));
            let room = player.visit.as_ref().map(|visit| address(&visit.room));
            guests::move_to(self.db, row, &Whereabouts { gone, room, ignored: Vec::new() })?;
            self.saved.insert(player.id, row);
        }
        Ok(())
    }

    fn take_kept_rooms(&mut self) -> Result<()> {
        let kept = "SELECT id, name, settings, password, owner, played FROM kept_rooms";
        let rows = "SELECT name, rounds, wins, losses, pushes, net FROM standings WHERE room = ?";
        for room in self.db.all(kept, [], &|row| <(i64, _, _, _, _, _)>::try_from(row))? {
            let (id, name, options, password, owner, played) = room;
            let config = Config { name, settings: last_stop::Settings { options, password } };
            let read =
                |row: &Row<'_>| Ok(last_stop::Row { name: row.get(0)?, tally: tally(row, 1)? });
            let rows = self.db.all(rows, [id], &read)?;
            let charter = self.room(&config, None).edit_charter();
            (charter.owner, charter.is_kept) = (Some(owner), true);
            self.enrol(&config, owner)?;
            self.take_standings(&config, Standings { played, rows })?;
        }
        Ok(())
    }

    fn take_open_rooms(&mut self, LastStop { at, players, rooms }: LastStop) -> Result<()> {
        let at = Moment::of(at);
        for last_stop::Room { config, state } in rooms {
            let charter = self.room(&config, Some(at)).edit_charter();
            (charter.is_paused, charter.cut_off) = (state.paused, Some(at));
            let is_kept = charter.is_kept;
            if !is_kept {
                self.take_standings(&config, state.standings)?;
            }
            let Some(ownership) = state.ownership else { continue };
            let owner = self.take_person(&config, &ownership.owner)?;
            let charter = self.room(&config, None).edit_charter();
            charter.lock.by_owner = ownership.locked;
            charter.owner = charter.owner.or(owner);
            for visitor in &ownership.visitors {
                self.take_person(&config, visitor)?;
            }
            for kicked in &ownership.kicked {
                if let Some(row) = self.take_person(&config, kicked)? {
                    self.room(&config, None)
                        .edit(row.into(), |own| own.access.kicked_by = Some(Authority::Owner));
                }
            }
        }
        for player in players {
            let Some((visit, &row)) = player.visit.zip(self.saved.get(&player.id)) else {
                continue;
            };
            // The room may have closed behind them, and another have been opened under its name.
            let record = self.room(&visit.room, Some(at));
            if record.charter().settings != visit.room.settings.options {
                continue;
            }
            record.edit_charter().cut_off = Some(at);
            self.enrol(&visit.room, row)?;
            self.room(&visit.room, None).edit(row.into(), |member| {
                (member.access.is_inside, member.access.has_password) = (true, true);
                member.access.place = visit.place.as_ref().map(|own| own.place);
                if let Some(standing) = visit.place.and_then(|own| own.standing) {
                    (member.results.now.chips, member.results.now.rebuys) =
                        (Some(standing.chips), standing.rebuys);
                }
            });
        }
        Ok(())
    }

    /// The room's record, which is begun if there is none yet.
    fn room(&mut self, config: &Config, emptied: Option<Moment>) -> &mut RoomRecord {
        let RoomAddress { name, key } = address(config);
        let (record, _) = self.rooms.entry(key.0.clone()).or_insert_with(|| {
            let password = config.settings.password.filter(|_| !key.is_public());
            let charter = Charter::new(key, name, config.settings.options.clone());
            (RoomRecord::new(Charter { emptied: emptied.or(Some(Moment(0))), ..charter }), password)
        });
        record.confirm();
        record
    }

    fn take_standings(
        &mut self,
        config: &Config,
        Standings { played, rows }: Standings,
    ) -> Result<()> {
        let is_match = match_length(config).is_some();
        let record = self.room(config, None);
        let progress = record.edit_progress();
        (progress.played, progress.round) = (played, played.into());
        // The room closes a finished match as it opens.
        for last_stop::Row { name, tally } in rows {
            let id = self.id_of(&name)?;
            let record = self.room(config, None);
            record.enrol(id, &name);
            record.edit(id, |member| {
                member.results.now.tally = tally;
                member.results.now.chips = is_match.then(|| Chips::BUY_IN.after(tally.net));
            });
        }
        Ok(())
    }

    /// Whose a name's row is. For a guest who is lost, it is an id that nobody has.
    fn id_of(&self, name: &Name) -> Result<PlayerId> {
        if let Some(seat) = Seat::all(Seat::MOST).find(|&seat| Name::house(seat) == *name) {
            return Ok(PlayerId::House(seat));
        }
        let select = "SELECT id FROM players WHERE folded = ?";
        let registered = self.db.value(select, [name.folded()]).optional()?;
        let known = registered.or(self.guests.get(name).copied());
        Ok(known.map_or_else(|| guests::reserve_ids(self.db, 1), Ok)?.into())
    }

    fn take_person(&mut self, config: &Config, person: &Person) -> Result<Option<RowId>> {
        let row = person.row.map(RowId).or_else(|| self.saved.get(&person.id?).copied());
        if let Some(row) = row {
            return self.enrol(config, row).map(|()| Some(row));
        }
        let Some(name) = &person.name else { return Ok(None) };
        let id = self.id_of(name)?;
        self.room(config, None).enrol(id, name);
        Ok(RowId::of(id))
    }

    fn enrol(&mut self, config: &Config, row: RowId) -> Result<()> {
        if let Some(name) =
            self.db.value("SELECT name FROM players WHERE id = ?", [row]).optional()?
        {
            self.room(config, None).enrol(row.into(), &name);
        }
        Ok(())
    }

    fn store_rooms(self) -> Result<()> {
        let passwords = self.rooms.values().filter(|(_, password)| password.is_some()).count();
        let memory = (HASHING / passwords.max(1)).clamp(8, USUAL_HASH) as u32;
        for (mut record, password) in self.rooms.into_values() {
            if let Some(digest) = password {
                let hash =
                    Password::of_digest(digest).hash_in(memory).expect("the cost is in range");
                record.edit_charter().password = Some(RoomPassword::new(hash));
            }
            rooms::save(self.db, &record.unsaved())?;
        }
        Ok(())
    }
}

fn option<'a>(config: &'a Config, key: &str) -> Option<&'a str> {
    let mut words = config.settings.options.split(' ');
    words.find(|word| word.split_once('=').is_some_and(|(own, _)| own == key))
}

fn match_length(config: &Config) -> Option<&str> {
    option(config, "rounds")
}

fn address(config: &Config) -> RoomAddress {
    let name = config.name.clone();
    if !PUBLIC_NAMES.contains(&name.folded()) {
        return RoomAddress { key: RoomKey::private(&name), name };
    }
    let of_room = ["seats", "players", "turn", "wait", "rounds"].map(|key| option(config, key));
    let of_game: Vec<_> =
        config.settings.options.split(' ').filter(|word| !of_room.contains(&Some(word))).collect();
    let rules =
        of_game.join(" ").parse::<Rules>().map(|rules| rules.to_string()).unwrap_or_default();
    let stakes: Vec<_> = [rules.as_str()].into_iter().chain(match_length(config)).collect();
    RoomAddress { key: RoomKey::public(&name, &stakes.join(" ")), name }
}
