//! The memory of a player who comes through OpenSSH's `ssh`, with a terminal.

use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use crate::connection::{Connection, PATIENCE};
use crate::report::Sides;
use crate::server::{Server, new_folder};
use crate::settings::Settings;

const PER_ROOM: usize = 5;
/// These come first and are not counted, since they pay for the code that is loaded only once.
const WARM_UP_ROOMS: usize = 10;
const COUNTED_ROOMS: usize = 60;
/// A guest, who uses none of the user's own settings, keys or known hosts.
const FLAGS: &str = "-tt -F none -o PubkeyAuthentication=no -o LogLevel=error \
                     -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null";

struct Ssh(Child);

impl Drop for Ssh {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn memory(settings: &Settings) -> Result<Sides> {
    let mut server = Server::cardroom_in(new_folder()?, &settings.program, &["--ssh-port=0"])?;
    let address = server.printed_address("ssh on ")?;
    let mut observer = Connection::json(server.address)?;
    let (mut players, mut before) = (Vec::new(), 0.0);
    for room in 0..WARM_UP_ROOMS + COUNTED_ROOMS {
        if room == WARM_UP_ROOMS {
            before = server.resident_bytes()?;
        }
        for seat in 0..PER_ROOM {
            players.push(join(address, room, seat)?);
        }
        await_full_rooms(&mut observer, room + 1)?;
    }
    let each = (server.resident_bytes()? - before) / (COUNTED_ROOMS * PER_ROOM) as f64;
    Ok(vec![("SSH", vec![("KB a player", each / 1e3)])])
}

fn join(address: SocketAddr, room: usize, seat: usize) -> Result<Ssh> {
    let name = format!("p{room}s{seat}");
    let mut ssh = Command::new("ssh");
    ssh.args(FLAGS.split_whitespace())
        .arg(format!("ssh://{name}@{address}"))
        .arg(format!("JOIN {name} room{room} classic"))
        .env("TERM", "xterm-256color")
        .stdin(Stdio::piped())
        .stdout(Stdio::null());
    Ok(Ssh(ssh.spawn().context("cannot start ssh. Is it installed?")?))
}

/// `ROOMS` lists 100 rooms, which is enough.
fn await_full_rooms(observer: &mut Connection, rooms: usize) -> Result<()> {
    let (start, full) = (Instant::now(), format!(r#""seated":{PER_ROOM}"#));
    while observer.ask("ROOMS\n")?.matches(&full).count() < rooms {
        ensure!(start.elapsed() < PATIENCE, "some players never sat down");
        sleep(Duration::from_millis(20));
    }
    Ok(())
}
