//! Enums over the listed games, whose methods pass each call on to the game's own. With them, the
//! table and the server can hold any game and name none.

use serde::{Deserialize, Serialize};

use super::{blackjack, holdem, war};
use crate::cards::{Card, Seed};
use crate::engine::evidence::{Fault, RawLine, Recording, Shoes};
use crate::engine::page::{Ink, Page};
use crate::engine::picture::Spread;
use crate::engine::*;

macro_rules! list {
    ($($name:ident($game:ty)),+ $(,)?) => {
        /// A game at a table.
        #[derive(Clone, Debug, PartialEq)]
        pub enum AnyGame { $($name(Box<$game>)),+ }

        /// A game with its options.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Rules { $($name(<$game as Game>::Rules)),+ }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Saved { $($name(<$game as Game>::Saved)),+ }

        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(untagged)]
        pub enum Event { $($name(<$game as Game>::Event)),+ }

        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(untagged)]
        pub enum Position { $($name(<$game as Game>::Position)),+ }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(untagged)]
        pub enum Board { $($name(<$game as Game>::Board)),+ }

        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(untagged)]
        pub enum Hand { $($name(<$game as Game>::Hand)),+ }

        #[derive(Debug)]
        pub enum Odds { $($name(Box<<$game as Adviser>::Odds>)),+ }

        pub enum Notes { $($name(<$game as Adviser>::Notes)),+ }

        pub const COMMANDS: &[&[CommandSpec]] = &[$(<$game>::COMMANDS),+];
        pub const HELP: &[&str] = &[$(<$game>::HELP),+];
        pub const LESSONS: &[&[Lesson]] = &[$(<$game>::LESSONS),+];
        pub const EVENTS: &[&[&str]] = &[$(<$game>::EVENTS),+];

        pub(super) fn presets() -> Vec<Rules> {
            let mut all = Vec::new();
            $(all.extend(<$game as Game>::Rules::PRESETS.iter().copied().map(Rules::$name));)+
            all
        }

        /// Matches one of the enums. In `$body`, `G` is the game and `$inner` its own value,
        /// and `OwnEvent` and the like are that game's variants of the other enums.
        macro_rules! each {
            ($enum:ident, $value:expr, $inner:pat => $body:expr) => {
                match $value { $($enum::$name($inner) => {
                    #[allow(dead_code)]
                    type G = $game;
                    #[allow(unused_imports)]
                    use self::{
                        AnyGame::$name as OwnGame, Board::$name as OwnBoard,
                        Event::$name as OwnEvent, Hand::$name as OwnHand, Notes::$name as OwnNotes,
                        Odds::$name as OwnOdds, Position::$name as OwnPosition,
                        Rules::$name as OwnRules, Saved::$name as OwnSaved,
                    };
                    $body
                })+ }
            };
        }
    };
}

list! {
    Blackjack(blackjack::Blackjack),
    War(war::War),
    Holdem(holdem::Holdem),
}

/// Declares methods that call the game's own of the same name.
macro_rules! forward {
    ($(fn $method:ident(&self $(, $arg:ident: $type:ty)*) $(-> $output:ty)?;)+) => {$(
        pub fn $method(&self $(, $arg: $type)*) $(-> $output)? {
            each!(Self, self, inner => inner.$method($($arg),*))
        }
    )+};
    ($(fn $method:ident(&mut self, $($arg:ident: $type:ty,)* ..host) $(-> $output:ty)?;)+) => {$(
        pub fn $method(&mut self, $($arg: $type,)* host: &mut Host<'_, Event>) $(-> $output)? {
            each!(Self, self, game => host.narrowed(OwnEvent, |host| game.$method($($arg,)* host)))
        }
    )+};
}

impl Rules {
    forward! {
        fn name(&self) -> &'static str;
        fn alias(&self) -> Option<&'static str>;
        fn options(&self) -> Vec<(&'static str, OptionValue)>;
        fn format(&self) -> Format;
    }

    pub(super) fn change(&mut self, settings: &[Setting]) -> Result<(), OptionError> {
        each!(Self, self, rules => rules.change(settings))
    }

    /// What another game saved is passed over.
    pub fn start(self, saved: Option<Saved>, next: Seed) -> AnyGame {
        each!(Self, self, rules => OwnGame(Box::new(match saved {
            Some(OwnSaved(saved)) => G::new(rules, Some(saved), next),
            _ => G::new(rules, None, next),
        })))
    }

    pub fn has_command(&self, verb: Word) -> bool {
        each!(Self, self, _ => G::COMMANDS).iter().any(|spec| spec.name == verb)
    }

    pub fn read(&self, line: &str) -> Option<(Order, Option<TurnId>)> {
        each!(Self, self, _ => G::read(line))
    }

    pub fn read_turn(&self, json: &str) -> serde_json::Result<Turn<Position>> {
        each!(Self, self, _ => Ok(serde_json::from_str::<Turn<_>>(json)?.map(OwnPosition)))
    }

    pub fn read_event(&self, json: &str) -> serde_json::Result<Event> {
        each!(Self, self, _ => serde_json::from_str(json).map(OwnEvent))
    }

    pub fn explain(&self, page: &mut Page<'_>) {
        each!(Self, self, rules => G::explain(rules, page))
    }

    pub fn describe_lineup(&self, players: &[Name], opening: Option<&Event>) -> String {
        each!(Self, self, _ => match opening {
            Some(OwnEvent(opening)) => G::describe_lineup(players, Some(opening)),
            _ => G::describe_lineup(players, None),
        })
    }

    pub fn describe_shoe(&self, cards_left: Option<usize>) -> Option<String> {
        each!(Self, self, rules => G::describe_shoe(rules, cards_left))
    }

    pub fn for_odds(&self) -> Option<Self> {
        each!(Self, self, rules => G::for_odds(rules).map(OwnRules))
    }

    #[expect(clippy::unit_arg, reason = "a game may have no odds")]
    pub fn odds(&self) -> Odds {
        each!(Self, self, rules => OwnOdds(G::odds(rules).into()))
    }

    #[expect(clippy::unit_arg, reason = "a game may have no notes")]
    pub fn notes(&self) -> Notes {
        each!(Self, self, _ => OwnNotes(Default::default()))
    }

    pub fn decks(&self) -> Option<u8> {
        each!(Self, self, rules => G::decks(rules))
    }

    pub fn phh(&self, round: u64, lines: &[&str]) -> Option<String> {
        each!(Self, self, _ => G::phh(round, lines))
    }
}

impl AnyGame {
    forward! {
        fn is_under_way(&self) -> bool;
        fn admits_newcomers(&self) -> bool;
        fn proof(&self, next: Seed) -> Proof;
        fn invitation(&self, asker: &Asker<'_>) -> Option<Invitation>;
        fn waits_on(&self, seat: Seat) -> bool;
        fn means_chips(&self, verb: MoveName) -> bool;
        fn plays_itself(&self, seat: Seat) -> bool;
        fn is_over(&self) -> bool;
        fn is_done_with(&self, seat: Seat) -> bool;
        fn stake(&self, seat: Seat) -> Chips;
        fn result(&self, seat: Seat) -> RoundResult;
        fn summary(&self, seat: Seat) -> (Vec<PastHand>, Vec<Card>);
    }
    #[cfg(test)]
    forward! { fn check_cards(&self, is_in_play: bool); }
    forward! {
        fn request(&mut self, order: Order, asker: &Asker<'_>, ..host) -> Result<Readiness, Forbidden>;
        fn return_pledge(&mut self, asker: &Asker<'_>, ..host);
        fn retire(&mut self, ..host);
        fn deal(&mut self, start: &Start<'_>, ..host);
        fn play(&mut self, seat: Seat, order: Order, spare: Chips, ..host) -> Result<MoveName, Forbidden>;
        fn hurry(&mut self, seat: Seat, is_kicked: bool, ..host);
        fn abandon(&mut self, seat: Seat, ..host);
        fn end_round(&mut self, counted: bool, ..host);
    }

    pub fn saved(&self) -> Option<Saved> {
        each!(Self, self, game => game.saved().map(OwnSaved))
    }

    pub fn rename(&mut self, who: &Who) {
        each!(Self, self, game => game.rename(who))
    }

    pub fn level(&mut self) {
        each!(Self, self, game => game.level())
    }

    pub fn prompt(&self, seat: Seat, spare: Chips) -> Option<Prompt<Position>> {
        each!(Self, self, game => Some(game.prompt(seat, spare)?.map(OwnPosition)))
    }

    pub fn board(&self, lineup: Option<&Lineup>, viewer: Option<Seat>) -> Option<Board> {
        each!(Self, self, game => game.board(lineup, viewer).map(OwnBoard))
    }

    pub fn hands(&self, seat: Seat) -> Vec<Hand> {
        each!(Self, self, game => game.hands(seat).into_iter().map(OwnHand).collect())
    }

    pub fn place(&self, dealt: Option<Seat>, is_own: bool) -> Option<Hand> {
        each!(Self, self, game => game.place(dealt, is_own).map(OwnHand))
    }

    pub fn study(
        &self,
        question: Question,
        moves: Option<&[MoveName]>,
    ) -> Option<Study<Odds, Event>> {
        each!(Self, self, game => {
            let Study { is_slow, work } = game.study(question, moves)?;
            let work = move |odds: &Odds| match odds {
                OwnOdds(odds) => Ok(work(odds)?.map(OwnEvent)),
                _ => Ok(None),
            };
            Some(Study { is_slow, work: Box::new(work) })
        })
    }

    pub fn drill_on(&mut self, mistakes: Vec<Problem>) {
        each!(Self, self, game => game.drill_on(mistakes))
    }

    pub fn hint(&self, seat: Seat) -> Option<Result<Event, Forbidden>> {
        each!(Self, self, game => Some(game.hint(seat)?.map(OwnEvent)))
    }

    pub fn house_move(&self, seat: Seat, spare: Chips, odds: Option<&Odds>) -> Option<Order> {
        each!(Self, self, game => {
            let odds = if let Some(OwnOdds(odds)) = odds { Some(&**odds) } else { None };
            Some(game.house_move(seat, &game.prompt(seat, spare)?, odds))
        })
    }
}

impl Event {
    pub fn describe(&self, page: &mut Page<'_>) {
        each!(Self, self, event => G::describe_event(event, page))
    }
}

impl Position {
    pub fn choices(&self, moves: &[MoveName]) -> Vec<String> {
        each!(Self, self, position => G::choices(position, moves))
    }
}

impl Board {
    pub fn describe(&self, player: Option<&Name>, ink: Ink) -> Option<String> {
        each!(Self, self, board => G::describe_board(board, player, ink))
    }

    pub fn catch_up(&self, page: &mut Page<'_>) {
        each!(Self, self, board => G::catch_up(board, page))
    }

    pub fn picture(&self, player: Option<&Name>) -> Option<Spread> {
        each!(Self, self, board => G::picture_board(board, player))
    }
}

impl Hand {
    pub fn describe(&self, ink: Ink) -> Option<String> {
        each!(Self, self, hand => G::describe_hand(hand, ink))
    }

    pub fn picture(&self) -> Option<Spread> {
        each!(Self, self, hand => G::picture_hand(hand))
    }
}

impl Odds {
    /// The value of each of `moves`. There is none for another game's position.
    pub fn advise(&self, position: &Position, moves: &[MoveName]) -> Advice {
        each!(Self, self, odds => match position {
            OwnPosition(position) => G::advise(odds, position, moves),
            _ => Advice::default(),
        })
    }
}

impl Notes {
    pub fn note(&mut self, position: &Position, moves: &[MoveName], made: MoveName, space: usize) {
        each!(Self, self, notes => if let OwnPosition(position) = position {
            Notebook::<G>::note(notes, position, moves, made, space);
        })
    }

    pub fn grade(&mut self, odds: &Odds, space: usize) -> Vec<Problem> {
        each!(Self, self, notes => match odds {
            OwnOdds(odds) => Notebook::<G>::grade(notes, odds, space),
            _ => Vec::new(),
        })
    }

    pub fn review(&self) -> Review {
        each!(Self, self, notes => Notebook::<G>::review(notes))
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
    let has_events_of = |game: &Rules| {
        let own = each!(Rules, game, _ => G::EVENTS);
        round.lines.iter().any(|(_, line)| own.contains(&line.kind.as_str()))
    };
    let Some(game) = rules.or_else(|| presets().into_iter().find(has_events_of)) else {
        return Ok(());
    };
    each!(Rules, game, own => G::verify(rules.map(|_| own), &round.read()?, shoes))
}
