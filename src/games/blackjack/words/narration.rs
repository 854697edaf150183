//! Chooses between the full telling and the brief one, and shows the table as it stands.

use super::phrases::{ask, total, totalled};
use super::{advice, alone, explain, shared};
use crate::engine::page::{Ink, Page, chips, past, say};
use crate::engine::picture::{Face, Spread};
use crate::engine::{Chips, HandRef, Lesson, Moved, Name, Narrator, Outcome, Settled, Turn};
use crate::games::blackjack::events::{Board, Cards, HandView, Holder};
use crate::games::blackjack::player_hand::Reason;
use crate::games::blackjack::{Blackjack, Event, Position, Rules, lessons};

impl Narrator for Blackjack {
    const HELP: &str =
        "Blackjack   HIT, STAND; in casino DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE";
    const LESSONS: &[Lesson] = lessons::LESSONS;

    fn explain(rules: &Rules, page: &mut Page<'_>) {
        explain::rules(rules, page);
    }

    fn describe_shoe(rules: &Rules, cards_left: Option<usize>) -> Option<String> {
        explain::shoe(rules, cards_left)
    }

    fn describe_event(event: &Event, page: &mut Page<'_>) {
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
            Event::Unbet(who) => page.line(page.does(who, "take") + " the bet back"),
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
            _ if page.is_shared() => {
                page.with_notes(|notes, page| shared::event(event, notes, page))
            }
            _ => alone::event(event, page),
        }
    }

    fn describe_turn<P>(turn: &Turn<P>, position: &Position, page: &mut Page<'_>) {
        match page.is_shared() || !page.is_me(&turn.hand.who) {
            true => page.with_notes(|notes, page| shared::turn(turn, position, notes, page)),
            false => ask(turn, page),
        }
    }

    fn describe_board(Board { dealer }: &Board, player: Option<&Name>, ink: Ink) -> Option<String> {
        player.is_none().then(|| match dealer.hole {
            true => format!("{} ??", ink.cards(&dealer.hand.cards)),
            false => totalled(&dealer.hand, ink),
        })
    }

    fn describe_hand(view: &HandView, ink: Ink) -> Option<String> {
        let parts = [
            Some(totalled(&view.hand, ink)),
            stakes(view),
            ending(view).map(|(_, word)| word.to_owned()),
        ];
        Some(Vec::from_iter(parts.into_iter().flatten()).join(", "))
    }

    fn picture_board(Board { dealer }: &Board, player: Option<&Name>) -> Option<Spread> {
        let mut spread = player.is_none().then(|| face_up(&dealer.hand))?;
        spread.cards.extend(dealer.hole.then_some(Face::Down));
        Some(spread)
    }

    fn picture_hand(view: &HandView) -> Option<Spread> {
        let note = stakes(view).unwrap_or_default();
        Some(Spread { ending: ending(view), note, ..face_up(&view.hand) })
    }
}

fn stakes(view: &HandView) -> Option<String> {
    let insured = if view.insurance > Some(Chips::ZERO) { ", insured" } else { "" };
    view.bet.map(|bet| format!("bet {bet}{insured}"))
}

fn ending(view: &HandView) -> Option<(Outcome, &'static str)> {
    let surrendered = view.reason == Some(Reason::Surrender.into());
    view.outcome.map(|end| (end, if surrendered { "surrendered" } else { past(end) }))
}

fn face_up(hand: &Cards) -> Spread {
    let bust = if hand.total > 21 { " bust" } else { "" };
    let cards = hand.cards.iter().copied().map(Face::Up).collect();
    Spread { cards, ..Spread::in_words(total(hand) + bust) }
}
