//! Makes enums over the listed games, whose methods pass each call on to [`crate::engine::Game`].
//! With those, the table and the server can hold any game and name none.

use super::Event;
use crate::cards::Card;
use crate::engine::{Dealer, Lineup};

/// Lets a dealer of any game's events deal for one game.
pub struct ForGame<'a, D, F>(pub &'a mut D, pub F);

impl<D: Dealer<Event>, E, F: Fn(E) -> Event> Dealer<E> for ForGame<'_, D, F> {
    fn draw(&mut self, face_down: bool) -> Card {
        self.0.draw(face_down)
    }

    fn shuffle(&mut self, cards: &mut [Card]) {
        self.0.shuffle(cards);
    }

    fn announce(&mut self, event: impl FnOnce(&Lineup) -> E) {
        self.0.announce(|lineup| self.1(event(lineup)));
    }

    fn is_auto(&self) -> bool {
        self.0.is_auto()
    }
}

/// Declares methods that call the trait's function of the same name.
macro_rules! forward {
    ($(fn $method:ident(&self $(, $arg:ident: $type:ty)*) $(-> $output:ty)?;)+) => {$(
        pub fn $method(&self $(, $arg: $type)*) $(-> $output)? {
            each!(Self, self, inner => G::$method(inner $(, $arg)*))
        }
    )+};
}

macro_rules! any_game {
    ($($(#[$cfg:meta])* $name:ident($game:ty)),+ $(,)?) => {
        use serde::{Deserialize, Serialize};

        use self::any::{ForGame, forward};
        use crate::cards::Card;
        use crate::engine::page::{Ink, Page};
        use crate::engine::replay::{Fault, RawLine, Recording, Shoes};
        use crate::engine::*;

        /// A game with its options.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rules { $($(#[$cfg])* $name($game)),+ }

        #[derive(Clone, Debug, PartialEq)]
        pub enum Round { $($(#[$cfg])* $name(<$game as Game>::Round)),+ }

        #[derive(Debug)]
        pub enum Odds { $($(#[$cfg])* $name(Box<<$game as Game>::Odds>)),+ }

        pub enum Notes { $($(#[$cfg])* $name(<$game as Game>::Notes)),+ }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(untagged)]
        pub enum Event { $($(#[$cfg])* $name(<$game as Game>::Event)),+ }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(untagged)]
        pub enum Position { $($(#[$cfg])* $name(<$game as Game>::Position)),+ }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(untagged)]
        pub enum Board { $($(#[$cfg])* $name(<$game as Game>::Board)),+ }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(untagged)]
        pub enum Hand { $($(#[$cfg])* $name(<$game as Game>::Hand)),+ }

        pub const MOVES: &[&[MoveSpec]] = &[$($(#[$cfg])* <$game>::MOVES),+];
        pub const HELP: &[&str] = &[$($(#[$cfg])* <$game>::HELP),+];
        pub const LESSONS: &[&[Lesson]] = &[$($(#[$cfg])* <$game>::LESSONS),+];
        pub const EVENTS: &[&[&str]] = &[$($(#[$cfg])* <$game>::EVENTS),+];

        fn presets() -> Vec<Rules> {
            let mut all = Vec::new();
            $($(#[$cfg])* all.extend(<$game>::PRESETS.iter().copied().map(Rules::$name));)+
            all
        }

        /// Matches one of the enums. In `$body`, `G` is the game and `$inner` its own value.
        macro_rules! each {
            ($enum:ident, $value:expr, $inner:ident => $body:expr) => {
                match $value { $($(#[$cfg])* $enum::$name($inner) => {
                    type G = $game;
                    $body
                })+ }
            };
        }

        impl Rules {
            forward! {
                fn name(&self) -> &'static str;
                fn options(&self) -> Vec<(&'static str, OptionValue)>;
                fn format(&self) -> Format;
                fn explain(&self, page: &mut Page<'_>);
            }
            fn change(&mut self, settings: &[Setting]) -> Result<(), OptionError> {
                each!(Self, self, rules => G::change(rules, settings))
            }
            pub fn describe_lineup(&self, players: &[Name]) -> String {
                each!(Self, self, _rules => G::describe_lineup(players))
            }
            pub fn deal(&self, entrants: &[Entrant], dealer: &mut impl Dealer<Event>) -> Round {
                match self { $($(#[$cfg])* Self::$name(rules) => {
                    Round::$name(rules.deal(entrants, &mut ForGame(dealer, Event::$name)))
                })+ }
            }
            pub fn for_odds(&self) -> Option<Self> {
                match self { $($(#[$cfg])* Self::$name(rules) => rules.for_odds().map(Self::$name),)+ }
            }
            pub fn odds(&self) -> Odds {
                match self { $($(#[$cfg])* Self::$name(rules) => Odds::$name(rules.odds().into()),)+ }
            }
            pub fn notes(&self) -> Notes {
                match self { $($(#[$cfg])* Self::$name(_) => Notes::$name(Default::default()),)+ }
            }
        }

        impl Round {
            forward! {
                fn waits_on(&self, seat: Seat) -> bool;
                fn is_over(&self) -> bool;
                fn is_done_with(&self, seat: Seat) -> bool;
                fn stake(&self, seat: Seat) -> Chips;
                fn result(&self, seat: Seat) -> RoundResult;
                fn summary(&self, seat: Seat) -> (Vec<PastHand>, Vec<Card>);
            }
            #[cfg(test)]
            forward! { fn cards(&self) -> Vec<Card>; }
            pub fn prompt(&self, seat: Seat, spare: Chips) -> Option<Prompt<Position>> {
                match self { $($(#[$cfg])* Self::$name(round) => {
                    Some(<$game>::prompt(round, seat, spare)?.map(Position::$name))
                })+ }
            }
            pub fn play(
                &mut self,
                seat: Seat,
                action: MoveName,
                spare: Chips,
                dealer: &mut impl Dealer<Event>,
            ) -> Result<(), Forbidden> {
                match self { $($(#[$cfg])* Self::$name(round) => {
                    <$game>::play(round, seat, action, spare, &mut ForGame(dealer, Event::$name))
                })+ }
            }
            pub fn abandon(&mut self, seat: Seat, dealer: &mut impl Dealer<Event>) {
                match self { $($(#[$cfg])* Self::$name(round) => {
                    <$game>::abandon(round, seat, &mut ForGame(dealer, Event::$name))
                })+ }
            }
            pub fn board(&self, lineup: &Lineup) -> Board {
                match self { $($(#[$cfg])* Self::$name(round) => {
                    Board::$name(<$game>::board(round, lineup))
                })+ }
            }
            pub fn hands(&self, seat: Seat, viewer: Option<Seat>) -> Vec<Hand> {
                match self { $($(#[$cfg])* Self::$name(round) => {
                    <$game>::hands(round, seat, viewer).into_iter().map(Hand::$name).collect()
                })+ }
            }
        }

        impl Event {
            forward! { fn only_for(&self) -> Option<PlayerId>; }
            pub fn describe(&self, page: &mut Page<'_>) {
                each!(Self, self, event => G::describe_event(event, page))
            }
        }

        impl Board {
            pub fn describe(&self, player: Option<&Name>, ink: Ink) -> Option<String> {
                each!(Self, self, board => G::describe_board(board, player, ink))
            }
            pub fn picture(&self, player: Option<&Name>) -> Option<picture::Spread> {
                each!(Self, self, board => G::picture_board(board, player))
            }
        }

        impl Hand {
            pub fn describe(&self, ink: Ink) -> String {
                each!(Self, self, hand => G::describe_hand(hand, ink))
            }
            pub fn picture(&self) -> picture::Spread {
                each!(Self, self, hand => G::picture_hand(hand))
            }
        }

        impl Odds {
            /// The value of each of `moves`. There is none for another game's position.
            pub fn advise(&self, position: &Position, moves: &[MoveName]) -> Advice {
                match (self, position) {
                    $($(#[$cfg])* (Self::$name(odds), Position::$name(position)) => {
                        <$game>::advise(odds, position, moves)
                    })+
                    _ => Advice::default(),
                }
            }
        }

        impl Notes {
            forward! { fn review(&self) -> Review; }
            pub fn note(&mut self, at: &Position, moves: &[MoveName], made: MoveName, space: usize) {
                match (self, at) {
                    $($(#[$cfg])* (Self::$name(notes), Position::$name(at)) => {
                        <$game>::note(notes, at, moves, made, space)
                    })+
                    _ => {}
                }
            }
            pub fn grade(&mut self, odds: &Odds, space: usize) {
                match (self, odds) {
                    $($(#[$cfg])* (Self::$name(notes), Odds::$name(odds)) => {
                        <$game>::grade(notes, odds, space)
                    })+
                    _ => {}
                }
            }
        }

        pub fn describe_turn(turn: &Turn<Position>, page: &mut Page<'_>) {
            each!(Position, &turn.position, position => G::describe_turn(turn, position, page))
        }

        /// Without `rules`, the game is known by its events.
        pub fn verify(
            rules: Option<Rules>,
            round: Recording<RawLine<'_>>,
            shoes: &mut Shoes,
        ) -> Result<(), Fault> {
            if let Some(rules) = rules {
                return each!(Rules, rules, rules => G::verify(Some(rules), &round.read()?, shoes));
            }
            $($(#[$cfg])*
            if round.lines.iter().any(|(_, line)| <$game>::EVENTS.contains(&line.kind.as_str())) {
                return <$game>::verify(None, &round.read()?, shoes);
            })+
            Ok(())
        }
    };
}

pub(super) use any_game;
pub(super) use forward;
