//! A round that others play in, short enough for one screen: two lines for the deal, and one for
//! each other player's turn and for the dealer's. A line is held while its next event may change it.

use std::collections::BTreeMap;

use super::phrases::{ask, own_insurance, own_move, own_result, reason, totalled};
use crate::engine::page::{Ink, Page, listed, past, say, seconds, series};
use crate::engine::{HandRef, Outcome, Seat, Settled, Turn, Who};
use crate::games::blackjack::events::{Cards, Holder};
use crate::games::blackjack::player_hand::Reason;
use crate::games::blackjack::{Event, Hand, Move, Position};

/// What one reader has seen of the round, which is less than all if they came in during it.
#[derive(Default)]
pub struct Notes {
    players: BTreeMap<Seat, Seen>,
    dealer: Option<Cards>,
    /// Whose turn is being put into one line.
    telling: Option<Seat>,
    doubled: Option<Seat>,
    /// Nobody has moved since the deal, so the reader's hand is still in the line that is held.
    is_just_dealt: bool,
}

struct Seen {
    who: Who,
    hands: BTreeMap<u8, Cards>,
}

pub fn event(event: &Event, notes: &mut Notes, page: &mut Page<'_>) {
    match event {
        Event::Card { to: Holder::Player(to), held, .. } => card(to, held, notes, page),
        Event::Card { held, .. } => dealers_card(held, notes, page),
        Event::Peek { blackjack: false } if notes.is_just_dealt => {
            let deal = page.take_held().unwrap_or_default();
            page.hold(deal + " (no blackjack)");
        }
        Event::Peek { blackjack: false } => page.append("Dealer has no blackjack"),
        Event::Move { moved, plays_on, .. } => {
            let (who, Some(made)) = (&moved.hand.who, Move::named(moved.action)) else { return };
            notes.is_just_dealt = false;
            match made {
                _ if page.is_me(who) => {
                    own_move(event).into_iter().for_each(|told| page.hold(told))
                }
                Move::Insure => page.hold(format!("{} takes insurance", who.name)),
                Move::Decline if !who.is_house() => {
                    let told = if *plays_on { "plays on" } else { "declines insurance" };
                    page.hold(format!("{} {told}", who.name))
                }
                Move::Double => notes.doubled = Some(who.seat),
                Move::Stand | Move::Surrender => others_turn(who, made, notes, page),
                Move::Hit | Move::Split | Move::Decline => {}
            }
        }
        Event::Insurance { who, net, .. } => {
            page.note_result(who, "insured");
            if page.is_me(who) {
                own_insurance(*net, page);
            }
        }
        Event::Result { settled, dealer_total } => {
            let who = &settled.hand.who;
            page.note_result(who, &outcome(settled));
            if page.is_me(who) {
                page.hold(own_result(settled, *dealer_total));
            } else if (reason(settled), settled.outcome) == (Reason::Blackjack, Outcome::Win) {
                page.append(format_args!("{} has blackjack", who.name));
            }
        }
        _ => {}
    }
}

fn card(to: &HandRef, held: &Hand, notes: &mut Notes, page: &mut Page<'_>) {
    let HandRef { who, number, of } = to;
    let unseen = || Seen { who: who.clone(), hands: BTreeMap::new() };
    notes.players.entry(who.seat).or_insert_with(unseen).hands.insert(*number, held.into());
    match (held.size(), of) {
        (1, _) => {}
        (2, 1) => deal(notes, page),
        _ if page.is_me(who) => {
            let which = if *of > 1 { format!("Hand {number} of {of}: ") } else { String::new() };
            let (card, hand) = (page.ink.cards(&[held.last()]), totalled(&held.into(), page.ink));
            page.hold(format!("{which}You draw {card}, and have {hand}"));
        }
        _ if notes.doubled == Some(who.seat) => others_turn(who, Move::Double, notes, page),
        _ => others_turn(who, Move::Hit, notes, page),
    }
}

fn deal(notes: &mut Notes, page: &mut Page<'_>) {
    let ink = page.ink;
    let (mut others, mut own) = (Vec::new(), String::new());
    for Seen { who, hands } in notes.players.values() {
        match hands.get(&1) {
            Some(hand) if page.is_me(who) => own = format!("You have {}. ", totalled(hand, ink)),
            Some(hand) => others.push(format!("{} {}", who.name, ink.cards(&hand.cards))),
            None => {}
        }
    }
    let up = notes.dealer.as_ref().map_or(String::new(), |dealer| ink.cards(&dealer.cards));
    page.take_held();
    page.hold(format!("{}\n{own}Dealer shows {up}", listed("Dealt:", &others)));
    notes.is_just_dealt = true;
}

fn dealers_card(held: &Hand, notes: &mut Notes, page: &mut Page<'_>) {
    notes.dealer = Some(held.into());
    match held.size() {
        1 => return page.explain_cards(),
        2 => page.release(),
        _ => drop(page.take_held()),
    }
    let verb = if held.total().is_bust() { "busts with" } else { "has" };
    page.hold(format!("Dealer {verb} {}", totalled(&held.into(), page.ink)));
}

/// Holds the whole turn so far, as it would be told if it ended with `last`.
fn others_turn(who: &Who, last: Move, notes: &mut Notes, page: &mut Page<'_>) {
    if notes.telling.replace(who.seat) == Some(who.seat) {
        page.take_held();
    }
    let told = match notes.players.get(&who.seat) {
        Some(Seen { hands, .. }) => played(hands, last, page.ink),
        None => format!("{}s", last.name()),
    };
    page.hold(format!("{} {told}", who.name));
}

fn played(hands: &BTreeMap<u8, Cards>, last: Move, ink: Ink) -> String {
    let shown = series(hands.values().map(|hand| totalled(hand, ink)), "and");
    let verbs = match (hands.get(&1).filter(|_| hands.len() == 1), last) {
        (None, _) => "splits into",
        (Some(_), Move::Surrender) => "surrenders",
        (Some(Cards { total: 22.., .. }), Move::Double) => "doubles, and busts with",
        (Some(_), Move::Double) => "doubles, and has",
        (Some(Cards { total: 22.., .. }), _) => "hits, and busts with",
        (Some(hand), _) if hand.cards.len() > 2 => "hits, and stands on",
        (Some(_), _) => "stands on",
    };
    format!("{verbs} {shown}")
}

/// A hand's part in the table that ends the round.
fn outcome(settled: &Settled) -> String {
    match (reason(settled), settled.outcome) {
        (Reason::Bust, _) => "busted".to_owned(),
        (Reason::Surrender, _) => "surrendered".to_owned(),
        (Reason::Charlie, _) => "won with a Charlie".to_owned(),
        (Reason::Blackjack, outcome) => format!("{} with blackjack", past(outcome)),
        (_, outcome) => format!("{} with {}", past(outcome), settled.total.unwrap_or_default()),
    }
}

pub fn turn<P>(turn: &Turn<P>, position: &Position, notes: &mut Notes, page: &mut Page<'_>) {
    let (who, ink) = (&turn.hand.who, page.ink);
    if !page.is_me(who) {
        if notes.telling == Some(who.seat) {
            page.take_held();
        } else if turn.is_handover && !who.is_house() {
            page.append(format_args!("It is {}'s turn", who.name));
        }
        return page.release();
    }
    if turn.is_handover {
        let time = turn.seconds.map(|time| format!(" ({})", seconds(time.0))).unwrap_or_default();
        let (hand, up) = (totalled(&position.hand, ink), ink.cards(&[position.dealer]));
        match notes.is_just_dealt {
            true => page.append(format_args!("Your turn{time}")),
            false => say!(page, "Your turn{time}: you have {hand}, dealer has {up}"),
        }
    }
    ask(turn, page);
}
