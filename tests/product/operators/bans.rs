use serde_json::json;

use super::*;

#[test]
fn a_banned_member_is_out_by_every_way_and_off_the_rankings_until_it_is_lifted() {
    let club = Club::open();
    let (mut troll, resume) = club.member(TROLLS, "troll casino");
    troll.ok("PASSWORD under-the-bridge");
    win(&mut troll);
    assert_eq!(ranked(&club), json!(["troll"]));
    let reply = club.admin("BAN Troll").get("ban").clone();
    assert!(reply["address"].is_null() && reply["message"].as_str().unwrap().contains(TROLLS));
    assert_sent_off(&mut troll, "banned");

    let club = club.after_a_crash();
    for line in [&resume, "LOGIN troll under-the-bridge", "JOIN troll"] {
        assert_eq!(club.refusal(line).as_deref(), Some("banned"), "{line}");
    }
    assert_eq!(ranked(&club), json!([]));
    assert!(club.lets_in(TROLLS));

    club.order("UNBAN troll");
    assert_eq!((club.refusal(&resume), ranked(&club)), (None, json!(["troll"])));
    assert_eq!(club.admin("UNBAN troll").error(), Some("bad_argument"));
}

#[test]
fn a_hand_is_settled_at_once_as_if_its_player_had_left() {
    for has_dropped in [false, true] {
        let club = Club::open();
        let (mut troll, resume) = club.member(TROLLS, "troll casino");
        troll.ok("BET 100");
        if has_dropped {
            troll.socket.shutdown(std::net::Shutdown::Write).unwrap();
            troll.rest();
        }
        club.order("BAN troll");
        club.order("UNBAN troll");
        let mut back = club.json_from(TROLLS);
        assert_eq!(back.ok(&resume).get("resume")["room"], Value::Null);
        assert_eq!(chips(&mut back), 1100);
    }
}

#[test]
fn the_others_at_the_table_play_on() {
    let club = Club::open();
    let (_troll, _) = club.guest(TROLLS, "troll den classic players=2");
    let (mut ann, _) = club.guest(HOME, "ann den");
    club.order("BAN troll");
    assert_eq!(ann.next("left")["player"], "troll");
    assert_eq!(ann.next("turn")["player"], "ann");
    ann.ok("STAND").get("round_end");
}

/// The code with which a new guest from this address is refused.
fn guests_refusal(club: &Club, address: &str) -> Option<String> {
    club.json_from(address).ask("JOIN").error().map(str::to_owned)
}

#[test]
fn a_guests_ban_covers_the_guests_of_their_address_for_a_week_and_spares_the_registered() {
    let club = Club::open();
    let (mut troll, resume) = club.guest(TROLLS, "troll");
    let (mut puppet, (mut bystander, back)) =
        (club.guest(TROLLS, "puppet den").0, club.member(TROLLS, "bea attic"));
    let reply = club.admin("BAN troll");
    assert_eq!(
        [&reply.get("ban")["address"], &reply.get("ban")["others"]],
        [&json!(TROLLS), &json!(1)]
    );
    for client in [&mut troll, &mut puppet] {
        assert_sent_off(client, "banned");
    }
    bystander.ok("PING");
    assert_eq!(club.refusal(&resume).as_deref(), Some("banned"));

    let mut club = club.after_a_crash();
    club.order("BAN troll 30d");
    assert_eq!(guests_refusal(&club, TROLLS).as_deref(), Some("banned"));
    assert_eq!(guests_refusal(&club, "203.0.113.10"), None);
    club.json_from(TROLLS).ok(&back);
    let bans = club.order("BANS");
    assert!(
        bans.starts_with("Banned:\n  troll  203.0.113.9 (guests, for 7d)  for 30d\n"),
        "{bans}"
    );
    club.order(&format!("UNBAN {TROLLS}"));
    assert_eq!(guests_refusal(&club, TROLLS), None);
    assert_eq!(club.refusal(&resume).as_deref(), Some("banned"));
    assert!(club.server.stop().contains("refused cause=banned address=203.0.113.9 "));
}

#[test]
fn with_the_most_bans_in_force_one_can_be_changed_but_none_added() {
    let club = Club::open();
    let fill = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
        INSERT INTO sanctions (penalty, network)
        SELECT 'ban', format('10.0.%d.%d/32', i / 256, i % 256) FROM n";
    club.database().execute_batch(fill).unwrap();
    let club = club.after_a_crash();
    assert_eq!(club.admin("BAN 10.1.0.0").error(), Some("server_full"));
    assert!(club.order("BAN 10.0.0.7 1d").contains("for 1d"));
}

#[test]
fn a_guest_who_has_just_gone_is_banned_with_their_address() {
    let club = Club::open();
    let (mut troll, _) = club.guest("2001:db8::7", "troll");
    troll.ok("QUIT");
    troll.rest();
    assert_eq!(club.admin("BAN troll").get("ban")["address"], "2001:db8::/64");
    let is_refused = |address| guests_refusal(&club, address).is_some();
    assert!(is_refused("2001:db8::8") && !is_refused("2001:db8:0:1::7"));
}

#[test]
fn a_guest_on_loopback_is_banned_by_name_only() {
    let club = Club::open();
    let ((mut troll, _), mut other) =
        (club.guest("127.0.0.1", "troll"), club.json_from("127.0.0.1"));
    assert!(club.order("BAN troll").contains("loopback"));
    assert_sent_off(&mut troll, "banned");
    assert_eq!(other.ask("JOIN troll").error(), Some("banned"));
    assert!(club.lets_in("127.0.0.1"));
}

#[test]
fn a_networks_ban_spares_only_the_operators_who_are_in() {
    let club = Club::open();
    let ((mut olga, _), (mut ann, _)) = (club.operator(), club.member("198.51.100.77", "ann"));
    let reply = olga.ok("BAN 198.51.100.0/24");
    assert!(reply.get("ban")["message"].as_str().unwrap().contains("your address too"));
    assert_sent_off(&mut ann, "banned");
    assert!(!club.lets_in(HOME) && club.lets_in("198.51.101.1"));

    let refusal = olga.ask("UNBAN 198.51.100.77");
    assert!(refusal.get("error")["message"].as_str().unwrap().contains("198.51.100.0/24"));
    olga.ok("UNBAN 198.51.100.0/24");
    assert!(club.lets_in(HOME));
}

#[test]
fn a_second_ban_replaces_the_first_and_a_timed_one_ends() {
    let club = Club::open();
    let (mut troll, resume) = club.member(TROLLS, "troll casino");
    win(&mut troll);
    club.order("BAN troll");
    club.order("BAN troll 1s");
    let deadline = std::time::Instant::now() + std::time::Duration::from_secs(60);
    while club.admin("BANS").get("bans")["total"] != 0 {
        assert!(std::time::Instant::now() < deadline, "the ban never ended");
    }
    assert_eq!((club.refusal(&resume), ranked(&club)), (None, json!(["troll"])));
}

#[test]
fn a_made_up_name_is_never_a_banned_one() {
    let club = Club::open();
    let name = club.json_from(TROLLS).ok("JOIN").get("key")["player"].clone();
    club.order(&format!("BAN {}", name.as_str().unwrap()));
    let club = club.after_a_crash();
    assert_ne!(club.json_from(HOME).ok("JOIN").get("key")["player"], name);
}
