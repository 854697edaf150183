//! The game that a league plays, and how its parts are told as any game's.

use super::any;
pub use super::holdem::{Duel, Event, News, Position, Rules};
use crate::engine::Name;

pub const GAME: &str = "holdem";

/// `None` if the game has no league, and an error if these rules cannot have one.
pub fn rules(rules: any::Rules) -> Option<Result<Rules, &'static str>> {
    let any::Rules::Holdem(rules) = rules else { return None };
    let why = "a league's blinds never rise, so leave out levels";
    Some(if rules.is_tournament() { Err(why) } else { Ok(rules) })
}

pub fn position(position: Position) -> any::Position {
    any::Position::Holdem(position)
}

/// The event with the player `old` called `new`, and whether it opens a hand.
pub fn event(mut event: Event, old: &Name, new: &Name) -> (any::Event, bool) {
    event.names().into_iter().filter(|name| *name == old).for_each(|name| name.clone_from(new));
    let is_opening = matches!(event, Event::Opening(_));
    (any::Event::Holdem(event), is_opening)
}

/// The table as a side may see it, who is called `name`.
pub fn view(duel: &Duel, side: usize, name: &Name) -> (any::Board, [Option<any::Hand>; 2]) {
    let (mut middle, places) = duel.view(side);
    middle.own.iter_mut().for_each(|(own, _)| own.clone_from(name));
    (any::Board::Holdem(middle), places.map(|place| place.map(any::Hand::Holdem)))
}
