//! A round at a full table fits a terminal of 80 by 24.

use crate::harness::{Client, Server};

const ROUNDS: usize = 101;

/// Someone who plays by the prompts, and hits below 17.
struct Person {
    client: Client,
    screen: Vec<String>,
    /// How much of the screen has been answered.
    answered: usize,
}

impl Person {
    fn join(server: &Server, name: &str) -> Self {
        let mut person = Self { client: server.text(), screen: Vec::new(), answered: 0 };
        person.send(&format!("JOIN {name} den casino seats=5 turn=0 wait=3600"));
        person
    }

    /// Takes in all that has been sent, up to the end of what `line` causes.
    fn send(&mut self, line: &str) {
        self.client.send(&format!("{line}\nPING"));
        self.screen.extend(self.client.read_to("Still here"));
        self.screen.pop();
    }

    fn answer(&mut self) {
        self.send("");
        let news = &self.screen[self.answered..];
        let Some(prompt) = news.iter().rfind(|line| line.starts_with("Do you want")) else {
            return;
        };
        let own = self.screen.iter().rev().find_map(|line| {
            let (_, hand) = line.split_once(" have ")?;
            hand.split(['(', ')']).nth(1)?.trim_start_matches("soft ").parse::<u8>().ok()
        });
        let reply = match prompt {
            _ if prompt.contains("again") => "yes",
            _ if prompt.contains("Insure") => "no",
            _ if own < Some(17) => "hit",
            _ => "stand",
        };
        self.answered = self.screen.len();
        self.send(reply);
    }
}

/// The first person's screen, in rounds. Each runs from its heading to the next one.
fn rounds(people: &[&str]) -> Vec<Vec<String>> {
    let server = Server::start(&["--seed", "1", "--db", ":memory:"]);
    let mut people: Vec<_> = people.iter().map(|name| Person::join(&server, name)).collect();
    (people.len()..5).for_each(|_| people[0].send("BOT"));
    people.iter_mut().for_each(|person| person.send("BET 10"));
    let last = format!("--- Round {} ---", ROUNDS + 1);
    while !people[0].screen.contains(&last) {
        let lines =
            |people: &[Person]| people.iter().map(|person| person.screen.len()).sum::<usize>();
        let before = lines(&people);
        people.iter_mut().for_each(Person::answer);
        assert!(lines(&people) > before, "stuck after {:?}", people[0].screen.last());
    }
    let screen = people.swap_remove(0).screen;
    let rounds = screen.chunk_by(|_, line| !line.starts_with("--- Round"));
    rounds.skip(1).take(ROUNDS).map(<[_]>::to_vec).collect()
}

fn check(rounds: &[Vec<String>], names: [&str; 5]) {
    let mut lengths: Vec<_> = rounds.iter().map(Vec::len).collect();
    lengths.sort();
    println!("median {}, most {}", lengths[ROUNDS / 2], lengths[ROUNDS - 1]);
    assert!(lengths[ROUNDS / 2] <= 24, "{lengths:?}");

    for round in rounds {
        for line in round {
            assert!(line.len() <= 80 && !line.starts_with("Error"), "{line}");
            assert!(!line.contains(" of Spades") || line.starts_with('('), "two notations: {line}");
        }
        let is_table = |lines: &[String]| {
            let rows = lines.iter().zip(names);
            rows.into_iter()
                .all(|(row, name)| row.trim().starts_with(name) && row.ends_with(" chips"))
        };
        assert!(round.windows(5).any(is_table), "no results: {round:#?}");
        for name in &names[1..] {
            let verbs = ["stands", "hits", "doubles", "splits", "surrenders"];
            let is_turn = |line: &&String| {
                verbs.iter().any(|verb| line.starts_with(&format!("{name} {verb}")))
            };
            assert!(round.iter().filter(is_turn).count() <= 1, "{round:#?}");
        }
    }
    for advice in ["For another bet", "to be in it", "pays 2:1", "is the 10 of Hearts"] {
        let times = rounds.iter().flatten().filter(|line| line.contains(advice)).count();
        assert!(times <= 1, "{advice:?} is said {times} times");
    }
}

#[test]
fn a_round_with_four_house_players_fits_a_screen() {
    check(&rounds(&["ann"]), ["ann (you)", "bot#2", "bot#3", "bot#4", "bot#5"]);
}

#[test]
fn a_round_with_four_other_people_fits_a_screen() {
    check(&rounds(&["ann", "bob", "cy", "dee", "eve"]), ["ann (you)", "bob", "cy", "dee", "eve"]);
}
