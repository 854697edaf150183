//! Blackjack in words: in full for someone who plays alone, and in brief at a shared table.

mod alone;
mod shared;

use super::events::{Board, Cards, HandView, Holder};
use super::rules::{Aces, Soft17, Ties};
use super::settlement::Reason;
use super::{Event, Move, Position, Rules};
use crate::engine::page::{Ink, Page, chips, past, say};
use crate::engine::{Chips, HandRef, Moved, Net, Outcome, Settled, Turn};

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
    match page.is_shared() {
        true => page.with_notes(|notes, page| shared::event(event, notes, page)),
        false => alone::event(event, page),
    }
}

pub fn turn<P>(turn: &Turn<P>, position: &Position, page: &mut Page<'_>) {
    match page.is_shared() || !page.is_me(&turn.hand.who) {
        true => page.with_notes(|notes, page| shared::turn(turn, position, notes, page)),
        false => ask(turn, page),
    }
}

/// Where there is only one answer, the prompt says why.
fn ask<P>(turn: &Turn<P>, page: &mut Page<'_>) {
    let price = chips(turn.bet.half());
    if turn.is_handover {
        page.ring();
    }
    match turn.moves.iter().copied().filter_map(Move::named).collect::<Vec<_>>()[..] {
        [Move::Decline] => page.prompt(format_args!(
            "You have too few chips for insurance, which costs {price}. Type \"Decline\"."
        )),
        [Move::Stand] => page.prompt(
            "A split ace gets one card, and you have too few chips to resplit. Type \"Stand\".",
        ),
        [Move::Insure, ..] if page.is_news("insurance") => {
            say!(page, "Insurance costs {price}, and pays 2:1 if the dealer has blackjack.");
            page.offer(&turn.moves);
        }
        _ => page.offer(&turn.moves),
    }
}

/// `17`, or `soft 17`.
pub fn total(&Cards { total, soft, .. }: &Cards) -> String {
    format!("{}{total}", if soft && total < 21 { "soft " } else { "" })
}

/// `AH 6C (soft 17)`.
fn totalled(hand: &Cards, ink: Ink) -> String {
    format!("{} ({})", ink.cards(&hand.cards), total(hand))
}

/// The card or the result that follows tells of a hit or a surrender.
fn own_move(made: Move, hands: usize, bet: Chips) -> Option<String> {
    Some(match made {
        Move::Stand => "You stand".to_owned(),
        Move::Double => format!("You double the bet to {}", chips(bet)),
        Move::Split => format!("You split into {hands} hands, with {} on each", chips(bet)),
        Move::Insure => format!("You insure for {}", chips(bet.half())),
        Move::Decline => "You decline insurance".to_owned(),
        Move::Hit | Move::Surrender => return None,
    })
}

fn own_insurance(net: Net, page: &mut Page<'_>) {
    let verb = if net > Net::ZERO { "win" } else { "lose" };
    say!(page, "You {verb} {} on insurance", chips(net.size()));
}

fn reason(settled: &Settled) -> Reason {
    settled.reason.word().parse().unwrap_or(Reason::Tie)
}

fn own_result(settled: &Settled, dealer: u8) -> String {
    let Settled { ref hand, outcome, total, net, .. } = *settled;
    let total = total.unwrap_or_default();
    let hand = if hand.of > 1 { format!("Hand {}: ", hand.number) } else { String::new() };
    let cause = match reason(settled) {
        Reason::Blackjack if outcome == Outcome::Push => "You both have blackjack.".to_owned(),
        Reason::Blackjack => "Blackjack!".to_owned(),
        Reason::DealerBlackjack => "Dealer has blackjack!".to_owned(),
        Reason::Bust => "You busted!".to_owned(),
        Reason::DealerBust => "Dealer busted!".to_owned(),
        Reason::Surrender => "You surrender.".to_owned(),
        Reason::Higher => format!("Your {total} beats the dealer's {dealer}!"),
        Reason::Lower => format!("The dealer's {dealer} beats your {total}."),
        Reason::Tie => format!("You and the dealer tie at {total}."),
    };
    let paid = net.map(|net| format!(" {}", chips(net.size()))).unwrap_or_default();
    match outcome {
        Outcome::Push => format!("{hand}{cause} Push: nobody wins"),
        _ => format!("{hand}{cause} You {outcome}{paid}"),
    }
}

pub fn dealer(Board { dealer }: &Board, ink: Ink) -> String {
    match dealer.hole {
        true => format!("{} ??", ink.cards(&dealer.hand.cards)),
        false => totalled(&dealer.hand, ink),
    }
}

pub fn hand(view: &HandView, ink: Ink) -> String {
    let mut row = totalled(&view.hand, ink);
    if let Some(bet) = view.bet {
        row += &format!(", bet {bet}");
    }
    if view.insurance > Some(Chips::ZERO) {
        row += ", insured";
    }
    match view.outcome {
        _ if view.reason == Some(Reason::Surrender.into()) => row + ", surrendered",
        Some(outcome) => row + ", " + past(outcome),
        None => row,
    }
}

pub fn explain(rules: &Rules, page: &mut Page<'_>) {
    let aces = match rules.aces {
        Aces::Soft => "1 or 11",
        Aces::Eleven => "always 11",
        Aces::One => "always 1",
    };
    let soft17 = if rules.soft17 == Soft17::Hit { " (and on a soft 17)" } else { "" };
    let ties = match rules.ties {
        Ties::Push => "A tie is a push: nobody wins",
        Ties::Player => "You win ties",
        Ties::Dealer => "The dealer wins ties",
    };
    page.line("Get closer to 21 than the dealer, without going over. HIT takes a card, and");
    say!(page, "STAND stops. Jacks, queens and kings count 10, and aces {aces}.");
    say!(page, "The dealer draws to 17{soft17}. {ties}.");
    if rules.is_casino() {
        say!(
            page,
            "Bets are from {} to {}. A blackjack (21 in two cards) pays {}.",
            rules.min,
            rules.max,
            rules.pays
        );
        page.line("HELP casino explains the other moves.");
    } else if rules.naturals && rules.aces != Aces::One {
        page.line("A blackjack (21 in two cards) wins at once.");
    }
}
