//! Blackjack on a drawn table.

use super::events::{Board, Cards, HandView};
use super::player_hand::Reason;
use super::words;
use crate::engine::Chips;
use crate::engine::page::past;
use crate::engine::picture::{Face, Spread};

pub fn dealer(Board { dealer }: &Board) -> Spread {
    let mut spread = face_up(&dealer.hand);
    spread.cards.extend(dealer.hole.then_some(Face::Down));
    spread
}

pub fn hand(view: &HandView) -> Spread {
    let surrendered = view.reason == Some(Reason::Surrender.into());
    let insured = if view.insurance > Some(Chips::ZERO) { ", insured" } else { "" };
    Spread {
        ending: view.outcome.map(|end| (end, if surrendered { "surrendered" } else { past(end) })),
        note: view.bet.map(|bet| format!("bet {bet}{insured}")).unwrap_or_default(),
        ..face_up(&view.hand)
    }
}

fn face_up(hand: &Cards) -> Spread {
    let bust = if hand.total > 21 { " bust" } else { "" };
    let cards = hand.cards.iter().copied().map(Face::Up).collect();
    Spread { cards, value: words::total(hand) + bust, ..Spread::default() }
}
