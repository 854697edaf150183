//! Stopping a full server, and starting it again.

use std::time::Instant;

use anyhow::{Context, Result};

use crate::connection::{Connection, lone_players};
use crate::report::Sides;
use crate::server::{Server, new_folder};
use crate::settings::Settings;

const BYE: &str = r#""type":"bye""#;

/// Half are in a round, and half in no room, since the server reaches them in different ways.
pub fn goodbyes(settings: &Settings) -> Result<Sides> {
    const HALF: usize = 9500;
    settings.beside_baseline(|program| {
        let server = Server::cardroom(program)?;
        let mut clients = lone_players(server.address, HALF)?;
        for _ in 0..HALF {
            clients.push(Connection::json(server.address)?);
        }
        server.ask_to_stop()?;
        let heard = clients.into_iter().map(|mut client| client.read_to(&[BYE]));
        Ok(vec![("connections with no bye", heard.filter(Result::is_err).count() as f64)])
    })
}

/// Each guest has a room of their own, which is the most that there can be to save.
pub fn restart(settings: &Settings) -> Result<Sides> {
    settings.beside_baseline(|program| {
        let folder = new_folder()?;
        let server = Server::cardroom_in(folder.clone(), program, &[])?;
        let mut players = lone_players(server.address, 9999)?;
        let mut last = Connection::json(server.address)?;
        let joined = last.ask("JOIN last last\n")?;
        let key = joined.split_once(r#""key":""#).and_then(|(_, on)| on.split('"').next());
        let resume = format!("RESUME {}\n", key.context("no key came")?);
        players.push(last);

        let stopping = Instant::now();
        server.ask_to_stop()?;
        for mut player in players {
            // `goodbyes` counts those who get none.
            let _ = player.read_to(&[BYE]);
        }
        server.await_exit()?;
        let (stop_time, starting) = (stopping.elapsed(), Instant::now());
        let server = Server::cardroom_in(folder, program, &[])?;
        let resumed = Connection::json(server.address)?.ask(&resume);
        let is_back = resumed.is_ok_and(|reply| reply.contains(r#""room":"last""#));
        Ok(vec![
            ("seconds to stop", stop_time.as_secs_f64()),
            ("seconds to answer RESUME", starting.elapsed().as_secs_f64()),
            ("1 if that guest is back", is_back.into()),
        ])
    })
}
