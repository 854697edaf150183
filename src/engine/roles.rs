//! What a game does besides being played: its words, its advice, its house player and its audit.

use std::fmt::Debug;

use super::evidence::{Fault, Line, Recording, Shoes};
use super::page::{Ink, Page};
use super::picture::Spread;
use super::{
    Advice, Forbidden, Game, Lesson, MoveName, Name, Order, Problem, Prompt, Question, Review,
    Seat, Study, Turn,
};

pub trait Narrator: Game {
    /// The game's line of `HELP`.
    const HELP: &str;
    const LESSONS: &[Lesson];

    /// What `RULES` says.
    fn explain(rules: &Self::Rules, page: &mut Page<'_>);
    /// What follows the round's number in its heading.
    fn describe_lineup(_players: &[Name], _opening: Option<&Self::Event>) -> String {
        String::new()
    }
    fn describe_event(event: &Self::Event, page: &mut Page<'_>);
    fn describe_turn<P>(turn: &Turn<P>, position: &Self::Position, page: &mut Page<'_>);
    /// What the board holds for a player, or with no name, in the middle.
    fn describe_board(board: &Self::Board, player: Option<&Name>, ink: Ink) -> Option<String> {
        Some(Self::picture_board(board, player)?.in_a_line(ink))
    }
    fn describe_hand(hand: &Self::Hand, ink: Ink) -> Option<String> {
        Some(Self::picture_hand(hand)?.in_a_line(ink))
    }
    fn describe_shoe(_rules: &Self::Rules, _cards_left: Option<usize>) -> Option<String> {
        None
    }
    /// Notes what a reader who is shown this board needs, to follow the rest of the round.
    fn catch_up(_board: &Self::Board, _page: &mut Page<'_>) {}

    /// As [`Self::describe_board`] and [`Self::describe_hand`], for a table that is drawn.
    fn picture_board(board: &Self::Board, player: Option<&Name>) -> Option<Spread>;
    fn picture_hand(_hand: &Self::Hand) -> Option<Spread> {
        None
    }
    /// What a drawn table says that its player can type.
    fn choices(_position: &Self::Position, moves: &[MoveName]) -> Vec<String> {
        moves.iter().map(|action| action.capitals().to_string()).collect()
    }
}

pub trait Adviser: Game {
    /// What exact advice is worked out from, or `()`.
    type Odds: Debug + Send + Sync;
    /// `()` in a game that has no `REVIEW`.
    type Notes: Notebook<Self>;

    /// These options without those that make no difference to the odds, if the game has odds.
    fn for_odds(_rules: &Self::Rules) -> Option<Self::Rules> {
        None
    }
    /// May take a good part of a second.
    fn odds(rules: &Self::Rules) -> Self::Odds;
    fn advise(_odds: &Self::Odds, _position: &Self::Position, _moves: &[MoveName]) -> Advice {
        Advice::default()
    }
    /// For a player who is offered `moves`, if it is their turn, from no more than they may know.
    fn study(
        &self,
        _question: Question,
        _moves: Option<&[MoveName]>,
    ) -> Option<Study<Self::Odds, Self::Event>> {
        None
    }
    /// The answer to `HINT` from the seat that is to act, in a game that has no odds.
    fn hint(&self, _seat: Seat) -> Option<Result<Self::Event, Forbidden>> {
        None
    }
    /// Gives a drill the mistakes of the player who sits down.
    fn drill_on(&mut self, _mistakes: Vec<Problem>) {}
}

/// What is kept of a player's moves for `REVIEW`. `space` bounds it, in moves.
pub trait Notebook<G: Adviser>: Default + Send {
    /// Keeps a move until there are odds to grade it by.
    fn note(&mut self, _at: &G::Position, _moves: &[MoveName], _made: MoveName, _space: usize) {}

    /// Returns the deals that were misplayed.
    fn grade(&mut self, _odds: &G::Odds, _space: usize) -> Vec<Problem> {
        Vec::new()
    }

    /// Of the moves that have been graded.
    fn review(&self) -> Review {
        Review::default()
    }
}

impl<G: Adviser> Notebook<G> for () {}

pub trait HousePlayer: Adviser {
    /// The move of the seat that is to act, from no more than that seat may see.
    fn house_move(
        &self,
        _seat: Seat,
        prompt: &Prompt<Self::Position>,
        odds: Option<&Self::Odds>,
    ) -> Order {
        let best = odds.and_then(|odds| Self::advise(odds, &prompt.position, &prompt.moves).best());
        Order::plain(best.map_or(prompt.fallback.0, |(action, _)| action))
    }
}

pub trait Auditor: Game {
    /// The `type` of each event of a round that is this game's alone.
    const EVENTS: &[&str];

    /// How many decks a shoe has whose seed is revealed. `None` if no seed ever is.
    fn decks(rules: &Self::Rules) -> Option<u8>;
    /// The names in an event that `verify` compares.
    fn names(event: &mut Self::Event) -> Vec<&mut Name>;
    /// Checks a round of a transcript, and counts the cards that match. `rules` are unknown to a
    /// reader who switched to JSON while in the room.
    fn verify(
        rules: Option<Self::Rules>,
        round: &Recording<Line<Self>>,
        shoes: &mut Shoes,
    ) -> Result<(), Fault>;
    /// A round in the Poker Hand History format, from the JSON that one reader was sent.
    fn phh(_round: u64, _lines: &[&str]) -> Option<String> {
        None
    }
}
