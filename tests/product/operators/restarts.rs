//! What a graceful stop hands to the next start.

use std::net::TcpListener;

use serde_json::json;

use super::*;

impl Club {
    fn after_a_restart(mut self) -> Self {
        self.server.stop();
        self.after_a_crash()
    }

    fn resume(&self, line: &str) -> (Client, Events) {
        let mut client = self.json_from(HOME);
        let events = client.ok(line);
        (client, events)
    }
}

#[test]
fn guests_and_members_come_back_to_their_seats_and_chips_and_a_round_in_play_is_void() {
    for options in ["casino", "casino decks=2"] {
        let club = Club::open();
        let (mut ann, anns) = club.guest(HOME, &format!("ann den {options}"));
        let (mut bob, bobs) = club.member(HOME, &format!("bob nook {options}"));
        win(&mut ann);
        win(&mut bob);
        let before = ann.ok("SCORE").get("score")["scores"][0]["wins"].clone();
        let (_cy, cys) = club.guest(HOME, "cy den");
        let (mut dee, dees) = club.guest(HOME, &format!("dee attic {options}"));
        dee.ok("BET 100").get("turn");

        let club = club.after_a_restart().after_a_restart();
        for (line, room, seat, expected) in
            [(cys, "den", 2, 1000), (bobs, "nook", 1, 1100), (dees, "attic", 1, 1000)]
        {
            let (mut client, events) = club.resume(&line);
            assert_eq!(events.get("resume")["room"], room, "{options}");
            assert_eq!(events.get("joined")["seat"], seat, "{options}");
            assert_eq!(chips(&mut client), expected, "{options}: {room}");
        }
        let own = club.resume(&anns).1.get("table")["seats"][0].clone();
        assert_eq!(
            [&own["player"], &own["chips"], &own["wins"]],
            [&json!("ann"), &json!(1100), &before]
        );
    }
}

#[test]
fn a_watcher_watches_again_and_those_who_had_gone_can_still_come_back() {
    let club = Club::open();
    let (mut left, lefts) = club.guest(HOME, "ann den casino");
    let (mut dropped, droppeds) = club.guest(HOME, "bob nook casino decks=2");
    let (mut watcher, watchers) = club.guest(HOME, "cy attic casino");
    win(&mut left);
    win(&mut dropped);
    watcher.ok("WATCH den");
    left.ok("QUIT");
    dropped.socket.shutdown(std::net::Shutdown::Write).unwrap();
    dropped.rest();

    let club = club.after_a_restart();
    let (_watcher, events) = club.resume(&watchers);
    assert!(events.get("resume")["room"] == "den" && events.find("joined").is_none());
    for (line, room) in [(lefts, Value::Null), (droppeds, json!("nook"))] {
        let (mut client, events) = club.resume(&line);
        assert_eq!((&events.get("resume")["room"], chips(&mut client)), (&room, json!(1100)));
    }
}

#[test]
fn a_private_room_waits_with_its_password_owner_and_kicks_and_no_secret_is_stored() {
    let mut club = Club::open();
    let (mut ann, anns) = club.guest(HOME, "ann den casino decks=2 password=quince");
    let (_bob, bobs) = club.guest(HOME, "bob den password=quince");
    let (_troll, trolls) = club.guest(TROLLS, "troll den password=quince");
    ann.ok("KICK troll");
    ann.ok("LOCK");
    let rules = ann.ok("RULES").get("rules").clone();
    club.server.stop();
    assert!(club.stores("den") && !club.stores("quince") && !club.stores(&anns["RESUME ".len()..]));

    let club = club.after_a_crash();
    assert_eq!(club.refusal("JOIN stranger den").unwrap(), "bad_password");
    assert_eq!(club.refusal("JOIN stranger den password=quince").unwrap(), "locked");
    assert_eq!(
        club.resume(&trolls).0.ask("JOIN troll den password=quince").error(),
        Some("banned")
    );
    let (_bob, (mut ann, _)) = (club.resume(&bobs), club.resume(&anns));
    assert_eq!(ann.ok("RULES").get("rules"), &rules);
    let who = ann.ok("WHO").get("who")["players"].clone();
    assert_eq!(
        [column(&who, "player"), column(&who, "owner")],
        [json!(["ann", "bob"]), json!([true, false])]
    );
}

#[test]
fn a_match_goes_on_from_where_it_was() {
    let club = Club::open();
    let (mut ann, anns) = club.guest(HOME, "ann den casino rounds=2");
    win(&mut ann);
    let before = ann.ok("STANDINGS").get("standings").clone();

    let club = club.after_a_restart();
    let (mut ann, _) = club.resume(&anns);
    assert_eq!(ann.ok("STANDINGS").get("standings"), &before);
    ann.ok("BET 50");
    let standings = ann.ok("STAND").get("standings").clone();
    assert_eq!([&standings["final"], &standings["players"][0]["net"]], [&json!(true), &json!(150)]);
}

#[test]
fn after_a_crash_no_old_save_comes_back() {
    let club = Club::open();
    let (_ann, anns) = club.guest(HOME, "ann den casino password=quince");
    let (_bob, bobs) = club.member(HOME, "bob nook casino");
    let club = club.after_a_restart();
    win(&mut club.resume(&bobs).0);

    let club = club.after_a_crash();
    assert_eq!(club.refusal(&anns).unwrap(), "bad_key");
    assert_eq!(club.refusal("WATCH den").unwrap(), "no_such_room");
    assert_eq!(chips(&mut club.resume(&bobs).0), 1100);
}

#[test]
fn a_start_that_fails_leaves_the_save_for_the_next() {
    let mut club = Club::open();
    let (_ann, anns) = club.guest(HOME, "ann den casino");
    club.server.stop();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let (db, port) = (club.folder.path().join("club.db"), taken.local_addr().unwrap().port());
    assert!(!run(&["--db", db.to_str().unwrap(), "--port", &port.to_string()]).status.success());
    assert_eq!(club.after_a_crash().resume(&anns).1.get("resume")["room"], "den");
}

#[test]
fn the_hosts_new_rules_hold_in_main() {
    let mut club = Club::open();
    let (_ann, anns) = club.guest(HOME, "ann main");
    club.server.stop();
    let db = club.folder.path().join("club.db");
    let server = Server::start(&["--db", db.to_str().unwrap(), "--rules", "casino"]);
    let mut ann = server.json();
    ann.ok(&anns);
    assert_eq!(ann.ok("JOIN").get("joined")["rules"]["game"], "casino");
}
