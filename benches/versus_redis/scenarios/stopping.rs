//! Stopping a full server.

use anyhow::Result;

use crate::connection::{Connection, lone_players};
use crate::report::Sides;
use crate::server::Server;
use crate::settings::Settings;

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
        let heard = clients.into_iter().map(|mut client| client.read_to(&[r#""type":"bye""#]));
        Ok(vec![("connections with no bye", heard.filter(Result::is_err).count() as f64)])
    })
}
