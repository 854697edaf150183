//! An operator's powers over rooms.

use serde_json::json;

use super::*;

/// Two players in mid-round in `den`, with the first to act.
fn round_of_two(club: &Club, first: &str) -> (Client, Client) {
    let (mut one, _) = club.member(TROLLS, &format!("{first} den casino players=2"));
    let (mut other, _) = club.member(HOME, "bea den");
    one.ok("BET 10");
    assert_eq!(other.ok("BET 10").get("turn")["player"], first);
    (one, other)
}

#[test]
fn a_room_closes_after_the_round_in_play_and_is_kept_no_longer() {
    let club = Club::open();
    let ((mut ann, mut bea), mut watcher) = (round_of_two(&club, "ann"), club.json_from(HOME));
    watcher.ok("WATCH den");
    ann.ok("KEEP");
    club.order("CLOSE den");
    assert_eq!(club.refusal("JOIN cy den").unwrap(), "locked");
    ann.ok("STAND");
    assert_eq!(bea.ok("STAND").get("round_end")["void"], Value::Null);
    for client in [&mut ann, &mut bea, &mut watcher] {
        client.read_to("An operator has closed this room");
        assert_eq!(client.ask("LOOK").error(), Some("not_seated"));
    }
    assert_eq!(club.admin("CLOSE den").error(), Some("no_such_room"));
    assert_eq!(club.after_a_crash().refusal("WATCH den").unwrap(), "no_such_room");
}

#[test]
fn a_kept_room_can_be_closed_while_it_is_empty() {
    let club = Club::open();
    let (mut ann, _) = club.member(HOME, "ann den casino password=quince");
    ann.ok("KEEP");
    ann.ok("LEAVE");
    club.order("CLOSE den");
    assert_eq!(club.refusal("JOIN cy den"), None);
}

#[test]
fn an_operator_outranks_an_owner() {
    let mut club = Club::open();
    let ((mut olga, _), (mut troll, _)) = (club.operator(), club.guest(TROLLS, "troll den casino"));
    let (mut bea, _) = club.guest(HOME, "bea den");
    troll.ok("LOCK");
    olga.ok("WATCH den");
    assert_eq!(
        column(&bea.ok("WHO").get("who")["players"], "operator"),
        json!([false, false, true])
    );
    assert_eq!(troll.ask("KICK olga").error(), Some("not_allowed"));
    olga.ok("OWNER bea");
    assert_eq!(troll.ask("UNLOCK").error(), Some("not_allowed"));
    olga.ok("KICK bea");
    assert_eq!(bea.next("left")["reason"], "kicked");
    assert_eq!(bea.ask("JOIN bea den").error(), Some("banned"));
    assert!(club.server.stop().contains(r#"operator by="olga" command="KICK bea""#));
}

#[test]
fn an_operator_has_those_powers_in_a_public_room_and_nobody_inherits_them() {
    let club = Club::open();
    let ((mut olga, _), (mut bea, _)) = (club.operator(), club.guest(HOME, "bea casino"));
    let (mut troll, _) = club.guest(TROLLS, "troll casino");
    olga.ok("WATCH casino");
    olga.ok("KICK troll");
    assert_eq!(troll.ask("JOIN troll casino").error(), Some("banned"));
    olga.ok("LOCK");
    assert_eq!(club.refusal("JOIN cy casino").unwrap(), "locked");
    for command in ["OWNER bea", "KEEP"] {
        assert_eq!(olga.ask(command).error(), Some("not_allowed"));
    }
    olga.ok("LEAVE");
    assert_eq!(bea.ask("UNLOCK").error(), Some("not_allowed"));
}

#[test]
fn the_host_kicks_from_outside() {
    let club = Club::open();
    let (_bea, (mut troll, _)) =
        (club.guest(HOME, "bea casino"), club.guest(TROLLS, "troll casino"));
    assert_eq!(club.json_from(HOME).ask("KICK troll").error(), Some("not_seated"));
    club.order("KICK troll");
    assert_eq!(troll.next("left")["reason"], "kicked");
    assert_eq!(troll.ask("JOIN troll casino").error(), Some("banned"));
    assert_eq!(club.admin("KICK troll").error(), Some("bad_argument"));
}

#[test]
fn the_standings_follow_a_rename_or_a_deletion_in_mid_round() {
    for (command, expected) in [("RENAME troll cy", &["bea", "cy"][..]), ("DELETE troll", &["bea"])]
    {
        let club = Club::open();
        let (_troll, mut bea) = round_of_two(&club, "troll");
        club.order(command);
        bea.ok("STAND").get("round_end");
        let names = column(&bea.ok("STANDINGS").get("standings")["players"], "player");
        let mut names: Vec<String> = serde_json::from_value(names).unwrap();
        names.sort();
        assert_eq!(names, expected);
    }
}

#[test]
fn nothing_of_a_deleted_player_is_left_in_the_files() {
    for (command, is_kept) in [("DELETE", true), ("DELETE", false), ("UNREGISTER", true)] {
        let mut club = Club::open();
        let (mut zebedee, mut bea) = round_of_two(&club, "zebedee");
        zebedee.ok("OWNER bea");
        if is_kept {
            bea.ok("KEEP");
        }
        club.order("MUTE zebedee");
        assert!(club.stores("zebedee"));
        if command == "DELETE" {
            club.order("DELETE zebedee");
            assert_sent_off(&mut zebedee, "removed");
        } else {
            zebedee.ok("UNREGISTER zebedee");
        }
        bea.ok("STAND").get("round_end");
        assert!(!club.stores("zebedee"), "{command}");
        club.server.stop();
        assert!(club.stores("bea") && !club.stores("zebedee"), "{command}");
    }
}
