//! One run against a fresh server of either kind, on loopback.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::engine::{self, Plan, Summary};
use crate::redis::Channel;

const CARDROOM: &str = env!("CARGO_BIN_EXE_cardroom");

#[derive(Clone, Copy)]
pub struct Shape {
    pub connections: usize,
    pub per_room: usize,
    pub seconds: u64,
    pub rate: Option<u32>,
    pub register: bool,
}

struct Running {
    process: Child,
    stdout: BufReader<ChildStdout>,
    _folder: TempDir,
}

impl Running {
    /// Starts a server, and returns its first line that contains `ready`.
    fn start(command: &mut Command, ready: &str) -> Result<(Self, String)> {
        // Not the system's temporary folder, which may be in memory and make commits free.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        let started =
            command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut process = started.with_context(|| {
            format!("cannot start {:?}. Is it installed?", command.get_program())
        })?;
        let stdout = BufReader::new(process.stdout.take().context("no stdout")?);
        let mut running = Self { process, stdout, _folder: folder };
        let line =
            (&mut running.stdout).lines().map_while(Result::ok).find(|line| line.contains(ready));
        Ok((running, line.context("the server did not start")?))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn cardroom(shape: Shape) -> Result<Summary> {
    let (server, line) =
        Running::start(Command::new(CARDROOM).args(["--port", "0"]), "listening on")?;
    let (port, pid) = (line.rsplit(':').next().context("no port")?, server.process.id());
    let Shape { connections, per_room, seconds, rate, register } = shape;
    let flags = format!(
        "load --format json --port {port} --pid {pid} \
         --connections {connections} --per-room {per_room} --seconds {seconds}"
    );
    let mut load = Command::new(CARDROOM);
    load.args(flags.split(' '))
        .args(rate.map(|rate| format!("--rate={rate}")))
        .args(register.then_some("--register"));
    let output = load.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the load failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// The same shape of load on Redis, with as many `bytes` read for each command.
pub fn redis(shape: Shape, bytes: f64) -> Result<Summary> {
    let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
    let (port, clients) = (address.port().to_string(), (shape.connections + 100).to_string());
    let flags = ["--bind", "127.0.0.1", "--port", &port, "--save", "", "--maxclients", &clients];
    let (server, _) = Running::start(Command::new("redis-server").args(flags), "Ready to accept")?;
    let plan = Plan {
        rooms: shape.connections / shape.per_room,
        length: Duration::from_secs(shape.seconds),
        rate: shape.rate.map(f64::from),
        pid: Some(server.process.id()),
    };
    let address = address.to_string();
    let load = engine::run(&plan, async |number| {
        Channel::open(&address, number, shape.per_room, bytes).await
    });
    Ok(tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(load)?)
}
