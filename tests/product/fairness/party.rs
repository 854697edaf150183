//! Players who keep a transcript, and `cardroom verify` to run on it.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::harness::{Client, Events, Server, cardroom};

/// The same shoes on every run, so that a test always meets the same splits and refills.
pub fn seeded_server() -> Server {
    Server::start(&["--seed", "1"])
}

pub struct Recorder {
    client: Client,
    pub seen: Vec<Value>,
}

impl Recorder {
    pub fn connect(server: &Server) -> Self {
        let mut client = server.text();
        client.send("MODE JSON");
        let hello = client.read_to(r#""type":"hello""#).pop().unwrap();
        let seen = vec![serde_json::from_str(&hello).unwrap(), client.event()];
        Self { client, seen }
    }

    pub fn entering(server: &Server, command: &str) -> Self {
        let mut recorder = Self::connect(server);
        recorder.ok(command);
        recorder
    }

    /// Sends a command that must be accepted. The reply includes whatever was unread before it.
    pub fn ok(&mut self, command: &str) -> Events {
        let events = self.client.ok(command);
        self.seen.extend(events.0.iter().cloned());
        events
    }

    pub fn catch_up(&mut self) {
        self.ok("PING");
    }

    pub fn hang_up(self) {
        self.client.hang_up();
    }

    pub fn read_to_the_end(&mut self) {
        let rest = self.client.rest();
        self.seen.extend(rest.iter().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    }

    pub fn all<'a>(&'a self, kind: &'a str) -> impl DoubleEndedIterator<Item = &'a Value> {
        self.seen.iter().filter(move |event| event["type"] == kind)
    }

    pub fn last<'a>(&'a self, kind: &'a str) -> &'a Value {
        self.all(kind).next_back().unwrap_or_else(|| panic!("no {kind} in {:#?}", self.seen))
    }

    /// How many events have this field, with this value.
    pub fn count(&self, field: &str, value: impl Into<Value>) -> usize {
        let value = value.into();
        self.seen.iter().filter(|event| event[field] == value).count()
    }

    pub fn open_turn(&self) -> Option<&Value> {
        let latest = self.seen.iter().rfind(|e| e["type"] == "turn" || e["type"] == "round_end");
        latest.filter(|event| event["type"] == "turn")
    }
}

/// Everyone at one blackjack table. They are `p1`, `p2` and so on, in seat order.
pub struct Party {
    pub players: Vec<Recorder>,
    /// They split whatever they can, and otherwise hit below this total.
    pub stand_on: u64,
}

impl Party {
    /// Opens room `den`, where no clock runs out however slow the test is.
    pub fn seat(server: &Server, count: usize, rules: &str) -> Self {
        let join = |n| format!("JOIN p{n} den {rules} players={count} turn=0 wait=600");
        let mut players: Vec<_> =
            (1..=count).map(|n| Recorder::entering(server, &join(n))).collect();
        players[0].catch_up();
        Self { players, stand_on: 17 }
    }

    /// The player in the first seat, who is always up to date.
    pub fn first(&self) -> &Recorder {
        &self.players[0]
    }

    /// Makes one move, or gets the next round dealt.
    pub fn step(&mut self) {
        match self.first().open_turn() {
            Some(turn) => {
                let (seat, command) = (turn["seat"].as_u64().unwrap(), self.choose(turn));
                self.players[seat as usize - 1].ok(command);
            }
            None => self.players.iter_mut().for_each(|player| drop(player.ok("AGAIN"))),
        }
        self.players[0].catch_up();
    }

    fn choose(&self, turn: &Value) -> &'static str {
        let total = turn["total"].as_u64().unwrap();
        let wishes = [
            ("insure", true),
            ("split", true),
            ("double", total == 11),
            ("surrender", total == 16 && self.stand_on == 17),
            ("hit", total < self.stand_on),
        ];
        let offered = |name: &str| turn["moves"].as_array().unwrap().contains(&name.into());
        let chosen = wishes.into_iter().find(|&(name, wished)| wished && offered(name));
        chosen.map_or("stand", |(name, _)| name)
    }

    pub fn play_until(&mut self, done: impl Fn(&Recorder) -> bool) {
        for _ in 0..50_000 {
            if done(self.first()) {
                return;
            }
            self.step();
        }
        panic!("what the test waits for never happens at this table");
    }

    pub fn finish_round(&mut self) {
        self.play_until(|first| first.open_turn().is_none());
    }

    /// Finishes the round, and sends everyone home. The first player goes last, and so has seen
    /// every shoe revealed unless somebody is watching.
    pub fn disband(mut self) -> Recorder {
        self.finish_round();
        self.players.iter_mut().rev().for_each(|player| drop(player.ok("LEAVE")));
        self.players.swap_remove(0)
    }
}

pub fn transcript(events: &[Value]) -> String {
    events.iter().map(|event| format!("{event}\n")).collect()
}

/// What `cardroom verify -` says: `Ok` if it exits 0, and `Err` if it exits 1.
pub fn verify(file: impl AsRef<[u8]>) -> Result<String, String> {
    let mut command = cardroom();
    command.args(["verify", "-"]).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(file.as_ref()).unwrap();
    let output = child.wait_with_output().unwrap();
    match output.status.code() {
        Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
        Some(1) => Err(String::from_utf8(output.stderr).unwrap()),
        _ => panic!("{output:?}"),
    }
}
