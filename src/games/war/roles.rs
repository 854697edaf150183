//! War's words and audit, as the rest of the program asks for them.

use super::events::{AUTO, Board, Event, FLIP, Position};
use super::{Rules, War, picture, replay, words};
use crate::engine::evidence::{Fault, Line, Recording, Shoes};
use crate::engine::page::{Ink, Page};
use crate::engine::picture::Spread;
use crate::engine::{Adviser, Auditor, HousePlayer, Lesson, MoveName, Name, Narrator, Turn};

impl Narrator for War {
    const HELP: &str = "War         FLIP, AUTO";
    const LESSONS: &[Lesson] = &[words::LESSON];

    fn explain(rules: &Rules, page: &mut Page<'_>) {
        words::explain(*rules, page);
    }

    fn describe_lineup(players: &[Name], _opening: Option<&Event>) -> String {
        let name = |index: usize| players.get(index).map_or("dealer", Name::as_str);
        format!(": {} against {}, 26 cards each", name(0), name(1))
    }

    fn describe_event(event: &Event, page: &mut Page<'_>) {
        words::event(event, page);
    }

    fn describe_turn<P>(turn: &Turn<P>, _position: &Position, page: &mut Page<'_>) {
        words::turn(turn, page);
    }

    fn describe_board(board: &Board, player: Option<&Name>, _ink: Ink) -> Option<String> {
        Some(Self::picture_board(board, player)?.value)
    }

    fn describe_hand((): &(), _ink: Ink) -> Option<String> {
        None
    }

    fn picture_board(board: &Board, player: Option<&Name>) -> Option<Spread> {
        picture::side(board, &player.cloned().unwrap_or_else(Name::dealer))
    }

    fn picture_hand((): &()) -> Option<Spread> {
        None
    }

    fn choices(_position: &Position, _moves: &[MoveName]) -> Vec<String> {
        [FLIP, AUTO].map(|command| command.capitals().to_string()).into()
    }
}

impl Adviser for War {
    type Odds = ();
    type Notes = ();

    fn odds(_rules: &Rules) {}
}

impl HousePlayer for War {}

impl Auditor for War {
    const EVENTS: &[&str] = &["battle"];

    fn decks(_rules: &Rules) -> Option<u8> {
        Some(1)
    }

    fn verify(
        rules: Option<Rules>,
        round: &Recording<Line<Self>>,
        shoes: &mut Shoes,
    ) -> Result<(), Fault> {
        replay::check(rules, round, shoes)
    }
}
