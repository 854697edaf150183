//! Finds the command that a word names, or the one that it was probably meant for.

use super::Verb;
use super::verbs::{self, Spec};
use crate::game::MoveSpec;
use crate::games;
use crate::protocol::{Code, Error};

/// Words that people try, which no spelling distance would lead to the right command.
const SYNONYMS: [(&str, &str); 12] = [
    ("stay", "stand"),
    ("stick", "stand"),
    ("twist", "hit"),
    ("exit", "quit"),
    ("bye", "quit"),
    ("q", "quit"),
    ("play", "join"),
    ("start", "join"),
    ("insurance", "insure"),
    ("who", "look"),
    ("chat", "say"),
    ("chips", "score"),
];

#[derive(Clone, Copy)]
pub(super) enum Known {
    Move(&'static MoveSpec),
    Command(&'static Spec),
}

impl Known {
    pub fn all() -> impl Iterator<Item = Self> {
        let moves = games::MOVES.iter().copied().flatten().map(Self::Move);
        moves.chain(verbs::ALL.iter().map(Self::Command))
    }

    /// Quotes are ignored, because prompts show moves in them.
    pub fn find(word: &str) -> Result<Self, Error> {
        let word = word.trim_matches('"');
        let found = word.parse().ok().and_then(|verb: Verb| {
            let by_alias = || Self::all().find(|known| known.aliases().contains(&verb.word()));
            Self::all().find(|known| known.verb() == verb).or_else(by_alias)
        });
        found.ok_or_else(|| {
            let typed: String = word.chars().take(20).collect();
            let advice = match nearest(&typed.to_lowercase()) {
                Some(verb) => format!("Did you mean {}?", verb.capitals()),
                None => "Type HELP for the list, or SAY to chat".to_owned(),
            };
            Error::quoting(Code::UnknownCommand, format!("\"{typed}\" is not a command. {advice}"))
        })
    }

    pub fn verb(self) -> Verb {
        match self {
            Self::Move(spec) => spec.name,
            Self::Command(spec) => spec.verb,
        }
    }

    fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Move(spec) => spec.aliases,
            Self::Command(spec) => spec.aliases,
        }
    }

    /// The command's form, and what it does.
    pub fn help(self) -> (String, &'static str) {
        let (form, about) = match self {
            Self::Move(spec) => ("[turn]", spec.about),
            Self::Command(spec) => (spec.form, spec.about),
        };
        (format!("{} {form}", self.verb().capitals()).trim_end().to_owned(), about)
    }
}

fn nearest(typed: &str) -> Option<Verb> {
    let verbs = || Known::all().map(Known::verb);
    let distance = |verb: &Verb| strsim::osa_distance(typed, verb.word());
    let close = verbs()
        .min_by_key(distance)
        .filter(|verb| distance(verb) <= typed.len().div_ceil(4).min(2));
    let begun = || verbs().find(|verb| typed.len() > 1 && verb.word().starts_with(typed));
    let synonym = SYNONYMS.iter().find(|(word, _)| *word == typed);
    synonym.map(|(_, verb)| Verb::new(verb)).or(close).or_else(begun)
}
