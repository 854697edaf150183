//! Plays readable transcripts against the real server. tests/transcripts/README.md has the format.

mod docs;
mod hole_card;
mod listener;
mod pattern;
mod plain_text;
mod script;
mod stage;

use std::path::{Path, PathBuf};
use std::{fs, thread};

use stage::play;

/// The files in one of the project's folders that end in `.extension`.
fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

/// Plays the files side by side, and reports every one that fails. `extract` finds the transcript
/// in a file's text.
fn play_all(paths: &[PathBuf], extract: fn(&str) -> String) {
    let check = |path: &Path| {
        let heard = play(path.display(), &extract(&fs::read_to_string(path).unwrap()))?;
        docs::check_documented(heard.iter().map(|(_, line)| line.as_str()))
            .map_err(|complaint| format!("{}: {complaint}", path.display()))
    };
    let failures: Vec<String> = thread::scope(|scope| {
        let plays: Vec<_> = paths.iter().map(|path| scope.spawn(|| check(path))).collect();
        plays.into_iter().filter_map(|play| play.join().unwrap().err()).collect()
    });
    assert!(failures.is_empty(), "\n{}", failures.join("\n\n"));
}

#[test]
fn every_transcript_plays_as_written() {
    let paths = files("tests/transcripts", "txt");
    assert!(!paths.is_empty());
    play_all(&paths, str::to_owned);
}

#[test]
fn a_transcript_that_is_untrue_fails_at_its_line() {
    let untrue = [
        "ann< {type: card, total: 11}",
        "ann< {type: round, players: []}",
        "ann! {type: turn}",
        "ann< Your total is: 10",
        "ann> SPLIT",
        "ann is disconnected",
        "bob< ...",
        "ann JOIN",
    ];
    for line in untrue {
        let text = format!("server --stack \"3C 3S 7H\"\njson ann\nann> JOIN ann\n{line}");
        let failure = play("untrue", &text).expect_err(line);
        assert!(failure.starts_with("untrue:4: "), "{failure}");
    }
}
