//! What to tell someone whose line is no command. A wrong guess is worse than none.

use super::slips::{HOW_TO_CHAT, is_slip, may_hold_secret};
use super::{Command, Verb, lookup};
use crate::protocol::{Code, Error};

/// These end a player's game, so they are never suggested.
const FINAL: [&str; 4] = ["quit", "no", "leave", "unregister"];

/// Words that mean one thing or another, and so are not acted on.
const AMBIGUOUS: [(&str, &str); 4] = [
    ("go|start|begin|play|sit", "JOIN and your name takes a seat, and AGAIN deals you in"),
    ("stop|done|pass", "STAND ends your turn, and HELP lists the rest"),
    ("money|cash", "SCORE shows your chips, and REBUY gets more once they are gone"),
    (
        "poker|holdem|blackjack|casino|classic|war",
        "To play it, type JOIN, your name and poker, classic, casino or war",
    ),
];

pub fn unknown(first: &str, rest: &str) -> Error {
    // What follows a `=` may be a password.
    let typed: String = first.chars().take_while(|&c| c != '=').take(20).collect();
    let word = typed.trim_matches(|c: char| c.is_ascii_punctuation()).to_lowercase();
    let fits = |verb: &Verb| {
        rest.is_empty() || matches!(Command::read(&format!("{verb} {rest}")), Some(Ok(_)))
    };
    let is_secret = [first].into_iter().chain(rest.split_whitespace()).any(may_hold_secret);
    let ambiguous = AMBIGUOUS.iter().find(|(words, _)| words.split('|').any(|known| known == word));
    let advice = match (ambiguous, nearest(&word).filter(fits)) {
        (Some((_, advice)), _) if rest.is_empty() => (*advice).to_owned(),
        (None, Some(verb)) => format!("Did you mean {}?", verb.capitals()),
        _ if is_secret => "Type HELP for the list".to_owned(),
        _ if rest.is_empty() => "Type HELP for the list, or SAY to chat".to_owned(),
        _ => {
            let advice = format!("that is not a command. {HOW_TO_CHAT}");
            return Error::new(Code::UnknownCommand, advice);
        }
    };
    Error::quoting(Code::UnknownCommand, format!("\"{typed}\" is not a command. {advice}"))
}

/// The command that `typed` is a slip of the fingers for, or the start of.
pub fn nearest(typed: &str) -> Option<Verb> {
    let verbs =
        lookup::ALL.iter().map(|spec| spec.verb).filter(|verb| !FINAL.contains(&verb.word()));
    let near = verbs.filter(|verb| {
        is_slip(typed, verb.word()) || (typed.len() > 3 && verb.word().starts_with(typed))
    });
    near.min_by_key(|verb| strsim::osa_distance(typed, verb.word()))
}
