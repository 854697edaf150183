//! SIGTERM and Ctrl-C. How long each step may take is tested on paused time, in `server`.

use std::io::ErrorKind;
use std::net::TcpStream;

use serde_json::Value;
use tempfile::TempDir;

use crate::harness::{Client, Events, Server};

/// Nobody has a blackjack, alone or in company, so every round waits for a move.
const STACK: &str = "TC KH TD QH 7D 8C";

/// All that is left to read, which must end in the server's goodbye.
fn last_words(client: &mut Client) -> Events {
    let events: Vec<Value> =
        client.rest().iter().map(|line| serde_json::from_str(line).unwrap()).collect();
    let last = events.last().unwrap();
    assert_eq!([&last["type"], &last["reason"]], ["bye", "shutdown"]);
    Events(events)
}

fn notices(events: &Events) -> Vec<&str> {
    events.0.iter().filter_map(|event| event["code"].as_str()).collect()
}

/// Two players in one round, who have both been told that the server is stopping.
fn interrupt_shared_round(server: &Server) -> [Client; 2] {
    let mut players = [server.json(), server.json()];
    players[0].ok("JOIN ann main players=2");
    players[1].ok("JOIN bob");
    server.signal("TERM");
    for player in &mut players {
        let told = player.read_to(r#""code":"shutdown""#);
        assert!(told.last().unwrap().contains("10 seconds"), "{told:?}");
    }
    players
}

#[test]
fn either_signal_tells_every_table_says_goodbye_and_exits_zero() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::start(&[]);
        let [mut ann, mut bob, mut lobby] = [(); 3].map(|()| server.json());
        ann.ok("JOIN ann casino");
        bob.ok("JOIN bob den casino");
        server.signal(signal);

        assert_eq!(notices(&last_words(&mut ann)), ["shutdown"]);
        assert_eq!(notices(&last_words(&mut bob)), ["shutdown"]);
        assert_eq!(last_words(&mut lobby).0.len(), 1);
        assert_eq!(server.wait().code(), Some(0));
    }
}

#[test]
fn a_lone_round_is_void_and_its_stake_is_returned() {
    let folder = TempDir::new().unwrap();
    let database = folder.path().join("cardroom.db");
    let flags = ["--stack", STACK, "--db", database.to_str().unwrap()];
    let mut server = Server::start(&flags);
    let mut ann = server.json();
    ann.ok("JOIN ann casino");
    let key = ann.ok("REGISTER").get("key")["key"].as_str().unwrap().to_owned();
    ann.ok("BET 500");
    server.stop();
    assert_eq!(notices(&last_words(&mut ann)), ["shutdown", "void"]);

    let server = Server::start(&flags);
    let mut ann = server.json();
    ann.ok(&format!("RESUME {key}"));
    ann.ok("JOIN ann casino");
    assert_eq!(ann.ok("SCORE").get("score")["scores"][0]["chips"], 1000);
}

#[test]
fn a_shared_round_may_finish_and_no_other_is_dealt() {
    let mut server = Server::start(&["--stack", STACK]);
    let [mut ann, mut bob] = interrupt_shared_round(&server);
    ann.ok("STAND");
    ann.ok("AGAIN");
    bob.send("STAND");
    for player in [&mut ann, &mut bob] {
        let events = last_words(player);
        assert_eq!(events.get("round_end")["scores"][0]["wins"], 1);
        assert!(events.find("round").is_none() && !notices(&events).contains(&"void"));
    }
    assert_eq!(server.wait().code(), Some(0));
}

#[test]
fn nobody_new_gets_in_meanwhile() {
    let server = Server::start(&["--stack", STACK]);
    let mut lobby = server.json();
    let _players = interrupt_shared_round(&server);
    assert_eq!(
        TcpStream::connect(server.address).unwrap_err().kind(),
        ErrorKind::ConnectionRefused
    );
    assert_eq!(lobby.ask("JOIN cy").error(), Some("unavailable"));
}

#[test]
fn a_second_signal_voids_a_shared_round() {
    let mut server = Server::start(&["--stack", STACK]);
    let mut players = interrupt_shared_round(&server);
    server.signal("INT");
    for player in &mut players {
        assert_eq!(notices(&last_words(player)), ["void"]);
    }
    assert_eq!(server.wait().code(), Some(0));
}
