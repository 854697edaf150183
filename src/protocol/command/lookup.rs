//! Finds the command that a word names.

use super::Verb;
use super::verbs::{self, Spec};
use crate::engine::CommandSpec;
use crate::games;

#[derive(Clone, Copy)]
pub(super) enum Known {
    Game(&'static CommandSpec),
    Command(&'static Spec),
}

impl Known {
    pub fn all() -> impl Iterator<Item = Self> {
        let own = games::COMMANDS.iter().copied().flatten().map(Self::Game);
        own.chain(verbs::ALL.iter().map(Self::Command))
    }

    /// Quotes are ignored, because prompts show moves in them.
    pub fn find(word: &str) -> Option<Self> {
        let verb: Verb = word.trim_matches('"').parse().ok()?;
        let by_alias = || Self::all().find(|known| known.aliases().contains(&verb.word()));
        Self::all().find(|known| known.verb() == verb).or_else(by_alias)
    }

    pub fn verb(self) -> Verb {
        match self {
            Self::Game(spec) => spec.name,
            Self::Command(spec) => spec.verb,
        }
    }

    fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Game(spec) => spec.aliases,
            Self::Command(spec) => spec.aliases,
        }
    }

    /// The form of its arguments.
    pub fn form(self) -> &'static str {
        match self {
            Self::Game(spec) => spec.form,
            Self::Command(spec) => spec.form,
        }
    }

    /// The command's form, and what it does.
    pub fn help(self) -> (String, &'static str) {
        let about = match self {
            Self::Game(spec) => spec.about,
            Self::Command(spec) => spec.about,
        };
        (format!("{} {}", self.verb().capitals(), self.form()).trim_end().to_owned(), about)
    }
}
