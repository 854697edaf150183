//! `cardroom bot --attempt`.

use serde_json::json;

use super::*;

#[test]
fn the_bot_is_shown_as_a_benchmark_and_neither_takes_a_rank_nor_hides_one() {
    let class = Class::of("Ada\nGrace");
    let server = class.serve("rounds=200");
    let best = benchmark(&server, &["--key", &class.keys[0]]);
    assert!(complaint(&best).contains("Round 200 of 200"), "{}", complaint(&best));
    assert_eq!(
        String::from_utf8(best.stdout).unwrap(),
        "Ada finished 200 rounds with 0 mistakes.\n\
         Cost: 0.000000 bets per 100 rounds. This is a benchmark, and takes no rank.\n"
    );

    let own = attempt(&mut class.student(&server, 1), stand);
    let mimic = benchmark(&server, &["--key", &class.keys[1], "--strategy", "mimic"]);
    let mimic = String::from_utf8(mimic.stdout).unwrap();
    assert_eq!(mimic.matches(" against ").count(), 5, "{mimic}");
    assert_eq!(column(&class.results(), "status"), json!(["benchmark", "ranked"]));
    assert_eq!(column(&class.results(), "cost"), json!([0.0, own.get("attempt")["cost"]]));
    let top = server.json().ok("TOP contest");
    assert_eq!(column(top.get("top")["players"].as_array().unwrap(), "rank"), json!([null, 1]));
}

#[test]
fn a_missing_or_wrong_key_is_explained() {
    let class = Class::of("Ada");
    let server = class.serve("rounds=5");
    for flags in [&[][..], &["--key", "0000-0000-0000-0000"]] {
        let output = benchmark(&server, flags);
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
