//! What Tab offers for the word before the cursor.

use super::status;
use crate::games::Preset;
use crate::protocol::{Verb, help, verbs};
use crate::table::{Cue, Scene};

/// In a command's form.
const NUMBER: &str = "n";

/// The words that `word` may be the start of, where `earlier` is the line before it.
pub fn candidates(earlier: &str, word: &str, scene: Option<&Scene>) -> Vec<String> {
    let word = word.to_lowercase();
    let matching = |mut words: Vec<String>| {
        words.retain(|candidate| candidate.to_lowercase().starts_with(&word));
        words.sort();
        words.dedup();
        words
    };
    let commands = || help::forms().map(|(verb, _)| verb.capitals().to_string()).collect();
    match earlier.split_whitespace().next().map(str::parse::<Verb>) {
        None => {
            let moves = matching(moves(scene));
            if moves.is_empty() { matching(commands()) } else { moves }
        }
        Some(Ok(verbs::HELP)) => matching(commands()),
        Some(Ok(verb)) => matching(arguments(verb, scene)),
        Some(Err(_)) => Vec::new(),
    }
}

fn moves(scene: Option<&Scene>) -> Vec<String> {
    match scene.map(|scene| &scene.cue) {
        Some(Cue::Move(moves)) => {
            moves.iter().map(|choice| status::command(choice).to_owned()).collect()
        }
        _ => Vec::new(),
    }
}

/// Read off the command's form, as in `name [OFF]`.
fn arguments(verb: Verb, scene: Option<&Scene>) -> Vec<String> {
    let form = help::forms().find(|(known, _)| *known == verb).map_or("", |(_, form)| form);
    let seats = scene.iter().flat_map(|scene| &scene.view.seats);
    let names = seats.map(|seat| seat.who.name.to_string());
    let mut words = Vec::new();
    for part in form.split([' ', '[', ']']) {
        match part {
            "name" | "text" => words.extend(names.clone()),
            "room" | "game" => words.extend(Preset::all().map(|game| game.to_string())),
            _ if part.contains('|') => {
                words.extend(part.split('|').filter(|word| *word != NUMBER).map(str::to_owned));
            }
            "OFF" | "ALL" | "QR" => words.push(part.to_owned()),
            _ => {}
        }
    }
    words
}

/// The longest start that all of `words` share.
pub fn common_start(words: &[String]) -> &str {
    let Some(first) = words.first() else { return "" };
    let starts = first.char_indices().map(|(index, letter)| &first[..index + letter.len_utf8()]);
    let shared = starts.take_while(|start| words.iter().all(|word| word.starts_with(start)));
    shared.last().unwrap_or_default()
}
