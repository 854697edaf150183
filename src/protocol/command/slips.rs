//! What a mistyped line may have been meant as: chat, a secret, or some word.

use crate::records::Key;

pub const HOW_TO_CHAT: &str = "To chat, put SAY first, as in: SAY hello";

/// Whether a line that has this word in it may have a key or a password too.
pub fn may_hold_secret(word: &str) -> bool {
    let word = word.to_lowercase();
    let starts = ["pass", "pw", "log", "sign", "resum", "regist", "key"];
    starts.iter().any(|start| word.starts_with(start))
        || ["password", "login", "resume"].iter().any(|meant| is_slip(&word, meant))
        || word.contains('=')
        || Key::is_shown_as(&word)
}

/// Most short words are one letter away from some command, so a slip has to keep the first letter,
/// and in a word of three, all of them.
pub fn is_slip(typed: &str, word: &str) -> bool {
    let distance = strsim::osa_distance(typed, word);
    let is_swap = distance == 1 && strsim::levenshtein(typed, word) == 2;
    let starts_alike = typed.chars().next() == word.chars().next();
    match typed.len() {
        _ if is_swap => true,
        ..3 => false,
        3 => starts_alike && distance == 1 && word.len() > 3,
        4..7 => starts_alike && distance == 1,
        _ => starts_alike && distance <= 2,
    }
}
