//! What a student might try, against a classmate or the grading.

use super::*;

#[test]
fn nobody_else_can_reach_an_attempt_or_an_entrants_name() {
    let class = Class::of("Ada\nGrace");
    let server = class.serve("rounds=30");
    let mut ada = class.student(&server, 0);
    let turn = stop_in_mid_hand(&mut ada);
    let room = ada.ok("RULES").get("rules")["room"].as_str().unwrap().to_owned();

    for mut rival in [server.json(), class.student(&server, 1)] {
        for command in [format!("WATCH {room}"), format!("JOIN Eve {room}")] {
            assert!(rival.ask(&command).error().is_some(), "{command}");
        }
        for name in ["ada", "\u{410}da"] {
            assert_eq!(rival.ask(&format!("JOIN {name}")).error(), Some("name_taken"));
        }
        assert_eq!(rival.ok("ROOMS").get("rooms")["total"], 0);
    }
    let events = finish(&mut ada, turn, stand);
    assert!(of_type(&events, "move").iter().all(|made| made["auto"] == false));
}

#[test]
fn only_an_entrant_may_attempt() {
    let class = Class::of("Ada");
    let server = class.serve("rounds=5");
    let mut eve = server.json();
    for command in ["PING", "JOIN eve", "REGISTER"] {
        eve.ok(command);
        assert_eq!(eve.ask("ATTEMPT").error(), Some("not_allowed"));
    }
}

#[test]
fn nothing_can_change_the_table_or_tell_of_the_cards() {
    let class = Class::of("Ada\nGrace");
    let server = class.serve("rounds=30");
    let honest = attempt(&mut class.student(&server, 0), stand);
    assert!(of_type(&honest, "reveal").is_empty());

    let mut grace = class.student(&server, 1);
    grace.ok("COACH ON");
    let seated = grace.ok("ATTEMPT");
    for command in ["CUT x", "BOT", "BET 20", "REBUY", "SITOUT", "KEEP", "PAUSE", "LOCK"] {
        assert_eq!(grace.ask(command).error(), Some("not_allowed"), "{command}");
    }
    let events = finish(&mut grace, seated, stand);
    assert_eq!(events.get("attempt"), honest.get("attempt"));
    assert!(of_type(&events, "coach").is_empty());

    stop_in_mid_hand(&mut grace);
    assert_eq!(grace.ask("HINT").error(), Some("no_hints"));
    assert!(grace.ok("LEAVE").find("reveal").is_none());
    assert!(grace.ok("TOP contest").get("top").get("secret").is_none());
    assert_eq!(grace.ask("UNREGISTER Grace").error(), Some("not_allowed"));
}

#[test]
fn the_teacher_can_replace_a_key_and_delete_a_student() {
    let class = Class::of("Ada\nGrace");
    let server = class.serve("rounds=5");
    for row in [0, 1] {
        attempt(&mut class.student(&server, row), stand);
    }
    let reset = stdout(&["admin", "--db", &class.db, "--format", "json", "RESETKEY", "Grace"]);
    let reset = Events(reset.lines().map(|line| line.parse().unwrap()).collect());
    let mut grace = server.json();
    grace.ok(&format!("RESUME {}", reset.get("key")["key"].as_str().unwrap()));
    attempt(&mut grace, stand);
    stdout(&["admin", "--db", &class.db, "DELETE", "Ada"]);
    assert_eq!(column(&class.results(), "attempts"), serde_json::json!([2]));
}
