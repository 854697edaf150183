//! `cardroom chart`, `cardroom simulate` and drills, as a user runs them.

use serde_json::{Value, json};

use crate::harness::{Server, run, stdout};

fn json(args: &[&str]) -> Value {
    serde_json::from_str(&stdout(&[args, &["--format", "json"]].concat())).unwrap()
}

fn refusal(args: &[&str]) -> String {
    let output = run(args);
    assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_casino_grid_is_the_well_known_basic_strategy() {
    let grid = stdout(&["chart", "--rules", "casino"]);
    for row in [
        "Hard  2   3   4   5   6   7   8   9   T   A",
        "  11  Dh  Dh  Dh  Dh  Dh  Dh  Dh  Dh  Dh  H",
        "  12  H   H   S*  S   S   H   H   H   H   H",
        "  16  S   S   S   S   S   H   H   Rh  Rh  Rh",
        "  18  S   Ds  Ds  Ds  Ds  S   S   H   H   H",
        " 9,9  P   P   P   P   P   S   P   P   S   S",
    ] {
        assert!(grid.lines().any(|line| line == row), "no {row:?} in\n{grid}");
    }
    assert!(!grid.contains('\x1b'));
}

#[test]
fn the_default_grid_is_classic_and_has_no_pairs() {
    let grid = stdout(&["chart"]);
    assert!(grid.starts_with("classic: ") && grid.contains("\nSoft "), "{grid}");
    assert!(!grid.contains("Pair") && !grid.contains("double"), "{grid}");
}

#[test]
fn the_json_chart_has_every_starting_hand() {
    let chart = json(&["chart", "--rules", "casino"]);
    // The figures are from tests/data.
    assert!((number(&chart["return_percent"]) - -0.330268).abs() < 1e-6);
    assert_eq!(chart["hands"].as_array().unwrap().len(), 550);
    let aces = &chart["hands"][0];
    assert_eq!([&aces["cards"], &aces["up"]], [&json!(["A", "A"]), &json!("2")]);
    assert_eq!(aces["best"], "split");
    assert!((number(&aces["values"]["split"]) - 0.485869881).abs() < 1e-9);
}

#[test]
fn the_csv_chart_leaves_out_moves_that_the_game_lacks() {
    let csv = stdout(&["chart", "--rules", "simple", "--format", "csv"]);
    let lines: Vec<_> = csv.lines().collect();
    assert_eq!(lines.len(), 1 + 550);
    assert_eq!(lines[0], "card1,card2,up,stand,hit,double,split,surrender,best");
    assert_eq!(lines[1], "A,A,2,-1.0,,,,,stand");
}

#[test]
fn a_dealt_shoe_has_a_chart_of_its_own() {
    let chart = json(&["chart", "--rules", "casino", "--shoe", "2 7 7 3 9 3 4 8 8 27"]);
    assert!((number(&chart["return_percent"]) - 0.693112).abs() < 1e-6);
    // Two aces cannot meet a third.
    assert_eq!(chart["hands"].as_array().unwrap().len(), 549);

    let grid = stdout(&["chart", "--shoe", "0,0,0,0,0,0,0,0,0,20"]);
    assert!(grid.starts_with("classic decks=2, with 20 cards left: "), "{grid}");
    assert!(grid.contains("\n  20  .   .   .   .   .   .   .   .   S   .\n"), "{grid}");
}

#[test]
fn a_shoe_that_cannot_be_played_is_refused_with_the_cause() {
    for (shoe, cause) in [
        ("4 4 4 4 4 4 4 4 16", "ten whole numbers"),
        ("-1 4 4 4 4 4 4 4 4 16", "ten whole numbers"),
        ("4 4 4 4 4 4 4 4 4 300", "no shoe has 300 ten-values"),
        ("25 4 4 4 4 4 4 4 4 16", "Add decks=7"),
        ("0 0 0 0 0 0 0 0 0 0", "too small"),
        ("1 1 1 1 1 1 1 1 1 1", "too small"),
    ] {
        let refusal = refusal(&["chart", "--rules", "casino", "--shoe", shoe]);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn war_has_no_chart() {
    assert!(refusal(&["chart", "--rules", "war"]).contains("war has no decisions"));
}

#[test]
fn bad_arguments_are_refused_with_a_reason() {
    assert!(refusal(&["chart", "--rules", "casino decks=9"]).contains("from 1 to 8"));
    assert!(refusal(&["simulate", "--rounds", "0"]).contains("--rounds"));
    assert!(refusal(&["simulate", "--rounds", "1", "--threads", "0"]).contains("--threads"));
}

#[test]
fn one_seed_gives_one_result_at_any_thread_count() {
    let simulate = |seed, threads| {
        let run = ["simulate", "--rules", "simple", "--rounds", "45001"];
        json(&[&run[..], &["--seed", seed, "--threads", threads]].concat())
    };
    let result = simulate("7", "1");
    assert_eq!(result["rounds"], 45_001);
    assert_eq!(result, simulate("7", "3"));
    assert_ne!(result["return_percent"], simulate("8", "3")["return_percent"]);

    // Every round of `simple` wins or loses one bet, which fixes the variance.
    let variance = 100.0f64.powi(2) - number(&result["return_percent"]).powi(2);
    assert!((number(&result["standard_error"]) - (variance / 45_000.0).sqrt()).abs() < 1e-9);
}

#[test]
fn a_run_without_a_seed_names_the_one_that_repeats_it() {
    let run = ["simulate", "--rules", "war", "--rounds", "20"];
    let result = json(&run);
    assert_eq!(result["games"], 20);
    assert!(number(&result["mean_battles"]) > number(&result["mean_wars"]));
    assert_eq!(result, json(&[&run[..], &["--seed", &result["seed"].to_string()]].concat()));
}

#[test]
fn a_single_round_has_no_standard_error() {
    let table = stdout(&["simulate", "--rules", "simple", "--rounds", "1", "--seed", "1"]);
    let returned = table.lines().find_map(|line| line.strip_prefix("Return")).unwrap();
    assert!(["+100.000%", "-100.000%"].contains(&returned.trim()), "{table}");
}

#[test]
fn a_registered_players_mistakes_outlast_a_crash_and_their_drill_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let mut server = Server::start(&["--db", &path("club.db"), "--stack", "6C TH 9S 5D"]);
    let mut ann = server.json();
    ann.ok("JOIN ann den casino hole=none hands=1");
    let key = ann.ok("REGISTER").get("key")["key"].as_str().unwrap().to_owned();
    ann.ok("BET 10");
    ann.ok("HIT").get("round_end");
    server.kill();

    let server = Server::start(&["--db", &path("club.db")]);
    let mut ann = server.json();
    ann.ok(&format!("RESUME {key}"));
    ann.send("DRILL mistakes\nBET 10\nSTAND\nBET 10\nSTAND\nQUIT");
    let lines = ann.rest();
    let events = lines.iter().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let turns: Vec<_> = events.filter(|event| event["type"] == "turn").collect();
    assert_eq!(turns.len(), 2, "{lines:?}");
    for turn in turns {
        assert!(turn["total"] == 19 && turn["dealer"].as_str().unwrap().starts_with('6'), "{turn}");
    }
    std::fs::write(path("drill.json"), lines.join("\n")).unwrap();
    assert!(stdout(&["verify", &path("drill.json")]).contains("Checked 2 shoes"));
}

#[test]
fn every_move_verifies_under_the_european_rules() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rounds.json");
    for rules in ["hole=none charlie=5 hit-split-aces=yes", "surrender=early decks=1 reshuffle=0"] {
        let server = Server::start(&["--seed", "1"]);
        let (mut ann, mut seen, mut turns) = (server.json(), String::new(), 0);
        ann.send(&format!("JOIN ann den casino min=1 {rules}\nBET 1"));
        while let Some(line) = ann.line() {
            let event: Value = serde_json::from_str(&line).unwrap();
            seen += &(line + "\n");
            if event["type"] == "turn" {
                let moves = event["moves"].as_array().unwrap();
                ann.send(moves[turns % moves.len()].as_str().unwrap());
                turns += 1;
            } else if event["type"] == "round_end" {
                ann.send(if event["round"] == 100 { "QUIT" } else { "AGAIN" });
            }
        }
        std::fs::write(&path, seen).unwrap();
        assert!(stdout(&["verify", path.to_str().unwrap()]).contains("every card matches"));
    }
}
