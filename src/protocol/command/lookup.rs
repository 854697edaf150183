//! Finds the command that a word names.

use std::sync::LazyLock;

use super::Verb;
use super::verbs::{self, Reader, Spec};
use crate::engine::CommandSpec;
use crate::games;

/// The games' own commands come first.
pub(super) static ALL: LazyLock<Vec<Spec>> = LazyLock::new(|| {
    let of_games = games::COMMANDS.iter().copied().flatten().map(|spec| {
        let CommandSpec { name, aliases, form, about, ref kind } = *spec;
        Spec { verb: name, aliases, form, about, reader: Reader::Game(kind) }
    });
    of_games.chain(verbs::ALL.iter().copied()).collect()
});

/// Quotes are ignored, because prompts show moves in them.
pub(super) fn find(word: &str) -> Option<&'static Spec> {
    let verb: Verb = word.trim_matches('"').parse().ok()?;
    let by_alias = || ALL.iter().find(|spec| spec.aliases.contains(&verb.word()));
    ALL.iter().find(|spec| spec.verb == verb).or_else(by_alias)
}
