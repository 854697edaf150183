//! Chooses between the full telling and the brief one.

use super::phrases::ask;
use super::{advice, alone, shared};
use crate::engine::page::{Page, chips, say};
use crate::engine::{HandRef, Moved, Settled, Turn};
use crate::games::blackjack::events::Holder;
use crate::games::blackjack::{Event, Position};

pub fn event(event: &Event, page: &mut Page<'_>) {
    if let Event::Card { to: Holder::Player(HandRef { who, .. }), .. }
    | Event::Move { moved: Moved { hand: HandRef { who, .. }, .. }, .. }
    | Event::Result { settled: Settled { hand: HandRef { who, .. }, .. }, .. }
    | Event::Insurance { who, .. } = event
        && !page.is_me(who)
    {
        // Someone who has just left JSON mode did not see the round begin.
        page.share_round();
    }
    match event {
        // House players always bet the minimum.
        Event::Bet { who, .. } if who.is_house() => {}
        // The deal follows, or the reason for waiting.
        Event::Bet { who, amount } if page.is_me(who) => {
            page.hold(format!("You bet {}", chips(*amount)))
        }
        Event::Bet { who, amount } => say!(page, "{} bets {}", who.name, chips(*amount)),
        Event::Unbet { who } => page.line(page.does(who, "take") + " the bet back"),
        Event::Notice { message, .. } => {
            // A turn that is being put into one line goes on.
            let held = page.take_held();
            page.line(message);
            held.into_iter().for_each(|line| page.hold(line));
        }
        Event::Hint(hint) => advice::hint(hint, page),
        Event::Coach(lesson) => advice::coaching(lesson, page),
        Event::Count(count) => advice::count(count, page),
        Event::Chart(chart) => page.line(chart.draw(page.ink.color)),
        _ if page.is_shared() => page.with_notes(|notes, page| shared::event(event, notes, page)),
        _ => alone::event(event, page),
    }
}

pub fn turn<P>(turn: &Turn<P>, position: &Position, page: &mut Page<'_>) {
    match page.is_shared() || !page.is_me(&turn.hand.who) {
        true => page.with_notes(|notes, page| shared::turn(turn, position, notes, page)),
        false => ask(turn, page),
    }
}
