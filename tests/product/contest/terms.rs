//! `--contest`: what may change between starts, and the deadline.

use sha2::{Digest, Sha256};

use super::*;

fn refusal(class: &Class, flags: &[&str]) -> String {
    let output = run(&[&["--port", "0", "--db", &class.db], flags].concat());
    assert_eq!(output.status.code(), Some(1));
    complaint(&output)
}

#[test]
fn terms_may_change_until_an_attempt_is_finished() {
    let class = Class::of("Ada");
    assert!(
        refusal(&class, &["--rules", "war", "--contest", "rounds=5"]).contains("--rules casino")
    );
    class.serve_game("classic", "rounds=9 finals=1").stop();
    let server = class.serve_game("casino decks=2", "rounds=5");
    attempt(&mut class.student(&server, 0), stand);
    drop(server);
    for (rules, terms) in [
        ("casino", "rounds=5"),
        ("casino decks=2", "rounds=6"),
        ("casino decks=2", "rounds=5 finals=1"),
        ("casino decks=2", "rounds=5 counts=latest"),
    ] {
        let refusal = refusal(&class, &["--rules", rules, "--contest", terms]);
        assert!(
            refusal.contains("casino decks=2") && refusal.contains("\"rounds=5\""),
            "{refusal}"
        );
    }
    class.serve_game("casino turn=5 decks=2", "rounds=5 until=2999-01-01T00:00Z").stop();
}

#[test]
fn the_deadline_is_kept_until_it_is_moved_or_lifted() {
    let class = Class::of("Ada");
    let until = |terms| class.serve(terms).json().ok("TOP contest").get("top")["until"].clone();
    for terms in ["rounds=2 until=2999-01-01T00:00Z", "rounds=2"] {
        assert_eq!(until(terms), "2999-01-01T00:00:00Z");
    }
    assert!(until("rounds=2 until=none").is_null());
}

#[test]
fn an_extension_is_for_one_student_and_holds_back_the_secret_that_closes_the_contest() {
    let class = Class::of("Ada\nGrace");
    let admin = |order| run(&["admin", "--db", &class.db, order]);
    let server = class.serve("rounds=2 until=2001-01-01T00:00Z");
    assert!(admin("EXTEND ada 1h").status.success());
    drop(server);

    let server = class.serve("rounds=2");
    let (mut ada, mut grace) = (class.student(&server, 0), class.student(&server, 1));
    assert_eq!(grace.ask("ATTEMPT").error(), Some("contest_closed"));
    let top = grace.ok("TOP contest").get("top").clone();
    assert!(top["seconds_left"] == 0 && top.get("secret").is_none());
    let left = ada.ok("TOP contest").get("top")["seconds_left"].as_u64().unwrap();
    assert!((3000..=3600).contains(&left));
    let events = attempt(&mut ada, stand);

    ada.ok("ATTEMPT");
    assert!(admin("EXTEND ada OFF").status.success());
    assert_eq!(ada.ask("AGAIN").error(), Some("contest_closed"));
    let top = grace.ok("TOP contest").get("top").clone();
    let seed = Sha256::digest(format!("{} 2", top["secret"].as_str().unwrap()));
    assert_eq!(events.get("shuffle")["commitment"], hex::encode(Sha256::digest(seed)));
    assert!(complaint(&admin("EXTEND grace 2999-01-01T00:00Z")).contains("secret"));
    drop(server);
    for terms in ["rounds=2 until=2999-01-01T00:00Z", "rounds=2 until=none"] {
        let refusal = refusal(&class, &["--rules", "casino", "--contest", terms]);
        assert!(refusal.contains("cannot open again"), "{refusal}");
    }
}

#[test]
fn a_misspelt_time_zone_is_an_error() {
    let mut command = cardroom();
    command.args(["--port", "0", "--db", ":memory:", "--rules", "war"]).env("TZ", "Europe/Berln");
    let output = command.args(["--contest", "rounds=5 until=2999-01-01T17:00"]).output().unwrap();
    assert!(!output.status.success() && complaint(&output).contains("Europe/Berln"));
}

#[test]
fn a_server_without_a_contest_says_so() {
    let class = Class::of("Ada");
    let server = Server::start(&["--db", &class.db]);
    let mut ada = class.student(&server, 0);
    assert_eq!(ada.ask("ATTEMPT").error(), Some("contest_closed"));
    assert_eq!(ada.ask("TOP contest").error(), Some("bad_argument"));
}
