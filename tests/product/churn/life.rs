//! Registered players who wander between rooms, drop and resume, and then have their books checked.

use std::collections::HashMap;
use std::net::Shutdown;
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::rooms::join;
use crate::harness::{Client, Events, Server};

/// Few enough that `HISTORY` holds them all, and that bets of 1 never call for a rebuy.
const ROUNDS_A_LIFE: usize = 60;

fn tenths(amount: &Value) -> i64 {
    (amount.as_f64().unwrap_or(0.0) * 10.0).round() as i64
}

/// One registered player, from their first command to the audit of their account.
pub struct Life<'a> {
    server: &'a Server,
    rng: StdRng,
    client: Client,
    name: String,
    key: String,
    /// How often each net result of a casino round was announced to them.
    announced: HashMap<i64, usize>,
    rounds: usize,
    turn: Option<Value>,
    dealt_in: bool,
    seated: bool,
}

impl<'a> Life<'a> {
    pub fn begin(server: &'a Server, number: u64) -> Self {
        let (mut client, name) = (server.json(), format!("player{number}"));
        client.ok(&format!("JOIN {name} {name}"));
        let key = client.ok("REGISTER").get("key")["key"].as_str().unwrap().to_owned();
        client.ok("LEAVE");
        let rng = StdRng::seed_from_u64(number);
        Self {
            server,
            rng,
            client,
            name,
            key,
            announced: HashMap::new(),
            rounds: 0,
            turn: None,
            dealt_in: false,
            seated: false,
        }
    }

    /// A read that a stuck table leaves unanswered fails the test.
    pub fn play(mut self, pace: &SyncSender<()>) {
        while self.rounds < ROUNDS_A_LIFE {
            match self.rng.random_range(0..100) {
                0 | 1 => self.reconnect(),
                2 => self.change_rooms(),
                3 => _ = pace.try_send(()),
                _ if !self.seated => self.change_rooms(),
                _ => self.take_a_step(),
            }
        }
        self.audit();
    }

    fn change_rooms(&mut self) {
        let command = join(&mut self.rng, &self.name);
        self.ask(&command);
    }

    fn reconnect(&mut self) {
        if self.rng.random() {
            self.client.socket.shutdown(Shutdown::Both).unwrap();
        }
        let _older = std::mem::replace(&mut self.client, self.server.json());
        (self.turn, self.dealt_in, self.seated) = (None, false, false);
        assert_eq!(self.ask(&format!("RESUME {}", self.key)).error(), None);
    }

    fn take_a_step(&mut self) {
        if let Some(turn) = self.turn.take() {
            let action =
                turn["moves"].as_array().unwrap().choose(&mut self.rng).unwrap().as_str().unwrap();
            self.ask(&if action == "flip" {
                "AUTO".to_owned()
            } else {
                format!("{action} {}", turn["id"])
            });
            return;
        }
        let rounds = self.rounds;
        if !self.dealt_in {
            self.ask("AGAIN");
        }
        while self.seated && self.turn.is_none() && self.rounds == rounds {
            let event = self.client.event();
            self.hear(&event);
        }
    }

    fn ask(&mut self, command: &str) -> Events {
        let events = self.client.ask(command);
        events.0.iter().for_each(|event| self.hear(event));
        events
    }

    fn hear(&mut self, event: &Value) {
        let is_me = |entry: &&Value| entry["player"] == self.name;
        match event["type"].as_str().unwrap() {
            "joined" if is_me(&event) => (self.seated, self.dealt_in) = (true, false),
            "left" if is_me(&event) => (self.seated, self.turn) = (false, None),
            "table" => {
                self.seated = event["seats"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|seat| is_me(&seat) && seat["away"] == false)
            }
            "turn" if is_me(&event) => self.turn = Some(event.clone()),
            "round" => {
                self.dealt_in =
                    event["players"].as_array().unwrap().iter().any(|player| *player == self.name)
            }
            "round_end" => {
                let own = event["scores"].as_array().unwrap().iter().find(is_me);
                if let Some(net) = own.and_then(|score| score.get("net")).filter(|_| self.dealt_in)
                {
                    *self.announced.entry(tenths(net)).or_default() += 1;
                }
                (self.turn, self.dealt_in, self.rounds) = (None, false, self.rounds + 1);
            }
            _ => {}
        }
    }

    /// Every chip is accounted for by a stored round, and none is left staked anywhere.
    fn audit(mut self) {
        self.ask(&format!("JOIN {0} {0}", self.name));
        let (start, mut refusal) = (Instant::now(), String::new());
        while start.elapsed() < Duration::from_secs(60) {
            let chips = tenths(&self.client.ok("SCORE").get("score")["scores"][0]["chips"]);
            let history = self.client.ok("HISTORY 1000");
            let rounds = history.get("history")["rounds"].as_array().unwrap();
            let nets: Vec<_> = rounds
                .iter()
                .filter(|round| round["game"] == "casino")
                .map(|round| tenths(&round["net"]))
                .collect();
            // Both fail for as long as a hand that was left behind is still in play.
            if chips != 10_000 + nets.iter().sum::<i64>() {
                refusal = format!("{chips} tenths after {nets:?}");
            } else if let Some(code) = self.client.ask(&format!("BET {}", chips / 10)).error() {
                refusal = code.to_owned();
            } else {
                for (net, times) in &self.announced {
                    assert!(
                        nets.iter().filter(|stored| *stored == net).count() >= *times,
                        "a round of {net} was lost"
                    );
                }
                return;
            }
        }
        panic!("the books of {} do not balance: {refusal}", self.name);
    }
}
