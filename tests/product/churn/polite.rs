//! Someone in `main` who reads everything and answers at once, whatever the others there do.

use std::sync::mpsc::{Receiver, TryRecvError};

use crate::harness::{Client, Server};

const FEWEST_ROUNDS: u64 = 20;

pub struct PolitePlayer {
    client: Client,
    name: &'static str,
}

impl PolitePlayer {
    pub fn sit_down(server: &Server, name: &'static str) -> Self {
        let mut client = server.json();
        client.ok(&format!("JOIN {name} main"));
        Self { client, name }
    }

    /// Plays until the sender of `ended` has gone. Being dropped or kept waiting fails a read.
    pub fn play_until(mut self, ended: &Receiver<()>) {
        let mut rounds = 0;
        while rounds < FEWEST_ROUNDS || ended.try_recv() == Err(TryRecvError::Empty) {
            rounds += 1;
            self.play_round(rounds);
        }
        println!("{} finished all of {rounds} rounds", self.name);
    }

    fn play_round(&mut self, round: u64) {
        self.client.send("AGAIN");
        loop {
            let event = self.client.event();
            let is_mine = event["player"] == self.name;
            match event["type"].as_str().unwrap() {
                "round" => {
                    let players = event["players"].as_array().unwrap();
                    assert!(players.contains(&self.name.into()), "dealt out: {event}");
                }
                "turn" if is_mine => {
                    let is_insurance = event["moves"][0] == "insure";
                    self.client.send(if is_insurance { "DECLINE" } else { "STAND" });
                }
                "move" if is_mine => assert_eq!(event["auto"], false, "the table moved for them"),
                "left" => assert!(!is_mine, "unseated: {event}"),
                "error" if event["code"] == "no_chips" => self.client.send("REBUY\nAGAIN"),
                "error" | "bye" => panic!("{} was sent {event}", self.name),
                "round_end" => {
                    assert!(event["round"] == round && event["void"] != true, "{event}");
                    return;
                }
                _ => {}
            }
        }
    }
}
