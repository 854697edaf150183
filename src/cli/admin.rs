//! `cardroom admin`: one command, run as an operator.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, anyhow, bail, ensure};

use super::arguments::DatabaseArg;
use crate::protocol::Message;
use crate::server::AdminSocket;

/// Only a server that is stuck or suspended takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// The command, such as WHO ALL, or BAN troll 7d. HELP lists them
    #[arg(required = true, value_name = "COMMAND")]
    words: Vec<String>,

    /// How the reply is printed
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    format: ReplyFormat,

    #[command(flatten)]
    db: DatabaseArg,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ReplyFormat {
    /// For people
    #[value(alias = "table")]
    Text,
    /// For programs: the protocol's messages, one a line
    Json,
}

/// The server's reply has been printed, and says why.
#[derive(Debug, thiserror::Error)]
#[error("the server refused the command")]
pub struct Refused;

pub fn run(args: &Args) -> anyhow::Result<()> {
    let command = args.words.join(" ");
    ensure!(!command.contains(['\r', '\n']), "the command has a line break. Give one at a time");
    let is_json = args.format == ReplyFormat::Json;

    let socket = connect(&args.db.path)?;
    let (setup, replies_to_setup) = if is_json { ("MODE JSON\n", 2) } else { ("", 0) };
    let reply =
        exchange(socket, &format!("{setup}{command}\n")).context("the server did not answer")?;
    let reply = reply.get(replies_to_setup..).unwrap_or_default();
    let Some(last) = reply.last() else {
        bail!("the server did not answer. Check the command, and that the server is still running")
    };

    let is_refused = match args.format {
        ReplyFormat::Json => matches!(Message::from_json(last, None)?, Message::Error(_)),
        ReplyFormat::Text => reply.iter().any(|line| line.starts_with("Error: ")),
    };
    let text = reply.join("\n");
    if is_refused && !is_json {
        writeln!(io::stderr(), "{text}")?;
    } else {
        writeln!(io::stdout(), "{text}")?;
    }
    if is_refused { Err(Refused.into()) } else { Ok(()) }
}

fn connect(database: &Path) -> anyhow::Result<UnixStream> {
    let path = database.display();
    AdminSocket::connect(database).map_err(|error| match error.kind() {
        ErrorKind::NotFound | ErrorKind::ConnectionRefused => anyhow!(
            "no server is running on {path}. Start one, or name the running server's database \
             file with --db"
        ),
        ErrorKind::PermissionDenied => {
            anyhow!("only the user who runs the server of {path} may do this. Try it with sudo")
        }
        _ => anyhow!("cannot reach the server of {path}: {error}"),
    })
}

/// The server closes the connection once it has answered all that was sent.
fn exchange(mut socket: UnixStream, lines: &str) -> io::Result<Vec<String>> {
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.write_all(lines.as_bytes())?;
    socket.shutdown(Shutdown::Write)?;
    BufReader::new(socket).lines().collect()
}
