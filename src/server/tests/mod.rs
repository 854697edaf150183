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

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_util::either::Either;

use super::{Config, Services};
use crate::server::net::arrival::{self, Door};
use crate::server::net::tcp::ByteStream;
use crate::server::net::tcp::door::TcpDoor;
use crate::server::session::task;
use crate::store::{IN_MEMORY, Store};
use crate::testing::cards;

const FIRST_WORD: Duration = Duration::from_secs(120);
const IDLE: Duration = Duration::from_secs(7200);
/// What a pipe holds for a client that is not reading.
const PIPE: usize = 4096;

/// Every room plays `casino`, where a lone player is dealt 20 against the dealer's 17.
fn server() -> Arc<Services> {
    let config = Config {
        settings: "casino".parse().unwrap(),
        seed: Some(1),
        stack: cards("TC KH TD 7H 7D 8C"),
        hints: true,
        max_connections: 100,
        max_per_address: 2,
        first_word: FIRST_WORD,
        idle: IDLE,
        ..Config::default()
    };
    server_with(config)
}

fn server_with(config: Config) -> Arc<Services> {
    let (store, loaded) = Store::open(IN_MEMORY.as_ref()).unwrap();
    Services::new(config, store, loaded)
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
        let (near, far) = tokio::io::duplex(PIPE);
        let permit = server.admission.admit((address, 1).into()).unwrap();
        task::spawn(server, Box::new(ByteStream::new(far)), permit);
        Self(BufReader::new(Either::Left(near)))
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
        Self::at(server, Ipv4Addr::LOCALHOST.into()).await
    }

    /// A player who has bet 100, and the command that brings them back.
    async fn betting(server: &Arc<Services>, words: &str) -> (Self, String) {
        let mut client = Self::local(server).await;
        let resume = client.join_and_bet(words).await;
        (client, resume)
    }

    async fn join_and_bet(&mut self, words: &str) -> String {
        let key = self.ask(&format!("JOIN {words}"), "key").await;
        self.ask("BET 100", "bet").await;
        format!("RESUME {}", key["key"].as_str().unwrap())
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

    /// Sends a command, reads all its replies, and returns the last one of this type.
    async fn ask(&mut self, line: &str, kind: &str) -> Value {
        self.send(line).await;
        let mut wanted = None;
        loop {
            let event = self.event().await.unwrap_or_else(|| panic!("closed after {line}"));
            if event["type"] == kind {
                wanted = Some(event.clone());
            }
            if event["type"] == "ok" || event["type"] == "error" {
                return wanted.unwrap_or_else(|| panic!("{line} gave no {kind}, but {event}"));
            }
        }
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
