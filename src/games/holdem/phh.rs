//! A hand in the Poker Hand History format (phh.readthedocs.io), from what one reader was told.

use std::fmt::Display;

use super::events::{Event, Opening};
use super::moves::{FOLD, RAISE};
use crate::cards::Card;
use crate::engine::page::commas;
use crate::engine::{Chips, Who};

/// `number` is the hand's in its room. Cards that `events` do not show are `????`.
pub fn write(number: u64, opening: &Opening, events: &[&Event]) -> String {
    let players = &opening.order;
    let label = |who: &Who| format!("p{}", opening.place(who.seat).map_or(0, |place| place + 1));
    let mut actions = Vec::new();
    for player in players {
        let seen = events.iter().find_map(|event| match event {
            Event::Dealt { who, opened } | Event::Show { who, opened, .. } => {
                (who.seat == player.seat).then(|| codes(&opened.cards))
            }
            _ => None,
        });
        actions.push(format!("d dh {} {}", label(player), seen.as_deref().unwrap_or("????")));
    }
    // Cards shown after the pots are no part of the play.
    let play = events.iter().take_while(|event| !matches!(event, Event::Pot { .. }));
    actions.extend(play.filter_map(|event| match event {
        Event::Move { moved, amount, .. } => Some(match moved.action {
            FOLD => format!("{} f", label(&moved.hand.who)),
            RAISE => format!("{} cbr {amount}", label(&moved.hand.who)),
            _ => format!("{} cc", label(&moved.hand.who)),
        }),
        Event::Board { opened, .. } => Some(format!("d db {}", codes(&opened.cards))),
        Event::Show { who, opened, .. } => {
            Some(format!("{} sm {}", label(who), codes(&opened.cards)))
        }
        Event::Muck(who) => Some(format!("{} sm", label(who))),
        _ => None,
    }));
    let finishing = events.iter().filter_map(|event| match event {
        Event::Result { chips, .. } => Some(chips),
        _ => None,
    });

    // A name has no quote or backslash, so it needs no escapes.
    let fields = [
        ("variant", "\"NT\"".to_owned()),
        ("ante_trimming_status", "true".to_owned()),
        ("antes", list(players.iter().map(|_| opening.ante))),
        ("blinds_or_straddles", list(blinds(opening))),
        ("min_bet", opening.stakes().big.to_string()),
        ("starting_stacks", list(players.iter().map(|who| opening.stack(who)))),
        ("actions", list(actions.iter().map(|action| format!("\"{action}\"")))),
        ("hand", number.to_string()),
        ("seats", list(players.iter().map(|who| who.seat))),
        ("players", list(players.iter().map(|who| format!("\"{}\"", who.name)))),
        ("finishing_stacks", list(finishing)),
    ];
    fields.map(|(key, value)| format!("{key} = {value}\n")).concat()
}

/// PokerKit starts the betting after the last of the largest blinds, unless that one is negative.
fn blinds(opening: &Opening) -> Vec<impl Display> {
    let posts = opening.order.iter().map(|who| {
        let blind = opening.blind(who.seat).map_or(Chips::ZERO, |(_, blind)| blind);
        let rivals_big = who.seat != opening.big_blind && blind == opening.stakes().big;
        if rivals_big { blind.lost() } else { blind.won() }
    });
    // Heads-up, the format lists the button first.
    if opening.order.len() == 2 { posts.rev().collect() } else { posts.collect() }
}

fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    format!("[{}]", commas(items))
}

/// `AhKd`.
fn codes(cards: &[Card]) -> String {
    let letters = |card: &Card| [card.rank().letter(), card.suit().letter().to_ascii_lowercase()];
    cards.iter().flat_map(letters).collect()
}
