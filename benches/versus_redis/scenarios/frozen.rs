//! What watchers who never read do to the server's memory.

use std::time::Duration;

use anyhow::Result;

use crate::connection::Connection;
use crate::driver::{Pace, drive};
use crate::report::Sides;
use crate::server::Server;
use crate::settings::Settings;
use crate::table::Seating;

const TABLES: Seating = Seating::alone(3);
const WATCHERS: usize = 1500;
/// Each table plays this many rounds, which is about 3 MB for every watcher.
const ROUNDS: u64 = 3000;
const AFTERWARDS: Duration = Duration::from_secs(5);

pub fn watchers(settings: &Settings) -> Result<Sides> {
    settings.beside_baseline(|program| {
        let server = Server::cardroom(program)?;
        let mut tables = TABLES.seat(|| Connection::json(server.address))?;
        let before = server.resident_bytes()?;
        let watch = |number| {
            let mut watcher = Connection::json(server.address)?;
            watcher.ask(&format!("WATCH room{}\n", number % TABLES.rooms()))?;
            Ok(watcher)
        };
        let watchers: Vec<_> = (0..WATCHERS).map(watch).collect::<Result<_>>()?;

        let mut rounds = 0;
        while rounds < ROUNDS * TABLES.rooms() as u64 {
            rounds += drive(&mut tables, Pace::FlatOut, Duration::from_millis(200))?.rounds;
        }
        drop(watchers);
        drive(&mut tables, Pace::PerSecond(100), AFTERWARDS)?;
        Ok(vec![
            ("MB of growth at the peak", (server.peak_resident_bytes()? - before) / 1e6),
            ("MB 5 s after they go", (server.resident_bytes()? - before) / 1e6),
        ])
    })
}
