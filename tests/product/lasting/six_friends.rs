//! Six friends play a match while they drop, the room empties and the server is killed, at random.
//!
//! `FRIENDS_SEEDS=200` makes it run long.

use std::collections::BTreeMap;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::club::{Club, HOME, TROLLS};
use crate::harness::{Client, Events};

const NAMES: [&str; 6] = ["ann", "bob", "cy", "dan", "eve", "fay"];
const ROUNDS: usize = 8;

#[test]
fn all_end_with_the_same_chips_winner_lock_and_kicks() {
    for seed in 0..std::env::var("FRIENDS_SEEDS").map_or(3, |count| count.parse().unwrap()) {
        println!("seed {seed}");
        let mut night = Night::new(seed);
        let mut kills = vec![night.rng.random_range(3..ROUNDS - 1), night.rng.random_range(0..3)];
        while night.announced.len() < ROUNDS {
            let played = night.announced.len();
            let is_due = |round: &mut usize| {
                played == ROUNDS - 1 || *round <= played && night.rng.random_bool(0.2)
            };
            if kills.pop_if(is_due).is_some() {
                night.kill();
            } else {
                night.step();
            }
            night.check();
        }
        assert!(kills.is_empty());
        night.check_ending();
    }
}

struct Night {
    rng: StdRng,
    club: Club,
    /// Each friend's connection, if they have one, and the line that brings them back.
    friends: Vec<(Option<Client>, String)>,
    pests_key: String,
    /// What each round's players won, as anyone was told it.
    announced: BTreeMap<u64, BTreeMap<String, f64>>,
    /// Those who were dealt into each round.
    dealt: BTreeMap<u64, Value>,
}

/// Each has their own, or their comings and goings would soon be paced.
fn address(friend: usize) -> String {
    format!("192.0.2.{friend}")
}

impl Night {
    fn new(seed: u64) -> Self {
        let (club, rng) = (Club::open(), StdRng::seed_from_u64(seed));
        let join = |words: String| {
            let (client, resume) = club.guest(HOME, &words);
            (Some(client), resume)
        };
        let mut friends =
            vec![join(format!("ann den casino rounds={ROUNDS} turn=0 wait=3600 password=plum"))];
        let invitation = friends[0].0.as_mut().unwrap().ok("INVITE").get("invite")["join"].clone();
        let invited =
            |name: &str| join(invitation.as_str().unwrap().replace("JOIN yourname", name));
        friends.extend(NAMES[1..].iter().map(|name| invited(name)));
        let (_pest, pests_key) = invited("pest");
        for line in ["KICK pest", "LOCK"] {
            friends[0].0.as_mut().unwrap().ok(line);
        }
        let (announced, dealt) = Default::default();
        Self { rng, club, friends, pests_key, announced, dealt }
    }

    fn hear(&mut self, events: &[Value]) {
        for event in events {
            let round = event["round"].as_u64().unwrap_or(0);
            if event["type"] == "round" {
                self.dealt.insert(round, event["players"].clone());
            } else if event["type"] == "round_end" {
                let rows = event["scores"].as_array().unwrap().iter();
                let played = rows
                    .filter(|row| self.dealt[&round].as_array().unwrap().contains(&row["player"]));
                let nets: BTreeMap<_, _> = played
                    .map(|row| {
                        (row["player"].as_str().unwrap().to_owned(), row["net"].as_f64().unwrap())
                    })
                    .collect();
                assert_eq!(*self.announced.entry(round).or_insert(nets.clone()), nets);
            }
        }
    }

    fn ask(&mut self, friend: usize, line: &str) -> Events {
        let events = self.friends[friend].0.as_mut().unwrap().ok(line);
        self.hear(&events.0);
        events
    }

    fn here(&self) -> Vec<usize> {
        (0..NAMES.len()).filter(|&friend| self.friends[friend].0.is_some()).collect()
    }

    fn drop_out(&mut self, friend: usize) {
        let lines = self.friends[friend].0.take().map(Client::hang_up).unwrap_or_default();
        self.hear(&lines.iter().map(|line| line.parse().unwrap()).collect::<Vec<_>>());
    }

    fn come_back(&mut self, friend: usize) {
        self.friends[friend].0 = Some(self.club.json_from(&address(friend)));
        let back = self.ask(friend, &self.friends[friend].1.clone());
        assert_eq!(
            [&back.get("resume")["player"], &back.get("resume")["room"]],
            [NAMES[friend], "den"]
        );
        assert_eq!(back.get("joined")["seat"], friend + 1);
    }

    fn kill(&mut self) {
        self.club.crash();
        self.friends.iter_mut().for_each(|(client, _)| *client = None);
    }

    fn step(&mut self) {
        let friend = self.rng.random_range(0..NAMES.len());
        match self.rng.random_range(0..100) {
            0..2 => (0..NAMES.len()).for_each(|friend| self.drop_out(friend)),
            2..8 => self.try_to_get_in(friend),
            _ if self.friends[friend].0.is_none() => self.come_back(friend),
            8..20 => self.drop_out(friend),
            _ => self.play(friend),
        }
    }

    fn play(&mut self, friend: usize) {
        let look = self.ask(friend, "LOOK");
        let bet = format!("BET {}", self.rng.random_range(10..50));
        match look
            .0
            .iter()
            .skip_while(|event| event["type"] != "table")
            .find(|event| event["type"] == "turn")
        {
            Some(turn) => {
                let action =
                    turn["moves"].as_array().unwrap().iter().choose(&mut self.rng).unwrap();
                self.ask(friend, action.as_str().unwrap());
            }
            None if look.get("table")["playing"] == false => drop(self.ask(friend, &bet)),
            None => {}
        }
    }

    /// Nobody gets in by a name, even with the password.
    fn try_to_get_in(&mut self, as_friend: usize) {
        let refusal = self
            .club
            .json_from(TROLLS)
            .ask(&format!("JOIN {} den password=plum", NAMES[as_friend]));
        assert!(matches!(refusal.error(), Some("name_taken" | "locked")), "{refusal:?}");
        let mut pest = self.club.json_from(TROLLS);
        assert!(pest.ok(&self.pests_key).get("resume")["room"].is_null());
        assert_eq!(pest.ask("JOIN pest den").error(), Some("banned"));
        pest.hang_up();
    }

    /// Each player's rounds and winnings, by what was announced.
    fn totals(&self) -> BTreeMap<String, (usize, f64)> {
        let mut totals = BTreeMap::<_, (usize, f64)>::new();
        for (name, net) in self.announced.values().flatten() {
            let total = totals.entry(name.clone()).or_default();
            *total = (total.0 + 1, total.1 + net);
        }
        totals
    }

    /// What was announced is stored, and `SCORE` and `STANDINGS` agree with it.
    fn check(&mut self) {
        let here = self.here();
        here.iter().for_each(|&friend| drop(self.ask(friend, "PING")));
        let Some(&friend) = here.first() else { return };
        let standings = self.ask(friend, "STANDINGS").get("standings").clone();
        let stored = standings["players"].as_array().unwrap().iter().map(|row| {
            let net = row["net"].as_f64().unwrap();
            assert_eq!(row["chips"].as_f64(), Some(1000.0 + net));
            (
                row["player"].as_str().unwrap().to_owned(),
                (row["rounds"].as_u64().unwrap() as usize, net),
            )
        });
        let totals = self.totals();
        assert_eq!(
            (stored.collect(), &standings["played"]),
            (totals.clone(), &json!(self.announced.len()))
        );
        let score = self.ask(friend, "SCORE");
        for row in score.get("score")["scores"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|_| standings["final"] == false)
        {
            let net = totals.get(row["player"].as_str().unwrap()).map_or(0.0, |total| total.1);
            assert_eq!(row["chips"].as_f64(), Some(1000.0 + net), "{row}");
        }
    }

    fn check_ending(&mut self) {
        let placed = || self.totals().into_iter().filter(|(_, (rounds, _))| *rounds > ROUNDS / 2);
        let best = placed().map(|(_, (_, net))| net).fold(f64::MIN, f64::max);
        let winners: Vec<_> =
            placed().filter(|(_, (_, net))| *net == best).map(|(name, _)| name).collect();
        for friend in 0..NAMES.len() {
            self.drop_out(friend);
            self.come_back(friend);
            self.check();
            let standings = self.ask(friend, "STANDINGS").get("standings").clone();
            let firsts =
                standings["players"].as_array().unwrap().iter().filter(|row| row["rank"] == 1);
            assert_eq!(json!(firsts.map(|row| &row["player"]).collect::<Vec<_>>()), json!(winners));
            let who = self.ask(friend, "WHO").get("who").clone();
            assert_eq!(
                [&who["owner"], &who["locked"], &who["kicked"]],
                [&json!("ann"), &json!(true), &json!(["pest"])]
            );
        }
    }
}
