//! What one reader has been told, so that it need not be said again.

use std::any::Any;
use std::collections::BTreeMap;

use crate::engine::PlayerId;

/// It lasts as long as the connection.
#[derive(Default)]
pub struct Memory {
    /// Named in the source, so there are only a few.
    pub(super) advice: Vec<&'static str>,
    pub(super) round: Round,
}

/// What is remembered only until the next round.
#[derive(Default)]
pub(super) struct Round {
    /// Others play in it, so it is told in few words.
    pub is_shared: bool,
    /// How each player's hands ended, for the table that ends the round.
    pub results: BTreeMap<PlayerId, String>,
    /// A line that the next event may add to.
    pub held: Option<String>,
    /// The game's own notes, of a type that only it knows.
    pub notes: Option<Box<dyn Any + Send>>,
}

impl Memory {
    /// For when a round begins, or the reader stops following the one in play.
    pub fn forget_round(&mut self) {
        self.round = Round::default();
    }
}
