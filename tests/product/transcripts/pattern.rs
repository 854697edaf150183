//! What an expected line matches.

use std::collections::BTreeMap;

use serde_json::Value;

const ANYTHING: &str = "...";

/// The word that each `$name` stood for where it was first seen.
pub type Captures = BTreeMap<String, String>;

pub enum Pattern {
    Text(String),
    Json(Value),
}

impl Pattern {
    pub fn new(written: &str, captures: &Captures) -> Result<Self, String> {
        let written = fill_in(written, captures);
        if !written.starts_with('{') {
            return Ok(Self::Text(written.replace(r"\e", "\x1b").replace(r"\a", "\x07")));
        }
        serde_json::from_str(&quote_bare_words(&written))
            .map(Self::Json)
            .map_err(|error| format!("bad JSON: {error}"))
    }

    /// What the pattern captures from `line`, if it matches.
    pub fn captures(&self, line: &str) -> Option<Captures> {
        let mut captures = Captures::new();
        let matches = match self {
            Self::Text(pattern) => text_matches(pattern, line, &mut captures),
            Self::Json(pattern) => json_matches(pattern, &line.parse().ok()?, &mut captures),
        };
        matches.then_some(captures)
    }
}

/// Replaces each `$name` that has been captured.
pub fn fill_in(text: &str, captures: &Captures) -> String {
    let mut parts = text.split('$');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |filled, part| {
        let (name, rest) = first_word(part);
        match captures.get(name) {
            Some(word) => format!("{filled}{word}{rest}"),
            None => format!("{filled}${part}"),
        }
    })
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '-').unwrap_or(text.len()))
}

fn text_matches(pattern: &str, text: &str, captures: &mut Captures) -> bool {
    if let Some(rest) = pattern.strip_prefix(ANYTHING) {
        let mut tails = (0..=text.len()).filter_map(|start| text.get(start..));
        return tails.any(|tail| text_matches(rest, tail, captures));
    }
    if let Some((name, rest)) = pattern.strip_prefix('$').map(first_word) {
        let (word, tail) = first_word(text);
        captures.insert(name.to_owned(), word.to_owned());
        return !word.is_empty() && text_matches(rest, tail, captures);
    }
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    match (pattern.next(), text.next()) {
        (None, None) => true,
        (wanted, found) => {
            wanted == found && text_matches(pattern.as_str(), text.as_str(), captures)
        }
    }
}

/// An object may have more fields than its pattern. A list must have the same length.
fn json_matches(pattern: &Value, value: &Value, captures: &mut Captures) -> bool {
    match (pattern, value) {
        (Value::Object(wanted), Value::Object(fields)) => wanted.iter().all(|(key, pattern)| {
            fields.get(key).is_some_and(|value| json_matches(pattern, value, captures))
        }),
        (Value::Array(wanted), Value::Array(items)) => {
            wanted.len() == items.len()
                && wanted
                    .iter()
                    .zip(items)
                    .all(|(wanted, item)| json_matches(wanted, item, captures))
        }
        (Value::String(pattern), Value::String(text)) => text_matches(pattern, text, captures),
        (Value::String(pattern), _) if pattern.contains(ANYTHING) => {
            text_matches(pattern, &value.to_string(), captures)
        }
        _ => pattern == value,
    }
}

/// Makes JSON of `{type: card, card: 7H, total: 17}`.
fn quote_bare_words(text: &str) -> String {
    let is_punctuation = |c: char| "{}[],: ".contains(c);
    let quote = |piece: &str| {
        let word = piece.trim_end_matches(is_punctuation);
        if word.is_empty() || word.parse::<Value>().is_ok() {
            piece.to_owned()
        } else {
            format!("\"{word}\"{}", &piece[word.len()..])
        }
    };
    let parts = text.split('"').zip([false, true].into_iter().cycle());
    let parts = parts.map(|(part, quoted)| match quoted {
        true => part.to_owned(),
        false => part.split_inclusive(is_punctuation).map(quote).collect(),
    });
    parts.collect::<Vec<_>>().join("\"")
}
