//! What any game is: the [`Game`] trait, and the seats, chips, names and options that it speaks of.

mod advice;
mod chips;
mod events;
mod name;
mod options;
pub mod page;
pub mod picture;
mod player;
pub mod replay;
mod review;
mod round;
mod seat;
pub mod simulation;
mod standing;
mod view;
mod word;

use std::fmt::Debug;

pub use advice::Advice;
pub use chips::{Chips, Net};
pub use events::{MatchRound, Moved, Reveal, RoundStart, Settled, Shuffle, Turn};
pub use name::{BadName, LookAlikes, Name};
pub(crate) use options::keywords;
pub use options::{OptionError, OptionValue, Seconds, Setting};
use page::{Ink, Page};
use picture::Spread;
pub use player::{HandRef, Lineup, PlayerId, TurnId, Who};
use replay::{Fault, Line, Recording, Shoes};
pub use review::{Mistake, Review};
pub use round::{
    Dealer, Entrant, Forbidden, Format, Outcome, PastHand, Phrases, Prompt, RoundResult,
};
pub use seat::Seat;
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use standing::Standing;
pub use view::{Score, SeatView, TableView};
pub use word::{Lesson, MoveName, MoveSpec, Reason, Word};

use crate::cards::Card;

/// Something that is both written to the wire and read from it.
pub trait Json: Clone + Debug + PartialEq + Serialize + DeserializeOwned {}

impl<T: Clone + Debug + PartialEq + Serialize + DeserializeOwned> Json for T {}

/// A card game. The type that implements it holds one choice of the game's options.
pub trait Game: Copy + Debug + PartialEq + 'static {
    /// The state of one round, hidden cards included. It never reaches the wire.
    type Round: Clone + Debug + PartialEq;
    /// What happens in a round. It must include a `move` ([`Moved`]) and a `result` ([`Settled`]).
    type Event: Json;
    /// What a `turn` tells everyone about the decision at hand.
    type Position: Json;
    /// What `LOOK` shows in the middle of the table.
    type Board: Json;
    /// What `LOOK` shows of each hand.
    type Hand: Json;
    /// What advice is worked out from, or `()`.
    type Odds: Debug + Send + Sync;
    /// What is kept of a player's moves for `REVIEW`, or `()`.
    type Notes: Default + Send;

    /// The options that have a name, such as `casino`.
    const PRESETS: &[Self];
    const MOVES: &[MoveSpec];
    /// The game's line of `HELP`.
    const HELP: &str;
    const LESSONS: &[Lesson] = &[];
    /// The `type` of each event that is this game's alone.
    const EVENTS: &[&str];

    // Options

    /// The name of the preset that these options started from.
    fn name(&self) -> &'static str;
    fn options(&self) -> Vec<(&'static str, OptionValue)>;
    /// Applies settings whose keys are among [`Self::options`].
    fn change(&mut self, settings: &[Setting]) -> Result<(), OptionError>;
    fn format(&self) -> Format;

    // Play

    /// Deals to `entrants`, who are in seat order.
    fn deal(&self, entrants: &[Entrant], dealer: &mut impl Dealer<Self::Event>) -> Self::Round;
    fn waits_on(round: &Self::Round, seat: Seat) -> bool;
    /// The question for a seat that the round waits on. `spare` is what it can still stake.
    fn prompt(round: &Self::Round, seat: Seat, spare: Chips) -> Option<Prompt<Self::Position>>;
    /// Makes the move of a seat that the round waits on. A refused move changes nothing.
    fn play(
        round: &mut Self::Round,
        seat: Seat,
        action: MoveName,
        spare: Chips,
        dealer: &mut impl Dealer<Self::Event>,
    ) -> Result<(), Forbidden>;
    /// `seat` has left for good. Unless the game ends its part, the table moves for it.
    fn abandon(_round: &mut Self::Round, _seat: Seat, _dealer: &mut impl Dealer<Self::Event>) {}
    fn is_over(round: &Self::Round) -> bool;
    /// Whether `seat` has no decisions left to make.
    fn is_done_with(round: &Self::Round, _seat: Seat) -> bool {
        Self::is_over(round)
    }
    /// All that `seat` has put on the table.
    fn stake(_round: &Self::Round, _seat: Seat) -> Chips {
        Chips::ZERO
    }
    /// What `seat` got out of a round that is over.
    fn result(round: &Self::Round, seat: Seat) -> RoundResult;
    /// The seat's hands and the dealer's cards, for `HISTORY`.
    fn summary(round: &Self::Round, seat: Seat) -> (Vec<PastHand>, Vec<Card>);
    /// Every card in the round, hidden ones too.
    #[cfg(test)]
    fn cards(round: &Self::Round) -> Vec<Card>;

    // Who sees what

    /// The one player who may see this event, if it is private.
    fn only_for(_event: &Self::Event) -> Option<PlayerId> {
        None
    }
    fn board(round: &Self::Round, lineup: &Lineup) -> Self::Board;
    /// The hands of `seat`, as the player in the seat `viewer` may see them. A watcher has none.
    fn hands(round: &Self::Round, seat: Seat, viewer: Option<Seat>) -> Vec<Self::Hand>;

    // Words

    /// What `RULES` says.
    fn explain(&self, page: &mut Page<'_>);
    /// What follows the round's number in its heading.
    fn describe_lineup(_players: &[Name]) -> String {
        String::new()
    }
    fn describe_event(event: &Self::Event, page: &mut Page<'_>);
    fn describe_turn<P>(turn: &Turn<P>, position: &Self::Position, page: &mut Page<'_>);
    /// What the board holds for a player, or with no name, for the dealer.
    fn describe_board(board: &Self::Board, player: Option<&Name>, ink: Ink) -> Option<String>;
    fn describe_hand(hand: &Self::Hand, ink: Ink) -> String;

    // Picture

    /// As [`Self::describe_board`], for a table that is drawn.
    fn picture_board(board: &Self::Board, player: Option<&Name>) -> Option<Spread> {
        Self::describe_board(board, player, Ink { color: false }).map(Spread::in_words)
    }
    fn picture_hand(hand: &Self::Hand) -> Spread {
        Spread::in_words(Self::describe_hand(hand, Ink { color: false }))
    }

    // Advice

    /// These options without those that make no difference to the odds, if the game has odds.
    fn for_odds(&self) -> Option<Self> {
        None
    }
    /// May take a good part of a second.
    fn odds(&self) -> Self::Odds;
    fn advise(_odds: &Self::Odds, _position: &Self::Position, _moves: &[MoveName]) -> Advice {
        Advice::default()
    }
    /// Keeps a move until there are odds to grade it by. `space` bounds the notes, in moves.
    fn note(
        _notes: &mut Self::Notes,
        _position: &Self::Position,
        _moves: &[MoveName],
        _action: MoveName,
        _space: usize,
    ) {
    }
    fn grade(_notes: &mut Self::Notes, _odds: &Self::Odds, _space: usize) {}
    /// Of the moves that have been graded.
    fn review(_notes: &Self::Notes) -> Review {
        Review::default()
    }

    // Replay

    /// Checks a round of a transcript against its revealed shoes, and counts the cards that match.
    /// `rules` are unknown to a reader who switched to JSON while in the room.
    fn verify(
        rules: Option<Self>,
        round: &Recording<Line<Self>>,
        shoes: &mut Shoes,
    ) -> Result<(), Fault>;
}
