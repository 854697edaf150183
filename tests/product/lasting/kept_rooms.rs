//! `KEEP`: what outlasts a room's emptying, and a killed server.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::{Client, Server};

/// A lone player who stands has 20 against 17, twice.
const CARDS: &str = "9H TC KD 8S 9C TD KH 8C";

fn serve(folder: &TempDir) -> Server {
    Server::start(&["--db", folder.path().join("club.db").to_str().unwrap(), "--stack", CARDS])
}

fn kill_and_serve(mut server: Server, folder: &TempDir) -> Server {
    server.signal("KILL");
    server.wait();
    serve(folder)
}

/// Ann, and the command that brings her back.
fn keeper(server: &Server, room: &str) -> (Client, String) {
    let mut ann = server.json();
    ann.ok(&format!("JOIN ann {room}"));
    assert_eq!(ann.ask("KEEP").error(), Some("not_registered"));
    let resume = format!("RESUME {}", ann.ok("REGISTER").get("key")["key"].as_str().unwrap());
    ann.ok("KEEP");
    (ann, resume)
}

fn win(client: &mut Client, bet: u32) {
    client.ok(&format!("BET {bet}"));
    client.ok("STAND");
}

fn nets(client: &mut Client) -> Vec<Value> {
    let reply = client.ok("STANDINGS");
    let rows = reply.get("standings")["players"].as_array().unwrap();
    rows.iter().map(|row| json!([row["player"], row["rounds"], row["net"]])).collect()
}

#[test]
fn name_rules_password_owner_and_standings_survive_a_kill() {
    for rules in ["casino", "casino decks=2 turn=45"] {
        let folder = TempDir::new().unwrap();
        let server = serve(&folder);
        let (mut ann, resume) = keeper(&server, &format!("den {rules} password=plum"));
        let config = ann.ok("RULES").get("rules").clone();
        win(&mut ann, 100);
        let server = kill_and_serve(server, &folder);

        let mut bob = server.json();
        assert_eq!(bob.ask("JOIN bob den war").error(), Some("bad_password"));
        assert_eq!(bob.ask("JOIN bob den war password=plum").error(), Some("rules_differ"));
        bob.ok("JOIN bob den password=plum");
        assert_eq!(*bob.ok("RULES").get("rules"), config);
        assert_eq!(bob.ask("KEEP OFF").error(), Some("not_allowed"));
        win(&mut bob, 30);

        let mut ann = server.json();
        ann.ok(&resume);
        ann.ok("JOIN ann den password=plum");
        bob.ok("LEAVE");
        win(&mut ann, 10);
        ann.ok("LEAVE");
        ann.ok("JOIN ann den password=plum");
        assert_eq!(nets(&mut ann), [json!(["ann", 2, 110]), json!(["bob", 1, 30])]);

        ann.ok("KEEP OFF");
        let server = kill_and_serve(server, &folder);
        let mut cy = server.json();
        cy.ok("JOIN cy den password=plum");
        assert_eq!(cy.ok("WHO").get("who")["kept"], false);
    }
}

#[test]
fn a_kept_match_goes_on_where_it_was_and_the_next_starts_level() {
    let folder = TempDir::new().unwrap();
    let server = serve(&folder);
    let (mut ann, _) = keeper(&server, "den casino rounds=2");
    win(&mut ann, 100);
    let server = kill_and_serve(server, &folder);

    let mut bob = server.json();
    bob.ok("JOIN bob den");
    bob.ok("BET 20");
    assert_eq!(bob.ok("STAND").get("standings")["players"][0]["player"], "ann");
    win(&mut bob, 30);
    let server = kill_and_serve(server, &folder);

    let mut cy = server.json();
    cy.ok("WATCH den");
    assert_eq!(nets(&mut cy), [json!(["bob", 1, 30])]);
}

#[test]
fn a_player_keeps_three_rooms_and_hands_one_only_to_a_registered_player() {
    let server = Server::start(&[]);
    let (mut ann, _) = keeper(&server, "one casino");
    for (room, refusal) in [("two", None), ("three", None), ("four", Some("not_allowed"))] {
        ann.ok(&format!("JOIN ann {room} casino"));
        assert_eq!(ann.ask("KEEP").error(), refusal);
    }
    let mut bob = server.json();
    ann.ok("JOIN ann one");
    bob.ok("JOIN bob one");
    assert_eq!(ann.ask("OWNER bob").error(), Some("not_registered"));
    bob.ok("REGISTER");
    ann.ok("OWNER bob");
    ann.ok("JOIN ann four casino");
    ann.ok("KEEP");
}
