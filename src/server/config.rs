//! What the host chose, and what follows from it for each room.

use std::sync::Arc;
use std::time::Duration;

use crate::cards::{Card, Seeds};
use crate::engine::Name;
use crate::games::{Preset, Rules};
use crate::protocol::{Code, Error, RoomConfig, RoomOptions, Settings};
use crate::records::RoomPassword;
use crate::server::address::endpoints::Endpoints;
use crate::table::{Pace, Table};

pub struct Config {
    /// For `main`, and for a room that is opened without a game.
    pub settings: Settings,
    /// The one in `--rules`, which guards the same rooms.
    pub password: Option<Box<RoomPassword>>,
    pub seed: Option<u64>,
    pub stack: Vec<Card>,
    pub hints: bool,
    pub max_connections: usize,
    pub max_per_address: usize,
    /// How long a connection may stay silent at first, and how long after that.
    pub first_word: Duration,
    pub idle: Duration,
    pub endpoints: Endpoints,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            settings: Settings::preset(Preset::default()),
            password: None,
            seed: None,
            stack: Vec::new(),
            hints: true,
            max_connections: 10_000,
            max_per_address: 256,
            first_word: Duration::from_secs(120),
            idle: Duration::from_secs(7200),
            endpoints: Endpoints::default(),
        }
    }
}

pub fn main_room() -> Name {
    Name::trusted("main")
}

impl Config {
    pub fn is_random(&self) -> bool {
        self.seed.is_none() && self.stack.is_empty()
    }

    /// How long before the idle limit a connection is warned.
    pub fn idle_warning(&self) -> Duration {
        (self.idle / 4).min(Duration::from_secs(120))
    }

    /// The rule sets under which play counts.
    pub fn rated_rules(&self) -> impl Iterator<Item = Rules> {
        let all = Preset::all().map(Preset::rules).chain([self.settings.rules]);
        all.filter(|rules| rules.game().can_be_rated())
    }

    /// What a public room plays unless it is opened otherwise: `main`, and those named after a game.
    pub fn public_settings(&self, name: &Name) -> Option<Settings> {
        let of_game = || name.folded().parse().ok().map(Settings::preset);
        (*name == main_room()).then(|| self.settings.clone()).or_else(of_game)
    }

    pub fn password_of_public(&self, name: &Name) -> Option<&RoomPassword> {
        self.password.as_deref().filter(|_| *name == main_room())
    }

    /// The room that would be opened under this name with these options.
    pub fn room(&self, name: &Name, options: &RoomOptions) -> Result<Arc<RoomConfig>, Error> {
        let settings = match self.public_settings(name) {
            _ if *name == main_room() => self.main_settings(options)?,
            Some(usual) => usual.for_options(options)?,
            None => self.settings.for_options(options)?,
        };
        Ok(self.room_with(name.clone(), settings))
    }

    pub fn room_with(&self, name: Name, settings: Settings) -> Arc<RoomConfig> {
        let is_usual = self.rated_rules().any(|rules| rules == settings.rules);
        let is_plain = (settings.rounds, settings.stack, settings.rebuys) == (None, None, None);
        Arc::new(RoomConfig { name, rated: is_usual && is_plain, settings })
    }

    /// Whoever opens `main` may set its pace, but not change its game or shut others out of it.
    fn main_settings(&self, options: &RoomOptions) -> Result<Settings, Error> {
        let host = &self.settings;
        if options.game.is_none_or(|game| game == host.rules.game()) {
            let asked = host.clone().with(&options.settings)?;
            let mut paced = host.clone();
            (paced.players, paced.wait, paced.turn) =
                (asked.players, asked.wait, asked.turn.or(host.turn));
            if asked == paced {
                return Ok(asked);
            }
        }
        let message = format!("room main always plays {}. Open a room of your own", host.rules);
        Err(Error::new(Code::RulesDiffer, message))
    }

    /// `usual` are the settings of a public room.
    pub fn table(&self, config: Arc<RoomConfig>, usual: Option<&Settings>) -> Table {
        let seeds =
            self.seed.map_or(Seeds::System, |seed| Seeds::repeatable(seed, config.name.folded()));

        let table = Table::new(config, seeds, self.stack.clone());
        match usual {
            Some(usual) => table.public(Pace::of(usual)),
            None => table,
        }
    }
}
