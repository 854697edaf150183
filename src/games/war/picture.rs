//! War on a drawn table: each side's pile, and the card that decided the last battle.

use super::Board;
use crate::engine::Name;
use crate::engine::page::counted;
use crate::engine::picture::{Face, Spread};

pub fn side(board: &Board, owner: &Name) -> Option<Spread> {
    let side = board.piles.iter().position(|(name, _)| name == owner)?;
    let pile = board.piles[side].1;
    let cards =
        (pile > 0).then_some(Face::Down).into_iter().chain(board.face_up[side].map(Face::Up));
    Some(Spread { cards: cards.collect(), ..Spread::in_words(counted(pile, "card", "cards")) })
}
