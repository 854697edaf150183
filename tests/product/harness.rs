//! A real server on a free port, and clients for it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, ExitStatus, Output, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The program, untouched by any `CARDROOM_` variable of whoever runs the tests.
pub fn cardroom() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cardroom"));
    for (name, _) in
        std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARDROOM_"))
    {
        command.env_remove(name);
    }
    command.env_remove("RUST_LOG");
    command
}

pub fn run(args: &[&str]) -> Output {
    cardroom().args(args).output().unwrap()
}

/// What a command prints, which must succeed and leave stderr alone.
pub fn stdout(args: &[&str]) -> String {
    let output = run(args);
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaint.is_empty(), "{args:?}: {complaint}");
    String::from_utf8(output.stdout).unwrap()
}

/// Runs in a folder of its own, and is killed on drop.
pub struct Server {
    pub address: SocketAddr,
    /// What it printed after its first line.
    pub stdout: BufReader<ChildStdout>,
    process: Child,
    folder: TempDir,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::spawn(cardroom().args(["--port", "0"]).args(flags))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let folder = TempDir::new().unwrap();
        let log = folder.path().join("log");
        command
            .current_dir(&folder)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(File::create(&log).unwrap());
        let mut process = command.spawn().unwrap();
        let (mut stdout, mut line) =
            (BufReader::new(process.stdout.take().unwrap()), String::new());
        stdout.read_line(&mut line).unwrap();
        let address =
            line.trim_end().strip_prefix("listening on ").and_then(|address| address.parse().ok());
        let address =
            address.unwrap_or_else(|| panic!("no server: {}", fs::read_to_string(log).unwrap()));
        Self { address, stdout, process, folder }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// Sends a signal such as `TERM`.
    pub fn signal(&self, name: &str) {
        let kill =
            Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.pid())]).status();
        assert!(kill.unwrap().success());
    }

    pub fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.process.wait().unwrap()
    }

    /// Stops the server, and returns its whole log.
    pub fn stop(&mut self) -> String {
        self.signal("TERM");
        assert!(self.wait().success());
        fs::read_to_string(self.folder().join("log")).unwrap()
    }

    /// A client in text mode, with the greeting still to read.
    pub fn text(&self) -> Client {
        Client::connect(self.address)
    }

    /// A client in JSON mode, with nothing left to read.
    pub fn json(&self) -> Client {
        let mut client = self.text();
        client.send("MODE JSON");
        client.read_to(r#""type":"ok""#);
        client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

pub struct Client {
    pub socket: TcpStream,
    pub reader: BufReader<TcpStream>,
}

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_nodelay(true).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self { reader: BufReader::new(socket.try_clone().unwrap()), socket }
    }

    pub fn send(&mut self, line: &str) {
        self.socket.write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// The next line without its CRLF, or `None` once the server has closed the connection.
    pub fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        self.reader.read_line(&mut line).unwrap();
        (!line.is_empty())
            .then(|| line.strip_suffix("\r\n").expect("every line ends in CRLF").to_owned())
    }

    /// The lines up to and including the first that contains `text`.
    pub fn read_to(&mut self, text: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.contains(text)) {
            lines.push(
                self.line().unwrap_or_else(|| panic!("closed before {text:?}, after {lines:#?}")),
            );
        }
        lines
    }

    /// Every line until the server closes the connection.
    pub fn rest(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.line()).collect()
    }

    /// Closes the connection without a `QUIT`, and returns all that came until the server noticed.
    pub fn hang_up(mut self) -> Vec<String> {
        self.socket.shutdown(Shutdown::Write).unwrap();
        self.rest()
    }

    pub fn event(&mut self) -> Value {
        serde_json::from_str(&self.line().expect("the connection is open")).unwrap()
    }

    /// Skips to the next event of this type.
    pub fn next(&mut self, kind: &str) -> Value {
        std::iter::repeat_with(|| self.event()).find(|event| event["type"] == kind).unwrap()
    }

    /// Sends a command in JSON mode, and returns every event up to its `ok` or `error`.
    pub fn ask(&mut self, line: &str) -> Events {
        self.send(line);
        let mut events: Vec<Value> = Vec::new();
        while events.last().is_none_or(|event| event["type"] != "ok" && event["type"] != "error") {
            events.push(self.event());
        }
        Events(events)
    }

    /// Like `ask`, for a command that must be accepted.
    pub fn ok(&mut self, line: &str) -> Events {
        let events = self.ask(line);
        assert_eq!(events.error(), None, "{line}: {events:#?}");
        events
    }
}

#[derive(Debug)]
pub struct Events(pub Vec<Value>);

impl Events {
    pub fn find(&self, kind: &str) -> Option<&Value> {
        self.0.iter().rfind(|event| event["type"] == kind)
    }

    /// The last event of this type, which must be there.
    pub fn get(&self, kind: &str) -> &Value {
        self.find(kind).unwrap_or_else(|| panic!("no {kind} in {self:#?}"))
    }

    /// The code that the command was refused with.
    pub fn error(&self) -> Option<&str> {
        self.find("error").and_then(|error| error["code"].as_str())
    }
}
