//! The test vector of docs/fairness.md, which a separate implementation computed.

use crate::harness::{run, stdout};

const DOC: &str = include_str!("../../../docs/fairness.md");

/// The doc's command as arguments, and the two lines under it.
fn example() -> (Vec<&'static str>, String) {
    let mut lines = DOC.lines().map(str::trim).skip_while(|line| !line.contains("verify --seed"));
    let command = lines.next().unwrap().strip_prefix("$ cardroom ").unwrap();
    let args = command.split(' ').map(|word| word.trim_matches('\'')).collect();
    (args, lines.take(2).map(|line| format!("{line}\n")).collect())
}

#[test]
fn the_program_prints_the_documented_vector() {
    let (args, printed) = example();
    assert_eq!(stdout(&args), printed);
}

#[test]
fn six_uncut_decks_begin_as_documented() {
    let documented = DOC.split_once("the shoe begins `").unwrap().1.split_once('`').unwrap().0;
    let printed = stdout(&[&example().0[..3], &["--decks", "6"]].concat());
    let cards = printed.split_once("Cards: ").unwrap().1;
    assert!(cards.starts_with(documented), "{cards}");
    assert_eq!(cards.split(' ').count(), 312);
}

#[test]
fn bad_arguments_are_refused_with_the_reason() {
    let seed = "ab".repeat(32);
    for (args, reason) in [
        (&["verify"][..], "required"),
        (&["verify", "--seed", "abc"], "64 hexadecimal digits"),
        (&["verify", "--seed", &seed, "--decks", "9"], "1..=8"),
        (&["verify", "--seed", &seed, "--cut", "two words"], "one word"),
        (&["verify", "session.jsonl", "--cut", "word"], "cannot be used with"),
        (&["verify", "no-such-file.jsonl"], "cannot read no-such-file.jsonl"),
    ] {
        let output = run(args);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains(reason), "{args:?}: {message}");
    }
}
