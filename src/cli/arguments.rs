//! The arguments that several subcommands share.

use std::net::Ipv6Addr;
use std::path::PathBuf;
use std::time::Duration;

use crate::store::{Database, OpenError};

pub const DEFAULT_DB: &str = "cardroom.db";

/// The `--db` of a tool that reads the server's database.
#[derive(clap::Args)]
pub struct DatabaseArg {
    /// The server's database
    #[arg(long = "db", env = "CARDROOM_DB", value_name = "PATH", default_value = DEFAULT_DB)]
    pub path: PathBuf,
}

impl DatabaseArg {
    pub fn open(&self) -> Result<Database, OpenError> {
        Database::inspect(&self.path)
    }
}

/// Where a client finds the server.
#[derive(clap::Args)]
pub struct ServerArg {
    /// The server's address or name
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1")]
    pub host: String,

    /// The server's port
    #[arg(long, value_name = "N", default_value_t = 7000)]
    pub port: u16,
}

impl ServerArg {
    pub fn address(&self) -> String {
        match self.host.parse::<Ipv6Addr>() {
            Ok(v6) => format!("[{v6}]:{}", self.port),
            Err(_) => format!("{}:{}", self.host, self.port),
        }
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= 1e9);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds above 0, such as 30 or 0.5")
}
