//! What slows a flood down must not slow these.

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::connection::Connection;
use crate::driver::{Pace, Room, drive};
use crate::load::{Load, ROUNDS};
use crate::report::Sides;
use crate::server::Server;
use crate::settings::Settings;
use crate::table::{Bot, Seating};

const SEATS: usize = 5;
/// About what such a table plays, so that it takes as long as the other loads.
const ROUNDS_A_SECOND: f64 = 3000.0;
const LONGEST: Duration = Duration::from_secs(600);

/// One script plays every seat, and waits for each reply.
pub fn in_step(settings: &Settings, seating: Seating) -> Result<Sides> {
    let load = Load::flat_out(settings, seating);
    settings.beside_baseline(|program| Ok(load.on_cardroom(program)?.figures(&[ROUNDS])))
}

/// Each seat has its own script, and none waits for another's reply.
pub fn independent(settings: &Settings) -> Result<Sides> {
    let rounds = (settings.length.as_secs_f64() * ROUNDS_A_SECOND).ceil() as u64;
    settings.beside_baseline(|program| {
        let server = Server::cardroom(program)?;
        let sit_down = |seat| {
            let mut connection = Connection::json(server.address)?;
            connection.ask(&format!("JOIN p{seat} bots casino\n"))?;
            Ok(Room::new(vec![connection], Bot::new(seat, SEATS, rounds)))
        };
        let mut bots: Vec<_> = (0..SEATS).map(sit_down).collect::<Result<_>>()?;
        let totals = drive(&mut bots, Pace::FlatOut, LONGEST)?;
        ensure!(totals.rounds == SEATS as u64 * rounds, "a bot missed a round");
        Ok(vec![(ROUNDS.0, rounds as f64 / totals.seconds)])
    })
}
