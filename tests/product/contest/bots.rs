//! `cardroom bot --attempt`.

use serde_json::json;

use super::*;

fn bot(server: &Server, flags: &[&str]) -> Output {
    run(&[&["bot", "--attempt", "--port", &server.address.port().to_string()], flags].concat())
}

#[test]
fn the_bot_ends_with_its_cost_its_rank_and_its_costliest_mistakes() {
    let class = Class::of("Ada\nGrace");
    let server = class.serve("rounds=200");
    let best = bot(&server, &["--key", &class.keys[0]]);
    assert!(complaint(&best).contains("Round 200 of 200"), "{}", complaint(&best));
    assert_eq!(
        String::from_utf8(best.stdout).unwrap(),
        "Ada finished 200 rounds with 0 mistakes.\nCost: 0.000000 bets per 100 rounds. Rank: 1\n"
    );

    let mimic = bot(&server, &["--key", &class.keys[1], "--strategy", "mimic"]);
    let mimic = String::from_utf8(mimic.stdout).unwrap();
    assert!(mimic.contains("Rank: 2\n") && mimic.matches(" against ").count() == 5, "{mimic}");
    assert_eq!(column(&class.results(), "rank"), json!([1, 2]));
}

#[test]
fn a_missing_or_wrong_key_is_explained() {
    let class = Class::of("Ada");
    let server = class.serve("rounds=5");
    for flags in [&[][..], &["--key", "0000-0000-0000-0000"]] {
        let output = bot(&server, flags);
        assert!(!output.status.success() && complaint(&output).contains("teacher"));
    }
}

#[test]
fn open_play_goes_on_after_an_attempt_that_was_dropped_in_mid_hand() {
    let class = Class::of("Ada");
    let server = class.serve("rounds=30");
    stop_in_mid_hand(&mut class.student(&server, 0));
    let port = server.address.port().to_string();
    let said = stdout(&["bot", "--port", &port, "--key", &class.keys[0], "--strategy", "mimic"]);
    assert!(said.starts_with("Ada played 100 rounds"), "{said}");
}
