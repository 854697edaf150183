//! One load on a fresh server, and the figures that come of it.

use std::path::Path;
use std::process::{Child, Command};

use anyhow::{Context, Result};

use crate::connection::Connection;
use crate::driver::{Pace, Room, Script, Totals, drive};
use crate::redis;
use crate::report::Figures;
use crate::server::{Server, new_folder};
use crate::settings::Settings;
use crate::table::Seating;

pub type Figure = (&'static str, fn(&Measured) -> f64);

pub const CPU: Figure = ("CPU us a command", |run| 1e6 * run.cpu_seconds / run.totals.commands());
pub const BUSY: Figure = ("% of a core", |run| 100.0 * run.cpu_seconds / run.totals.seconds);
pub const COMMANDS: Figure =
    ("commands a second", |run| run.totals.commands() / run.totals.seconds);
pub const ROUNDS: Figure = ("rounds a second", |run| run.totals.rounds as f64 / run.totals.seconds);
pub const BYTES: Figure =
    ("bytes a command", |run| run.totals.bytes as f64 / run.totals.commands().max(1.0));
pub const MEDIAN: Figure = ("median reply, ms", |run| 1e3 * run.totals.reply_seconds(50));
pub const P99: Figure = ("p99 reply, ms", |run| 1e3 * run.totals.reply_seconds(99));
pub const MEMORY: Figure = ("KB a player", |run| run.bytes_a_player / 1e3);

pub struct Measured {
    totals: Totals,
    cpu_seconds: f64,
    /// How much resident memory grew, from before the first connection to the end of the load.
    bytes_a_player: f64,
}

impl Measured {
    pub fn figures(&self, wanted: &[Figure]) -> Figures {
        wanted.iter().map(|(name, figure)| (*name, figure(self))).collect()
    }
}

#[derive(Clone, Copy)]
pub struct Load<'a> {
    pub settings: &'a Settings,
    pub seating: Seating,
    pub pace: Pace,
}

impl<'a> Load<'a> {
    pub fn flat_out(settings: &'a Settings, seating: Seating) -> Self {
        Self { settings, seating, pace: Pace::FlatOut }
    }

    pub fn on_cardroom(self, program: &Path) -> Result<Measured> {
        let server = Server::cardroom(program)?;
        let seat = || self.seating.seat(|| Connection::json(server.address));
        self.measure(&server, program == self.settings.program, seat)
    }

    pub fn over_websockets(self) -> Result<Measured> {
        let mut server =
            Server::cardroom_in(new_folder()?, &self.settings.program, &["--web-port=0"])?;
        let address = server.printed_address("web on http://")?;
        let seat = || self.seating.seat(|| Connection::json_over_websocket(address));
        self.measure(&server, true, seat)
    }

    /// Its clients read as many bytes a command as they did in `ours`.
    pub fn on_redis(self, ours: &Measured) -> Result<Measured> {
        let server = Server::redis(self.seating.connections)?;
        let subscribe = || redis::subscribe(server.address, self.seating, BYTES.1(ours));
        self.measure(&server, false, subscribe)
    }

    fn measure<S: Script>(
        self,
        server: &Server,
        profiled: bool,
        open_rooms: impl FnOnce() -> Result<Vec<Room<S>>>,
    ) -> Result<Measured> {
        let memory_before = server.resident_bytes()?;
        let mut rooms = open_rooms()?;
        let perf = self.settings.perf.as_ref().filter(|_| profiled);
        let perf = perf.map(|arguments| self.attach_perf(arguments, server)).transpose()?;
        let cpu_before = server.cpu_seconds()?;
        let totals = drive(&mut rooms, self.pace, self.settings.length)?;
        let cpu_seconds = server.cpu_seconds()? - cpu_before;
        let growth = server.resident_bytes()? - memory_before;
        perf.map(|mut perf| perf.wait()).transpose()?;
        let bytes_a_player = growth / self.seating.connections as f64;
        Ok(Measured { totals, cpu_seconds, bytes_a_player })
    }

    fn attach_perf(self, arguments: &str, server: &Server) -> Result<Child> {
        let (pid, seconds) = (server.pid(), self.settings.length.as_secs_f64());
        let arguments = format!("{arguments} -p {pid} -- sleep {seconds}");
        Command::new("perf").args(arguments.split_whitespace()).spawn().context("cannot run perf")
    }
}
