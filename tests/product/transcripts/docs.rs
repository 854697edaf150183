//! Keeps the documentation true: its examples play, and protocol.md leaves nothing out.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use serde_json::Value;

use super::{files, play_all};
use crate::harness::Server;

static PROTOCOL: LazyLock<String> = LazyLock::new(|| fs::read_to_string("protocol.md").unwrap());

/// A page with all but its `transcript` blocks blanked out, so that lines keep their numbers.
fn examples(page: &str) -> String {
    let mut inside = false;
    let lines = page.lines().map(|line| match line.strip_prefix("```") {
        Some(language) => {
            inside = language == "transcript";
            ""
        }
        None if inside => line,
        None => "",
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// Fails if any JSON line has a type, field, code or reason that protocol.md does not name.
pub fn check_documented<'a>(lines: impl Iterator<Item = &'a str>) -> Result<(), String> {
    let mut terms = BTreeSet::new();
    lines.filter_map(|line| line.parse().ok()).for_each(|line| collect_terms(&line, &mut terms));
    terms.retain(|term| !PROTOCOL.contains(&format!("`{term}`")));
    if terms.is_empty() { Ok(()) } else { Err(format!("protocol.md does not name {terms:?}")) }
}

fn collect_terms(value: &Value, terms: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect_terms(item, terms)),
        Value::Object(fields) => {
            for (key, value) in fields {
                terms.insert(key.clone());
                match (key.as_str(), value) {
                    ("type" | "code" | "reason", Value::String(word)) => {
                        terms.extend([word.clone()])
                    }
                    // The keys of these are players' names.
                    ("cards" | "piles" | "stacks" | "winners" | "equity", _) => {}
                    _ => collect_terms(value, terms),
                }
            }
        }
        _ => {}
    }
}

#[test]
fn every_example_in_the_documentation_plays_as_written() {
    let pages: Vec<PathBuf> = [files(".", "md"), files("docs", "md")].concat();
    assert!(examples(&PROTOCOL).contains("server"));
    play_all(&pages, examples);
}

#[test]
fn the_protocol_describes_every_command_in_help() {
    let server = Server::start(&["--db", ":memory:"]);
    let help = server.json().ok("HELP");
    let words = help.get("help")["message"].as_str().unwrap().split(|c: char| !c.is_alphabetic());
    let capitals = words.filter(|word| word.len() > 1 && word.chars().all(char::is_uppercase));
    // Some words in capitals are arguments, and `HELP` knows nothing of those.
    let mut client = server.json();
    let commands: BTreeSet<_> =
        capitals.filter(|word| client.ask(&format!("HELP {word}")).error().is_none()).collect();

    assert!(commands.contains("JOIN") && commands.contains("PING"), "{commands:?}");
    for command in commands {
        let has_row =
            [' ', '`'].iter().any(|end| PROTOCOL.contains(&format!("\n| `{command}{end}")));
        assert!(has_row, "protocol.md has no row for {command}");
    }
}
