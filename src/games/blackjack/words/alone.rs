//! A round for someone who plays it alone, with every card named in full.

use super::phrases::{own_insurance, own_move, own_result, total};
use crate::engine::HandRef;
use crate::engine::page::{Page, say};
use crate::games::blackjack::events::Holder;
use crate::games::blackjack::{Event, Hand};

pub fn event(event: &Event, page: &mut Page<'_>) {
    match event {
        Event::Card { to: Holder::Player(to), held, .. } => own_card(to, held, page),
        Event::Card { card, total, hole, held, .. } => {
            let verb = match (hole, held.size()) {
                (true, _) => "turns over",
                (false, 1) => "shows",
                (false, _) => "was dealt",
            };
            let card = page.ink.card(*card);
            say!(page, "Dealer {verb} the {card}");
            say!(page, "Dealer total is: {total}");
        }
        Event::Peek { blackjack: false } => {
            page.line("Dealer checks the face-down card: no blackjack")
        }
        Event::Move { .. } => own_move(event).into_iter().for_each(|told| page.line(told)),
        Event::Insurance { net, .. } => own_insurance(*net, page),
        Event::Result { settled, dealer_total } => page.line(own_result(settled, *dealer_total)),
        _ => {}
    }
}

/// The first two cards are told together, under one total.
fn own_card(to: &HandRef, hand: &Hand, page: &mut Page<'_>) {
    let ink = page.ink;
    match hand.cards() {
        [_] => return,
        &[first, _] if to.of > 1 => {
            say!(page, "Your hand {} of {} starts with the {}", to.number, to.of, ink.card(first))
        }
        &[first, _] => say!(page, "You were dealt the {}", ink.card(first)),
        _ => {}
    }
    say!(page, "You were dealt the {}", ink.card(hand.last()));
    say!(page, "Your total is: {}", total(&hand.into()));
}
