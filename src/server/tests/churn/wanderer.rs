//! A registered player who goes from room to room, drops and resumes, and then has their books checked.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::visitor::Visitor;
use crate::server::tests::*;
use crate::table::HOLD;

pub const CASINO: &str = "casino min=1 max=2000";
const GAMES: [&str; 6] = [CASINO, CASINO, CASINO, "classic", "simple", "war"];

/// The clocks are short, since many never move.
pub fn join(rng: &mut StdRng, name: &str) -> String {
    let game = rng.random_range(0..GAMES.len());
    format!("JOIN {name} room{game} {} players=1 turn=1 wait=0.2", GAMES[game])
}

fn tenths(amount: &Value) -> i64 {
    (amount.as_f64().unwrap_or(0.0) * 10.0).round() as i64
}

fn find(events: Vec<Value>, kind: &str) -> Value {
    events.into_iter().find(|event| event["type"] == kind).unwrap_or_else(|| panic!("no {kind}"))
}

pub struct Wanderer {
    visitor: Visitor,
    name: String,
    resume: String,
    turn: Option<Value>,
    heard: Vec<Value>,
}

impl Wanderer {
    pub async fn register(server: &Arc<Services>, number: usize) -> Self {
        let (mut visitor, name) = (Visitor::arrive(server).await, format!("player{number}"));
        visitor.ask(&format!("JOIN {name} {name}")).await;
        let resume = resume_with(find(visitor.ask("REGISTER").await, "key"));
        visitor.ask("LEAVE").await;
        Self { visitor, name, resume, turn: None, heard: Vec::new() }
    }

    pub async fn step(&mut self, server: &Arc<Services>, rng: &mut StdRng) {
        let news = self.visitor.news();
        let is_lost = news.iter().any(|event| event["code"] == "not_seated");
        let mut turns =
            news.iter().filter(|event| event["type"] == "turn" && event["player"] == self.name);
        self.turn = turns.next_back().cloned().or(self.turn.take());
        self.heard.extend(news);
        let line = match (rng.random_range(0..40), self.turn.take()) {
            (roll @ (0 | 1), _) => {
                let older = std::mem::replace(&mut self.visitor, Visitor::arrive(server).await);
                if roll == 0 {
                    tokio::spawn(older.hang_up());
                }
                self.resume.clone()
            }
            (roll, _) if roll == 2 || is_lost => join(rng, &self.name),
            (_, Some(turn)) => {
                match turn["moves"].as_array().unwrap().choose(rng).unwrap().as_str() {
                    Some("flip") => "AUTO".to_owned(),
                    choice => format!("{} {}", choice.unwrap(), turn["id"]),
                }
            }
            (_, None) => "AGAIN".to_owned(),
        };
        self.visitor.send(&line).await;
    }

    /// Every chip is accounted for by a stored round, and none is left staked anywhere.
    pub async fn audit(mut self) -> Vec<Value> {
        self.visitor.send(&format!("JOIN {0} {0}", self.name)).await;
        tokio::time::sleep(2 * HOLD).await;
        self.heard.extend(self.visitor.news());
        let chips = tenths(&find(self.visitor.ask("SCORE").await, "score")["scores"][0]["chips"]);
        let history = find(self.visitor.ask("HISTORY 1000").await, "history");
        let rounds = history["rounds"].as_array().unwrap();
        let casino = rounds.iter().filter(|round| round["game"] == "casino");
        let mut stored: Vec<_> = casino.map(|round| tenths(&round["net"])).collect();
        if rounds.len() < 1000 {
            assert_eq!(chips, 10_000 + stored.iter().sum::<i64>(), "the books of {}", self.name);
            for net in self.announced_nets() {
                let place = stored.iter().position(|own| *own == net);
                stored.swap_remove(place.unwrap_or_else(|| panic!("a round of {net} was lost")));
            }
        }
        find(self.visitor.ask(&format!("BET {}", chips / 10)).await, "ok");
        self.visitor.hang_up().await;
        self.heard
    }

    fn announced_nets(&self) -> impl Iterator<Item = i64> {
        let ends = self.heard.iter().filter(|event| event["type"] == "round_end");
        let scores = ends.flat_map(|end| end["scores"].as_array().unwrap());
        let own = scores.filter(|score| score["player"] == self.name);
        own.map(|score| tenths(&score["net"])).filter(|&net| net != 0)
    }
}
