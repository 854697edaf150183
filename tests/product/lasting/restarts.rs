//! What the next start finds, after a stop or a crash.

use serde_json::{Value, json};

use crate::club::*;
use crate::harness::Server;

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
fn a_kick_and_a_lock_outlast_the_rooms_emptying_and_a_crash() {
    let club = Club::open();
    let (mut ann, _) = club.member(HOME, "ann den casino rounds=5");
    let (mut pest, pests) = club.guest(TROLLS, "pest den");
    for line in ["KEEP", "KICK pest", "LOCK", "LEAVE"] {
        ann.ok(line);
    }
    assert_eq!(pest.ask("JOIN pest den").error(), Some("banned"));
    let club = club.after_a_crash();
    assert_eq!(club.resume(&pests).0.ask("JOIN pest den").error(), Some("banned"));
    assert_eq!(club.refusal("JOIN angel den war").unwrap(), "rules_differ");
    assert_eq!(club.refusal("JOIN angel den").unwrap(), "locked");
}

#[test]
fn a_stop_waits_out_a_locked_database_for_a_guests_latest_tally() {
    let mut club = Club::open();
    let (mut ann, anns) = club.guest(HOME, "ann den");
    let lock = club.lock_database();
    ann.ok("STAND").get("round_end");
    club.server.signal("TERM");
    assert_eq!(ann.next("bye")["reason"], "shutdown");
    drop(lock);
    assert!(club.server.wait().success());
    let (_, events) = club.after_a_crash().resume(&anns);
    assert_eq!(events.get("table")["seats"][0]["wins"], 1);
}

#[test]
fn a_locked_database_refuses_a_change_clearly_and_leaves_none_of_it() {
    let club = Club::open();
    let (mut ann, _) = club.guest(HOME, "ann den casino");
    let lock = club.lock_database();
    assert_eq!(ann.ask("LOCK").error(), Some("unavailable"));
    let refused = club.json_from(HOME).ask("JOIN bob den");
    assert!(refused.error() == Some("unavailable") && refused.find("key").is_none());
    drop(lock);
    club.guest(HOME, "bob den");
}

#[test]
fn a_newcomer_to_full_standings_keeps_his_row_through_a_restart() {
    let mut club = Club::open();
    let (mut ann, _) = club.guest(HOME, "ann den casino");
    ann.ok("LEAVE");
    club.server.stop();
    let regulars = r#"WITH RECURSIVE more (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < 1000)
        INSERT INTO members SELECT 1, 900000 + n, 'p' || n, 1, '{}',
            '{"now":{"tally":{"rounds":2,"wins":0,"losses":0,"pushes":2,"net":0}}}' FROM more"#;
    club.database().execute_batch(regulars).unwrap();
    let club = club.after_a_crash();
    let (mut bob, bobs) = club.guest(HOME, "bob den");
    win(&mut bob);
    let before = bob.ok("STANDINGS").get("standings").clone();
    assert_eq!(
        (&before["players"][0]["player"], before["players"].as_array().unwrap().len()),
        (&json!("bob"), 1000)
    );
    assert_eq!(club.after_a_crash().resume(&bobs).0.ok("STANDINGS").get("standings"), &before);
}

#[test]
fn chips_in_an_unrated_public_room_outlast_registering_quitting_and_a_crash() {
    let club = Club::open();
    let (mut ann, _) = club.guest(HOME, "ann casino max=1000");
    win(&mut ann);
    ann.ok("PASSWORD two plain words");
    ann.ok("QUIT");
    let club = club.after_a_crash();
    let (mut ann, _) = club.resume("LOGIN ann two plain words");
    ann.ok("JOIN ann casino max=1000");
    assert_eq!(chips(&mut ann), 1100);
    assert_eq!(ann.ok("RECAP").get("recap")["round"], 1);
    ann.ok("LEAVE");
    ann.ok("JOIN ann casino");
    assert_eq!(chips(&mut ann), 1000);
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
