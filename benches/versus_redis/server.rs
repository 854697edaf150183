//! A fresh server of either kind on loopback, and what Linux says of its process.

use std::fs;
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::rc::Rc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::connection::PATIENCE;

/// Where a server keeps its files. It lasts as long as any server that uses it.
pub type Folder = Rc<TempDir>;

pub fn new_folder() -> Result<Folder> {
    // Not the system's temporary folder, which may be in memory and make commits free.
    Ok(Rc::new(TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?))
}

/// It is killed on drop.
pub struct Server {
    pub address: SocketAddr,
    _folder: Folder,
    process: Child,
    stdout: BufReader<ChildStdout>,
}

impl Server {
    pub fn cardroom(program: &Path) -> Result<Self> {
        Self::cardroom_in(new_folder()?, program, &[])
    }

    pub fn cardroom_in(folder: Folder, program: &Path, flags: &[&str]) -> Result<Self> {
        let mut server =
            Self::spawn(folder, Command::new(program).args(["--port", "0"]).args(flags))?;
        server.address = server.printed_address("listening on ")?;
        Ok(server)
    }

    pub fn redis(connections: usize) -> Result<Self> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let (port, clients) = (address.port().to_string(), (connections + 100).to_string());
        let flags =
            ["--bind", "127.0.0.1", "--port", &port, "--save", "", "--maxclients", &clients];
        let mut server = Self::spawn(new_folder()?, Command::new("redis-server").args(flags))?;
        server.printed_after("Ready to accept")?;
        server.address = address;
        Ok(server)
    }

    fn spawn(folder: Folder, command: &mut Command) -> Result<Self> {
        command.current_dir(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().with_context(|| {
            format!("cannot start {:?}. Is it installed?", command.get_program())
        })?;
        let stdout = BufReader::new(process.stdout.take().context("no stdout")?);
        Ok(Self { address: ([127, 0, 0, 1], 0).into(), _folder: folder, process, stdout })
    }

    /// The rest of the next line of stdout that has `words`.
    fn printed_after(&mut self, words: &str) -> Result<String> {
        let mut lines = (&mut self.stdout).lines().map_while(Result::ok);
        let rest = lines.find_map(|line| Some(line.split_once(words)?.1.to_owned()));
        rest.with_context(|| format!("the server ended before it printed {words:?}"))
    }

    pub fn printed_address(&mut self, words: &str) -> Result<SocketAddr> {
        Ok(self.printed_after(words)?.split([' ', ',']).next().unwrap_or_default().parse()?)
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// User and system time of all its threads. Linux counts it in hundredths of a second.
    pub fn cpu_seconds(&self) -> Result<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.pid()))?;
        let after_name = stat.rsplit(')').next().unwrap_or_default();
        let ticks = after_name.split_whitespace().skip(11).take(2).map(str::parse::<f64>);
        Ok(ticks.sum::<Result<f64, _>>()? / 100.0)
    }

    pub fn resident_bytes(&self) -> Result<f64> {
        self.status_bytes("VmRSS:")
    }

    pub fn peak_resident_bytes(&self) -> Result<f64> {
        self.status_bytes("VmHWM:")
    }

    /// Sends SIGTERM.
    pub fn ask_to_stop(&self) -> Result<()> {
        let kill = Command::new("sh").args(["-c", &format!("kill {}", self.pid())]).status()?;
        ensure!(kill.success(), "cannot signal the server");
        Ok(())
    }

    pub fn await_exit(mut self) -> Result<()> {
        let start = Instant::now();
        while self.process.try_wait()?.is_none() {
            ensure!(start.elapsed() < PATIENCE, "the server did not stop");
            sleep(Duration::from_millis(5));
        }
        ensure!(self.process.wait()?.success(), "the server stopped with an error");
        Ok(())
    }

    fn status_bytes(&self, field: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid()))?;
        let kibibytes = status.split_once(field).and_then(|(_, on)| on.split_whitespace().next());
        Ok(kibibytes.context("the server has ended")?.parse::<f64>()? * 1024.0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
