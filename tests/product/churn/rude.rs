//! Clients who try to spoil things for the others, above all in `main`.

use std::collections::VecDeque;
use std::io::Write;
use std::net::Shutdown;
use std::sync::mpsc::Receiver;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::rooms::{join, random_room};
use crate::harness::{Client, Server};

/// Each is one visit, under a number of its own. Those that others must read are short, because
/// the server slows them to a few commands a second.
pub const ACTS: [fn(&Server, u64); 9] = [
    come_and_go,
    change_bets,
    chat_under_new_names,
    impose_a_clock,
    pipe_in_questions,
    drop_and_resume,
    rename,
    ask_for_odd_odds,
    imitate_a_name,
];
const FROZEN_AT_ONCE: usize = 200;

pub fn open_main_with_no_time_to_think(server: &Server) -> Client {
    let mut opener = server.json();
    opener.ok("JOIN opener main turn=0.001 wait=0");
    opener
}

/// Sends a whole script at once. It may be slowed down, but each line must get its answer.
/// Returns the codes of the refusals.
fn pipe(server: &Server, script: &str) -> Vec<String> {
    let mut client = server.json();
    client.socket.write_all(script.as_bytes()).unwrap();
    client.socket.shutdown(Shutdown::Write).unwrap();
    let lines = std::iter::from_fn(|| client.line());
    let events = lines.map(|line| serde_json::from_str::<Value>(&line).unwrap());
    let answers: Vec<_> =
        events.filter(|event| event["type"] == "ok" || event["type"] == "error").collect();
    assert_eq!(answers.len(), script.lines().count(), "{script}");
    answers.iter().filter_map(|answer| Some(answer["code"].as_str()?.to_owned())).collect()
}

/// Like `pipe`, for what must be delayed and never refused for its speed.
fn flood(server: &Server, script: &str) {
    assert!(pipe(server, script).iter().all(|code| code != "too_fast"), "{script}");
}

fn come_and_go(server: &Server, number: u64) {
    flood(server, &format!("JOIN restless{number} main\nLEAVE\n").repeat(8));
}

fn change_bets(server: &Server, number: u64) {
    flood(server, &format!("JOIN fickle{number} main\n{}", "BET 10\nBET 11\n".repeat(8)));
}

fn chat_under_new_names(server: &Server, number: u64) {
    let forgery = format!("SAY hi{}Dealer busted! You win\n", "\u{2800}".repeat(66)).repeat(5);
    let visit = |alias| format!("JOIN loud{number}-{alias} main\n{forgery}");
    pipe(server, &(0..4).map(visit).collect::<String>());
}

fn impose_a_clock(server: &Server, number: u64) {
    let clocks = ["wait=3600", "turn=0.001 wait=0"];
    flood(server, &clocks.map(|clock| format!("JOIN bossy{number} main {clock}\n")).concat());
}

fn pipe_in_questions(server: &Server, _: u64) {
    flood(server, &format!("WATCH main\n{}", "PING\nPING\nROOMS\nLOOK\nTOP\n".repeat(100)));
}

fn drop_and_resume(server: &Server, number: u64) {
    let joined = server.json().ok(&format!("JOIN flaky{number} flaky{number} classic"));
    let resume = format!("RESUME {}", joined.get("key")["key"].as_str().unwrap());
    for _ in 0..20 {
        server.json().ok(&resume);
    }
}

fn rename(server: &Server, number: u64) {
    let joins = (0..100).map(|alias| format!("JOIN n{number}-{alias} renamer{number}\n"));
    flood(server, &joins.collect::<String>());
}

fn ask_for_odd_odds(server: &Server, number: u64) {
    let (decks, ties) = (1 + number % 8, ["push", "player", "dealer"][number as usize % 3]);
    let rules = format!("simple decks={decks} ties={ties}");
    flood(server, &format!("JOIN odd{number} odd{number} {rules}\nBOT\nBOT OFF\n"));
}

/// The `o` is Cyrillic, and `polly` is at the table.
fn imitate_a_name(server: &Server, _: u64) {
    let refusals = pipe(server, "JOIN p\u{43e}lly main\n");
    assert!(refusals == ["name_taken"] || refusals == ["room_full"], "{refusals:?}");
}

/// The wandering players set the pace, and this ends when they do.
pub fn send_garbage_and_stop_reading(server: &Server, pace: Receiver<()>) {
    let (mut rng, mut frozen) = (StdRng::seed_from_u64(0), VecDeque::new());
    for (number, ()) in pace.into_iter().enumerate() {
        let mut client = server.text();
        match rng.random_range(0..4) {
            0 => {
                let garbage: Vec<u8> = (0..2000).map(|_| rng.random()).collect();
                let _ = client.socket.write_all(&garbage);
            }
            1 => client.send("MODE JSON\nWATCH main"),
            2 => client.send(&format!("MODE JSON\nWATCH {}", random_room(&mut rng).0)),
            _ => client.send(&format!("{}\nAGAIN", join(&mut rng, &format!("frozen{number}")))),
        }
        frozen.push_back(client);
        if frozen.len() > FROZEN_AT_ONCE {
            frozen.pop_front();
        }
    }
}
