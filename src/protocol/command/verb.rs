use crate::game::keywords;
use crate::protocol::{Code, Error};

keywords! {
    /// A command's full name. The most used come first, since they are tried in order.
    pub enum Verb {
        Hit = "hit",
        Stand = "stand",
        Again = "again",
        Bet = "bet",
        Join = "join",
        Double = "double",
        Split = "split",
        Surrender = "surrender",
        Insure = "insure",
        Decline = "decline",
        Flip = "flip",
        Auto = "auto",
        Yes = "yes",
        No = "no",
        Deal = "deal",
        Rebuy = "rebuy",
        Look = "look",
        Score = "score",
        Rooms = "rooms",
        Rules = "rules",
        Help = "help",
        Watch = "watch",
        Say = "say",
        Ignore = "ignore",
        Leave = "leave",
        Quit = "quit",
        Mode = "mode",
        Resume = "resume",
        Register = "register",
        Top = "top",
        History = "history",
        Cut = "cut",
        Hint = "hint",
        Coach = "coach",
        Bot = "bot",
        Ping = "ping",
    }
}

const SHORT_FORMS: [(&str, Verb); 8] = [
    ("h", Verb::Hit),
    ("s", Verb::Stand),
    ("d", Verb::Double),
    ("p", Verb::Split),
    ("f", Verb::Flip),
    ("y", Verb::Yes),
    ("n", Verb::No),
    ("?", Verb::Help),
];

/// Words that people try, which no spelling distance would lead to the right command.
const SYNONYMS: [(&str, Verb); 12] = [
    ("stay", Verb::Stand),
    ("stick", Verb::Stand),
    ("twist", Verb::Hit),
    ("exit", Verb::Quit),
    ("bye", Verb::Quit),
    ("q", Verb::Quit),
    ("play", Verb::Join),
    ("start", Verb::Join),
    ("insurance", Verb::Insure),
    ("who", Verb::Look),
    ("chat", Verb::Say),
    ("chips", Verb::Score),
];

impl Verb {
    /// Reads a full or short name. Quotes are ignored, because prompts show moves in them.
    pub(super) fn read(word: &str) -> Result<Self, Error> {
        let word = word.trim_matches('"');
        let verb = word.parse().ok().or_else(|| look_up(&SHORT_FORMS, word));
        verb.ok_or_else(|| {
            let typed: String = word.chars().take(20).collect();
            let advice = match Self::nearest(&typed) {
                Some(verb) => format!("Did you mean {}?", verb.word().to_uppercase()),
                None => "Type HELP for the list, or SAY to chat".to_owned(),
            };
            Error::quoting(
                Code::UnknownCommand,
                format_args!("\"{typed}\" is not a command. {advice}"),
            )
        })
    }

    fn nearest(typed: &str) -> Option<Self> {
        let typed = typed.to_lowercase();
        let distances =
            Self::ALL.iter().map(|&verb| (strsim::osa_distance(&typed, verb.word()), verb));
        let close =
            distances.min().filter(|&(distance, _)| distance <= typed.len().div_ceil(4).min(2));
        let begun = || {
            Self::ALL
                .iter()
                .copied()
                .find(|verb| typed.len() > 1 && verb.word().starts_with(&typed))
        };
        look_up(&SYNONYMS, &typed).or(close.map(|(_, verb)| verb)).or_else(begun)
    }
}

fn look_up(table: &[(&str, Verb)], word: &str) -> Option<Verb> {
    table.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, verb)| verb)
}
