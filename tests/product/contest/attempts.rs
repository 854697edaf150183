//! What an attempt deals, what it scores, and what it survives.

use serde_json::json;

use super::*;

/// The shoe and the first three cards of each round.
fn deals(events: &Events) -> Vec<Vec<&Value>> {
    let rounds = events.0.split(|event| event["type"] == "shuffle").skip(1);
    let shoes = of_type(events, "shuffle").into_iter().map(|shuffle| &shuffle["commitment"]);
    let deal = |(shoe, round)| {
        let round: &[Value] = round;
        let cards = round.iter().filter(|event| event["type"] == "card").take(3);
        [shoe].into_iter().chain(cards.map(|card| &card["card"])).collect()
    };
    shoes.zip(rounds).map(deal).collect()
}

#[test]
fn everyone_gets_the_same_shoes_and_equal_play_ties() {
    let class = Class::of("Ada\nGrace\nAlan\nEmmy");
    let server = class.serve("rounds=100");
    let play = |row, strategy| attempt(&mut class.student(&server, row), strategy);
    let (ada, grace, alan) = (play(0, stand), play(1, mimic), play(2, mimic));
    assert_eq!(deals(&ada).len(), 100);
    assert_eq!(deals(&ada), deals(&grace));
    assert!(of_type(&ada, "round").iter().all(|round| round["offset"] == 0));
    assert!(of_type(&ada, "turn").iter().all(|turn| turn["seconds"].is_null()));
    assert_eq!(grace.get("attempt"), alan.get("attempt"));

    // Always standing costs about 16 bets per 100 rounds, and playing as the dealer does about 5.
    let results = class.results();
    assert_eq!(column(&results, "player"), json!(["Grace", "Alan", "Ada", "Emmy"]));
    assert_eq!(column(&results, "rank"), json!([1, 1, 3, null]));
    assert_eq!(results[2]["cost"], ada.get("attempt")["cost"]);

    let top = class.student(&server, 0).ok("TOP contest").get("top").clone();
    assert_eq!(column(top["players"].as_array().unwrap(), "rank"), json!([1, 1, 3]));
    let counts = ["rounds", "entrants", "finished", "seconds_left"].map(|field| &top[field]);
    assert_eq!((json!(counts), &top["you"]["player"]), (json!([100, 4, 3, null]), &json!("Ada")));
}

#[test]
fn a_banned_entrant_leaves_the_contests_ranking() {
    let class = Class::of("Ada\nGrace");
    let server = class.serve("rounds=2");
    for row in 0..2 {
        attempt(&mut class.student(&server, row), stand);
    }
    stdout(&["admin", "--db", &class.db, "BAN Ada"]);
    let top = class.student(&server, 1).ok("TOP contest").get("top").clone();
    assert_eq!(
        column(top["players"].as_array().unwrap(), "player"),
        json!([class.results()[0]["alias"]])
    );
    assert_eq!(top["finished"], 1);
    assert_eq!(column(&class.results(), "rank"), json!([1, null]));
}

#[test]
fn the_cost_is_what_the_review_adds_up_to() {
    let class = Class::of("Ada");
    let mut server = class.serve("rounds=50 counts=latest");
    let mut ada = class.student(&server, 0);
    attempt(&mut ada, mimic);
    let latest = attempt(&mut ada, stand).get("attempt").clone();
    stop_in_mid_hand(&mut ada);
    server.stop();

    let server = Server::start(&["--db", &class.db, "--no-hints"]);
    let review = class.student(&server, 0).ok("REVIEW");
    let mistakes = review.get("review")["mistakes"].as_array().unwrap();
    let sum = |field: &str| mistakes.iter().map(|m| m[field].as_f64().unwrap()).sum::<f64>();
    assert!((sum("cost") * 100.0 / 50.0 - latest["cost"].as_f64().unwrap()).abs() < 1e-6);
    assert_eq!(Some(sum("times")), latest["mistakes"].as_f64());
    assert!(mistakes.iter().all(|mistake| mistake["move"] == "stand"));
    let row = &class.results()[0];
    assert_eq!((&row["attempts"], &row["cost"]), (&json!(2), &latest["cost"]));
}

#[test]
fn every_move_is_affordable_to_the_end() {
    let class = Class::of("Ada");
    let server = class.serve_game("casino min=1000 max=1000", "rounds=100");
    let events = attempt(&mut class.student(&server, 0), reckless);
    assert!(of_type(&events, "bet").iter().all(|bet| bet["amount"] == 1000));
    let first_turns = of_type(&events, "turn")
        .into_iter()
        .filter(|turn| turn["cards"].as_array().unwrap().len() == 2 && offers(turn, "hit"));
    assert!(first_turns.inspect(|turn| assert!(offers(turn, "double"))).count() > 50);
}

#[test]
fn a_game_without_chips_waits_for_again_too() {
    let class = Class::of("Ada");
    let server = class.serve_game("classic", "rounds=30");
    let mut ada = class.student(&server, 0);
    let seated = ada.ok("ATTEMPT");
    assert!(seated.find("round").is_none());
    let events = finish(&mut ada, seated, mimic);
    assert_eq!(deals(&events).len(), 30);
    assert!(ada.ask("AGAIN").error().is_some());
}

#[test]
fn an_attempt_goes_on_after_a_dropped_connection() {
    let class = Class::of("Ada\nGrace");
    let server = class.serve("rounds=30");
    let unbroken = attempt(&mut class.student(&server, 0), stand);
    let mut grace = class.student(&server, 1);
    let before = stop_in_mid_hand(&mut grace);
    grace.socket.shutdown(std::net::Shutdown::Write).unwrap();
    grace.rest();

    let (mut grace, resume) = (server.json(), format!("RESUME {}", class.keys[1]));
    let after = grace.ok(&resume);
    assert_eq!(after.get("turn"), before.get("turn"));
    assert_eq!(finish(&mut grace, after, stand).get("attempt"), unbroken.get("attempt"));
}

#[test]
fn a_crash_loses_only_unfinished_attempts_and_keeps_the_deals() {
    let class = Class::of("Ada\nGrace");
    let server = class.serve("rounds=20");
    let before = attempt(&mut class.student(&server, 0), stand);
    let mut grace = class.student(&server, 1);
    stop_in_mid_hand(&mut grace);
    drop(server);
    assert_eq!(column(&class.results(), "attempts"), json!([1, 0]));

    let server = class.serve("rounds=20");
    let after = attempt(&mut class.student(&server, 1), stand);
    assert_eq!((deals(&after), after.get("attempt")), (deals(&before), before.get("attempt")));

    let other = Class::of("Ada");
    let server = other.serve("rounds=20");
    assert_ne!(deals(&attempt(&mut other.student(&server, 0), stand)), deals(&before));
}

#[test]
fn an_attempt_that_is_left_or_begun_again_is_not_counted() {
    let class = Class::of("Ada");
    let server = class.serve("rounds=30");
    let mut ada = class.student(&server, 0);
    stop_in_mid_hand(&mut ada);
    ada.ok("LEAVE");
    stop_in_mid_hand(&mut ada);
    assert_eq!(class.results()[0]["attempts"], 0);
    assert_eq!(of_type(&attempt(&mut ada, stand), "round").len(), 30);
    assert_eq!(class.results()[0]["attempts"], 1);
    // Chips and scores outside the contest are as they were.
    let report = stdout(&["report", "--db", &class.db, "--format", "json"]);
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()[0]["rounds"], 0);
}
