//! `--contest`: what may change between starts, and the deadline.

use sha2::{Digest, Sha256};

use super::*;

fn refusal(class: &Class, flags: &[&str]) -> String {
    let output = run(&[&["--port", "0", "--db", &class.db], flags].concat());
    assert_eq!(output.status.code(), Some(1));
    complaint(&output)
}

#[test]
fn a_contest_keeps_its_rules_and_rounds() {
    let class = Class::of("Ada");
    assert!(
        refusal(&class, &["--rules", "war", "--contest", "rounds=5"]).contains("--rules casino")
    );
    class.serve_game("casino decks=2", "rounds=5").stop();
    for (rules, terms) in [("casino", "rounds=5"), ("casino decks=2", "rounds=6")] {
        let refusal = refusal(&class, &["--rules", rules, "--contest", terms]);
        assert!(refusal.contains("casino decks=2") && refusal.contains("rounds=5"), "{refusal}");
    }
    class.serve_game("casino turn=5 decks=2", "rounds=5 until=2999-01-01T00:00Z").stop();
}

#[test]
fn the_deadline_closes_the_contest_and_reveals_its_secret_until_it_is_moved() {
    let class = Class::of("Ada");
    let server = class.serve("rounds=2 until=2001-01-01T00:00Z");
    let mut ada = class.student(&server, 0);
    assert_eq!(ada.ask("ATTEMPT").error(), Some("contest_closed"));
    let top = ada.ok("TOP contest").get("top").clone();
    assert_eq!(top["seconds_left"], 0);
    drop(server);

    let server = class.serve("rounds=2 until=2999-01-01T00:00Z");
    let events = attempt(&mut class.student(&server, 0), stand);
    let seed = Sha256::digest(format!("{} 2", top["secret"].as_str().unwrap()));
    assert_eq!(events.get("shuffle")["commitment"], hex::encode(Sha256::digest(seed)));
}

#[test]
fn a_server_without_a_contest_says_so() {
    let class = Class::of("Ada");
    let server = Server::start(&["--db", &class.db]);
    let mut ada = class.student(&server, 0);
    assert_eq!(ada.ask("ATTEMPT").error(), Some("contest_closed"));
    assert_eq!(ada.ask("TOP contest").error(), Some("bad_argument"));
}
