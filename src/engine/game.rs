//! A game as its table plays it. `roles` has all that a game does besides.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{
    Asker, Chips, CommandSpec, Forbidden, Format, Host, Invitation, Lineup, MoveName, OptionError,
    OptionValue, Order, PastHand, Prompt, Proof, Readiness, RoundResult, Seat, Setting, Start,
    TurnId, Who,
};
use crate::cards::{Card, Seed};

/// Something that is both written as JSON and read from it.
pub trait Json: Clone + Debug + PartialEq + Serialize + DeserializeOwned {}

impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned> Json for T {}

/// One choice of a game's options.
pub trait Options: Copy + Debug + PartialEq + 'static {
    /// The choices that have a name, such as `casino`.
    const PRESETS: &[Self];

    /// The name of the preset that these options started from.
    fn name(&self) -> &'static str;
    /// Another name that `JOIN` takes for it.
    fn alias(&self) -> Option<&'static str> {
        None
    }
    fn options(&self) -> Vec<(&'static str, OptionValue)>;
    /// Applies settings whose keys are among [`Self::options`].
    fn change(&mut self, settings: &[Setting]) -> Result<(), OptionError>;
    fn format(&self) -> Format;
}

/// A game at one table, with its cards and its latest round. It never reaches the wire.
///
/// The table calls `deal`, then `play` until `is_over`, then `end_round`, and so on. What takes a
/// seat is asked only about one that was dealt into the latest round.
pub trait Game: Clone + Debug + PartialEq {
    type Rules: Options;
    /// What has to outlast a crash, or `()`.
    type Saved: Json;
    /// It must include a `move` ([`super::Moved`]) and a `result` ([`super::Settled`]).
    type Event: Json;
    /// What a `turn` tells everyone about the decision at hand.
    type Position: Json;
    /// What `LOOK` shows in the middle of the table, and of each hand.
    type Board: Json;
    type Hand: Json;

    const COMMANDS: &[CommandSpec];

    /// A move in the game's own words, and the turn that it names. It is tried before any command.
    fn read(_line: &str) -> Option<(Order, Option<TurnId>)> {
        None
    }

    // Between rounds

    /// `next` is the seed of its first shuffle.
    fn new(rules: Self::Rules, saved: Option<Self::Saved>, next: Seed) -> Self;
    fn saved(&self) -> Option<Self::Saved> {
        None
    }
    /// Whether it has begun a run of rounds, which goes on without waiting for `players` again.
    fn is_under_way(&self) -> bool {
        false
    }
    fn admits_newcomers(&self) -> bool {
        true
    }
    /// Everyone starts afresh.
    fn level(&mut self) {}
    fn proof(&self, next: Seed) -> Proof;
    /// Carries out `AGAIN`, or a command that is no move. A refusal changes nothing.
    fn request(
        &mut self,
        order: Order,
        asker: &Asker<'_>,
        host: &mut Host<'_, Self::Event>,
    ) -> Result<Readiness, Forbidden>;
    fn invitation(&self, asker: &Asker<'_>) -> Option<Invitation> {
        Some(Invitation::plain(asker.is_asked))
    }
    /// Tells all that the table has given back what `asker` put up.
    fn return_pledge(&self, _asker: &Asker<'_>, _host: &mut Host<'_, Self::Event>) {}
    /// Reveals what it has kept back, since it deals no more.
    fn retire(&mut self, _host: &mut Host<'_, Self::Event>) {}

    // A round

    fn deal(&mut self, start: &Start<'_>, host: &mut Host<'_, Self::Event>);
    fn waits_on(&self, seat: Seat) -> bool;
    /// The question for a seat that the round waits on. `spare` is what it can still stake.
    fn prompt(&self, seat: Seat, spare: Chips) -> Option<Prompt<Self::Position>>;
    /// Makes that seat's move, says that before all else, and returns what it came to. A refusal
    /// changes nothing.
    fn play(
        &mut self,
        seat: Seat,
        order: Order,
        spare: Chips,
        host: &mut Host<'_, Self::Event>,
    ) -> Result<MoveName, Forbidden>;
    /// Whether a person who types this number after `verb` means chips, and not a turn.
    fn means_chips(&self, _verb: MoveName) -> bool {
        false
    }
    /// Whether the table makes this seat's moves without asking.
    fn plays_itself(&self, _seat: Seat) -> bool {
        false
    }
    /// `seat` keeps timing out, or with `is_kicked`, has to go.
    fn hurry(&mut self, _seat: Seat, _is_kicked: bool, _host: &mut Host<'_, Self::Event>) {}
    /// `seat` has left for good. Unless the game ends its part, the table moves for it.
    fn abandon(&mut self, _seat: Seat, _host: &mut Host<'_, Self::Event>) {}
    /// For a game that keeps its own copy of the lineup: this player has a new name.
    fn rename(&mut self, _who: &Who) {}
    fn is_over(&self) -> bool;
    /// Whether `seat` has no decisions left to make.
    fn is_done_with(&self, _seat: Seat) -> bool {
        self.is_over()
    }
    /// All that `seat` has put on the table.
    fn stake(&self, _seat: Seat) -> Chips {
        Chips::ZERO
    }
    /// What `seat` got out of a round that is over.
    fn result(&self, seat: Seat) -> RoundResult;
    /// The seat's hands and the cards in the middle, for `HISTORY`.
    fn summary(&self, seat: Seat) -> (Vec<PastHand>, Vec<Card>);
    /// A round that did not count has to leave no trace on the next.
    fn end_round(&mut self, counted: bool, host: &mut Host<'_, Self::Event>);
    /// Panics if a card is lost or doubled.
    #[cfg(test)]
    fn check_cards(&self, is_in_play: bool);

    // Who sees what

    /// The middle of the table for the player who was dealt the seat `viewer`. Without a `lineup`,
    /// no round is on it.
    fn board(&self, lineup: Option<&Lineup>, viewer: Option<Seat>) -> Option<Self::Board>;
    /// For a game whose seats have a list of hands, all face up.
    fn hands(&self, _seat: Seat) -> Vec<Self::Hand> {
        Vec::new()
    }
    /// For a game with one place to each seat, whether that was dealt in or not.
    fn place(&self, _dealt: Option<Seat>, _is_own: bool) -> Option<Self::Hand> {
        None
    }
}
