//! Someone in `main` who reads everything and answers promptly, whatever the others there do.

use super::visitor::Visitor;
use crate::server::tests::*;

/// The rude may hold each round up for `main`'s usual clocks, and no longer.
const MOST_STEPS_A_ROUND: u64 = 3000;

pub struct PolitePlayer {
    visitor: Visitor,
    name: &'static str,
    heard: Vec<Value>,
    rounds: u64,
}

impl PolitePlayer {
    pub async fn sit_down(server: &Arc<Services>, name: &'static str) -> Self {
        let mut visitor = Visitor::arrive(server).await;
        visitor.ask(&format!("JOIN {name} main")).await;
        visitor.send("BET 1").await;
        Self { visitor, name, heard: Vec::new(), rounds: 0 }
    }

    pub async fn step(&mut self) {
        for event in self.visitor.news() {
            let is_mine = event["player"] == self.name;
            match event["type"].as_str().unwrap() {
                "round" if self.rounds > 0 => {
                    let players = event["players"].as_array().unwrap();
                    assert!(players.contains(&self.name.into()), "dealt out: {event}");
                }
                "turn" if is_mine && event["moves"][0] == "insure" => {
                    self.visitor.send("DECLINE").await
                }
                "turn" if is_mine => self.visitor.send("STAND").await,
                "move" if is_mine => assert_eq!(event["auto"], false, "the table moved for them"),
                "left" => assert!(!is_mine, "unseated: {event}"),
                "error" | "bye" => panic!("{} was sent {event}", self.name),
                "round_end" => {
                    assert!(event["void"] != true, "{event}");
                    self.rounds += 1;
                    self.visitor.send("AGAIN").await;
                }
                _ => {}
            }
            self.heard.push(event);
        }
    }

    pub async fn leave(self, steps: u64) -> Vec<Value> {
        assert!(self.rounds > steps / MOST_STEPS_A_ROUND, "only {} rounds", self.rounds);
        self.visitor.hang_up().await;
        self.heard
    }
}
