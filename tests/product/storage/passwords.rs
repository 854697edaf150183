//! `PASSWORD`, `LOGIN`, `KEY` and `UNREGISTER`.

use serde_json::json;

use super::{Home, WINNING_CARDS, column, fields, history, play, register, resume, stand};
use crate::harness::{Client, Events, Server, cardroom};

const LOGIN: &str = "LOGIN ann Plum-Tart";

fn with_password(server: &Server) -> (Client, String) {
    let mut ann = server.json();
    ann.ok("JOIN ann casino");
    let key = key(&ann.ok("PASSWORD Plum-Tart"));
    (ann, key)
}

fn key(events: &Events) -> String {
    events.get("key")["key"].as_str().unwrap().to_owned()
}

fn works(server: &Server, key: &str) -> bool {
    server.json().ask(&format!("RESUME {key}")).error().is_none()
}

#[test]
fn a_password_brings_back_the_hand_and_after_a_crash_the_chips() {
    let home = Home::new();
    let server = home.serve(&["--stack", WINNING_CARDS]);
    let (mut older, key) = with_password(&server);
    let turn = older.ok("BET 25").get("turn").clone();
    let mut ann = server.json();
    assert_eq!(ann.ok(LOGIN).get("turn"), &turn);
    assert_eq!(older.next("bye")["reason"], "replaced");
    ann.ok("STAND");
    drop(server);

    let server = home.serve(&[]);
    let mut ann = server.json();
    for wrong in ["ann plum-tart", "bob Plum-Tart", "a!n Plum-Tart"] {
        assert_eq!(ann.ask(&format!("LOGIN {wrong}")).error(), Some("bad_password"), "{wrong}");
    }
    let back = ann.ok("login ANN Plum-Tart");
    assert_eq!(fields(back.get("resume"), "player registered"), json!(["ann", true]));
    assert_eq!(ann.ok("SCORE").get("score")["scores"][0]["chips"], 1025);
    assert!(works(&server, &key));
}

#[test]
fn a_new_password_replaces_the_old_and_only_the_first_brings_a_warning() {
    let server = Server::start(&[]);
    let (mut ann, key) = register(&server, "ann casino");
    assert_eq!(server.json().ask(LOGIN).error(), Some("bad_password"));
    for bad in ["PASSWORD", "PASSWORD 7-chars"] {
        assert_eq!(ann.ask(bad).error(), Some("bad_argument"), "{bad}");
    }
    let first = ann.ok("PASSWORD Plum-Tart");
    assert!(first.get("notice")["message"].as_str().unwrap().contains("Do not reuse"));
    assert_eq!(first.find("key"), None);
    assert_eq!(ann.ok("PASSWORD 8-chars!").find("notice"), None);
    assert_eq!(server.json().ask(LOGIN).error(), Some("bad_password"));
    server.json().ok("LOGIN ann 8-chars!");
    assert!(works(&server, &key));
}

#[test]
fn a_password_is_never_echoed_logged_or_stored() {
    let home = Home::new();
    let mut command = cardroom();
    let mut server =
        Server::spawn(command.args(["--port", "0", "--db", &home.db]).env("RUST_LOG", "trace"));
    let mut ann = server.text();
    ann.send("PASSWORD Quince77\nJOIN ann casino\nPASSWORD Quince7\nPASSWORD Quince77 Quince77");
    ann.send("PASWORD Quince77 x\nPASSWORD Quince77\nLOGIN Quince77\nLOGIN Quince77 ann");
    ann.send("LOGIN ann Quince78\nLOGIN ann Quince77\nQUIT");
    let screen = ann.rest().concat();
    assert!(screen.contains("Welcome back, ann"), "{screen}");
    let on_disk = home.files().into_values().flatten().map(char::from).collect::<String>();
    assert!(on_disk.contains("$argon2id$"));
    for written in [screen, on_disk, server.stop()] {
        assert!(!written.to_lowercase().contains("quince"));
    }
}

#[test]
fn ignore_lasts_across_a_login() {
    let server = Server::start(&[]);
    let ((mut older, _), mut ann) = (with_password(&server), server.json());
    let [mut pest, mut cy] =
        ["pest", "cy"].map(|name| register(&server, &format!("{name} casino")).0);
    older.ok("IGNORE pest");
    older.ok("QUIT");
    ann.ok(LOGIN);
    ann.ok("JOIN ann casino");
    pest.ok("JOIN angel casino");
    pest.ok("SAY unwanted");
    cy.ok("SAY wanted");
    assert_eq!(ann.next("chat")["text"], "wanted");

    ann.ok("IGNORE angel OFF");
    pest.ok("SAY forgiven");
    assert_eq!(ann.next("chat")["text"], "forgiven");
}

#[test]
fn key_repeats_only_what_this_connection_already_knew() {
    let server = Server::start(&[]);
    let mut ann = server.json();
    assert_eq!(ann.ask("KEY").error(), Some("not_seated"));
    for giver in ["JOIN ann casino", "PASSWORD Plum-Tart", "REGISTER"] {
        let given = ann.ok(giver);
        assert_eq!(ann.ok("KEY").get("key"), given.get("key"), "{giver}");
        ann = resume(&server, &key(&given));
        assert_eq!(ann.ok("KEY").get("key"), given.get("key"), "{giver}");
    }
    let mut ann = server.json();
    ann.ok(LOGIN);
    assert_eq!(ann.ask("KEY").error(), Some("not_allowed"));
}

#[test]
fn a_spare_key_outlasts_a_restart_but_not_a_second_register() {
    let home = Home::new();
    let server = home.serve(&[]);
    let ((_, first), mut phone) = (with_password(&server), server.json());
    phone.ok(LOGIN);
    let spare = key(&phone.ok("KEY SPARE"));
    drop(server);

    let server = home.serve(&[]);
    assert!(works(&server, &spare) && works(&server, &first));
    let again = resume(&server, &spare).ok("REGISTER");
    assert_eq!(again.get("notice")["message"], "Your old key has stopped working.");
    assert_eq!([spare, first, key(&again)].map(|key| works(&server, &key)), [false, false, true]);
}

#[test]
fn unregister_leaves_nothing_even_of_a_hand_in_play() {
    let home = Home::new();
    let server = home.serve(&["--stack", &format!("{WINNING_CARDS} 9D TS KH 8C")]);
    let (mut player, key) = register(&server, "Winifred casino");
    play(&mut player, "BET 25", stand);
    player.ok("PASSWORD Plum-Tart");
    player.ok("BET 25");
    for unsure in ["UNREGISTER", "UNREGISTER bob"] {
        assert_eq!(player.ask(unsure).error(), Some("bad_argument"));
    }
    player.ok("UNREGISTER winifred").get("unregister");
    assert_eq!(player.ask("KEY").error(), Some("not_seated"));
    assert!(!works(&server, &key) && home.report().is_empty());
    assert_eq!(player.ask("LOGIN Winifred Plum-Tart").error(), Some("bad_password"));
    let on_disk = home.files().into_values().flatten().map(char::from).collect::<String>();
    assert!(!on_disk.to_lowercase().contains("winifred") && !on_disk.contains("argon2id$"));

    player.ok("JOIN Winifred casino");
    assert_eq!(player.ask("UNREGISTER Winifred").error(), Some("not_registered"));
    player.ok("REGISTER");
    assert!(history(&mut player, 10).is_empty());
}

#[test]
fn unregister_reaches_the_standings_of_a_kept_room_that_is_open() {
    let home = Home::new();
    let server = home.serve(&["--rules", "casino"]);
    let (mut leaver, _) = register(&server, "Winifred attic");
    leaver.ok("KEEP");
    let (mut host, _) = register(&server, "ann den");
    host.ok("KEEP");
    host.ok("WATCH den");
    leaver.ok("JOIN Winifred den");
    play(&mut leaver, "BET 10", stand);
    leaver.ok("UNREGISTER Winifred");

    host.ok("JOIN ann den");
    play(&mut host, "BET 10", stand);
    let standings = host.ok("STANDINGS").get("standings")["players"].clone();
    assert_eq!(column(standings.as_array().unwrap(), "player"), json!(["ann"]));
    let on_disk = home.files().into_values().flatten().map(char::from).collect::<String>();
    assert!(!on_disk.to_lowercase().contains("winifred") && !on_disk.contains("attic"));
}
