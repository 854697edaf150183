//! A whole server in this process, so that addresses can be made up and rooms broken. With pipes
//! for sockets, time can be paused too.

mod absences;
mod addresses;
mod autoplay;
mod churn;
mod crowds;
mod deadlines;
mod floods;
mod guests;
mod logins;
mod owners;
mod panics;
mod private_cards;
mod public_rooms;
mod stopping;
mod transports;

use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Instant, sleep, timeout};
use tokio_util::either::Either;

use super::{Config, Services};
use crate::server::net::arrival::{self, Door};
use crate::server::net::tcp::ByteStream;
use crate::server::net::tcp::door::TcpDoor;
use crate::server::session::task;
use crate::store::{IN_MEMORY, Store};
use crate::testing::cards;

const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);
const DAY: Duration = Duration::from_secs(24 * 3600);
const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);
const FIRST_WORD: Duration = Duration::from_secs(120);
const IDLE: Duration = Duration::from_secs(7200);
/// What a pipe holds for a client that is not reading.
const PIPE: usize = 4096;

/// Every room plays `casino`, where a lone player is dealt 20 against the dealer's 17.
fn server() -> Arc<Services> {
    server_with(Config {
        settings: "casino".parse().unwrap(),
        seed: Some(1),
        stack: cards("TC KH TD 7H 7D 8C"),
        max_connections: 100,
        max_per_address: 2,
        first_word: FIRST_WORD,
        idle: IDLE,
        ..Config::default()
    })
}

fn server_with(config: Config) -> Arc<Services> {
    let (store, loaded) = Store::open(IN_MEMORY.as_ref()).unwrap();
    Services::new(config, store, loaded)
}

/// A connection from `address`, of which the server holds `capacity` bytes at a time.
fn pipe(server: &Arc<Services>, address: IpAddr, capacity: usize) -> DuplexStream {
    let (near, far) = tokio::io::duplex(capacity);
    let permit = server.admission.admit((address, 1).into()).unwrap();
    task::spawn(server, Box::new(ByteStream::new(far)), permit);
    near
}

fn is_answer(event: &Value) -> bool {
    event["type"] == "ok" || event["type"] == "error"
}

/// The command that brings back whoever was sent this `key` event.
fn resume_with(key: Value) -> String {
    format!("RESUME {}", key["key"].as_str().unwrap())
}

/// A loopback connection that the server takes to be from `address`.
async fn socket(server: &Arc<Services>, address: IpAddr) -> TcpStream {
    let door = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
    let near = TcpStream::connect(door.local_addr().unwrap()).await.unwrap();
    let tcp: Arc<dyn Door> = Arc::new(TcpDoor);
    arrival::admit(door.accept().await.unwrap().0, (address, 1).into(), &tcp, server);
    near
}

/// For tests on real time, in which a line that never comes would be awaited for hours.
async fn within_a_minute(test: impl Future<Output = ()>) {
    timeout(Duration::from_secs(60), test).await.expect("a line never came");
}

/// Paused time runs on to the idle limit, so a line that never comes fails a test at once.
struct Client(BufReader<Either<DuplexStream, TcpStream>>);

impl Client {
    /// In text mode, with the greeting still to read.
    fn silent(server: &Arc<Services>, address: IpAddr) -> Self {
        Self(BufReader::new(Either::Left(pipe(server, address, PIPE))))
    }

    async fn over_tcp(server: &Arc<Services>, address: IpAddr) -> Self {
        let mut client = Self(BufReader::new(Either::Right(socket(server, address).await)));
        client.ask("MODE JSON", "ok").await;
        client
    }

    /// In JSON mode, with nothing left to read.
    async fn at(server: &Arc<Services>, address: IpAddr) -> Self {
        let mut client = Self::silent(server, address);
        client.ask("MODE JSON", "ok").await;
        client
    }

    async fn local(server: &Arc<Services>) -> Self {
        Self::at(server, LOOPBACK).await
    }

    /// One whose first command has been accepted.
    async fn after(server: &Arc<Services>, line: &str) -> Self {
        let mut client = Self::local(server).await;
        client.ask(line, "ok").await;
        client
    }

    /// A seated player, and the command that brings them back.
    async fn seated(server: &Arc<Services>, words: &str) -> (Self, String) {
        let mut client = Self::local(server).await;
        let key = client.ask(&format!("JOIN {words}"), "key").await;
        (client, resume_with(key))
    }

    /// The same, once they have bet 100.
    async fn betting(server: &Arc<Services>, words: &str) -> (Self, String) {
        let (mut client, resume) = Self::seated(server, words).await;
        client.ask("BET 100", "bet").await;
        (client, resume)
    }

    async fn send(&mut self, line: &str) {
        self.0.write_all(format!("{line}\n").as_bytes()).await.unwrap();
    }

    /// The next line, which is `Null` if it is text, or `None` once the connection has ended.
    async fn event(&mut self) -> Option<Value> {
        let mut line = String::new();
        let length = self.0.read_line(&mut line).await.unwrap();
        (length > 0).then(|| serde_json::from_str(&line).unwrap_or_default())
    }

    /// Skips to the next event of this type, or notice with this code.
    async fn next(&mut self, kind: &str) -> Value {
        loop {
            let event = self.event().await.unwrap_or_else(|| panic!("closed before {kind}"));
            if event["type"] == kind || event["code"] == kind {
                return event;
            }
        }
    }

    /// Sends a command, and returns all that comes up to its end.
    async fn run(&mut self, line: &str) -> Vec<Value> {
        self.send(line).await;
        let mut events = Vec::new();
        while !events.last().is_some_and(is_answer) {
            events.push(self.event().await.unwrap_or_else(|| panic!("closed after {line}")));
        }
        events
    }

    /// Runs a command, and returns the last event of this type.
    async fn ask(&mut self, line: &str, kind: &str) -> Value {
        let events = self.run(line).await;
        let wanted = events.iter().rfind(|event| event["type"] == kind).cloned();
        wanted.unwrap_or_else(|| panic!("{line} gave no {kind}, but {events:?}"))
    }

    /// The code of the error that a command must end in.
    async fn refusal(&mut self, line: &str) -> Value {
        self.ask(line, "error").await["code"].take()
    }

    async fn chips(&mut self) -> Value {
        self.ask("SCORE", "score").await["scores"][0]["chips"].take()
    }

    async fn read_to_end(&mut self) {
        while self.event().await.is_some() {}
    }

    /// Closes the connection without a `QUIT`, and waits until the server has noticed.
    async fn hang_up(mut self) {
        self.0.shutdown().await.unwrap();
        self.read_to_end().await;
    }
}
