//! The table, as `LOOK` draws it.

use super::page::{Page, chips, past, say};
use crate::game::blackjack::PlayerHand;
use crate::game::{Chips, Layout, Reason, Settlement};
use crate::protocol::notice::counted;
use crate::table::{SeatView, View};

pub fn render(view: &View, watchers: usize, page: &mut Page<'_>) {
    let unit = if view.venue.settings.rules.is_duel() { "game" } else { "round" };
    let state = match view.play {
        Some(_) => format!("{unit} {}", view.round),
        None => format!("between {unit}s"),
    };
    let watching = if watchers > 0 { format!(", {watchers} watching") } else { String::new() };
    say!(page, "Room {}: {}, {state}{watching}", view.venue.name, view.venue.settings.rules);

    let label = |seat: &SeatView| {
        let you = if page.is_me(&seat.who) { " (you)" } else { "" };
        format!("{} {}{you}", seat.who.seat, seat.who.name)
    };
    let labels: Vec<_> = view.seats.iter().map(label).collect();
    let width = labels.iter().map(|label| label.chars().count()).fold("Dealer".len(), usize::max);
    match &view.play {
        Some((Layout::Blackjack { dealer, hole, .. }, _)) => {
            let cards = if *hole {
                format!("{} ??", page.ink.cards(dealer.cards()))
            } else {
                page.ink.hand(dealer)
            };
            say!(page, "  {:width$}  {cards}", "Dealer");
        }
        Some((Layout::War { piles: [_, (None, pile)], .. }, _)) => {
            say!(page, "  {:width$}  {}", "Dealer", counted(pile, "card", "cards"));
        }
        _ => {}
    }
    for (seat, label) in view.seats.iter().zip(labels) {
        for (index, row) in rows(view, seat, page).into_iter().enumerate() {
            let to_act = seat.to_act.is_some_and(|spot| usize::from(spot.hand) == index + 1);
            let (mark, label) =
                (if to_act { '>' } else { ' ' }, if index == 0 { label.as_str() } else { "" });
            say!(page, "{mark} {label:width$}  {row}{}", if to_act { "  <- to play" } else { "" });
        }
    }
    if view.seats.is_empty() {
        page.line("  Nobody is seated.");
    }
}

/// One row for each of the seat's hands, or one that says why it has none.
fn rows(view: &View, seat: &SeatView, page: &Page<'_>) -> Vec<String> {
    let mut rows: Vec<_> = view.hands_of(seat).map(|held| hand(held, page)).collect();
    if rows.is_empty() {
        rows.push(match (&view.play, seat.ready) {
            (Some((Layout::War { piles, .. }, _)), _) if seat.dealt_in => {
                let pile = piles.iter().find(|(owner, _)| *owner == Some(seat.who.seat));
                counted(pile.map_or(0, |&(_, pile)| pile), "card", "cards")
            }
            (_, Some(bet)) if bet > Chips::ZERO => format!("ready, bet {bet}"),
            (_, ready) if ready.is_some() || seat.who.is_house() => "ready".to_owned(),
            _ => "not ready".to_owned(),
        });
    }
    if view.venue.settings.rules.game().has_chips() {
        rows[0] += &format!(", has {}", chips(seat.standing.chips));
    }
    if seat.away {
        rows[0] += ", away";
    }
    rows
}

fn hand(hand: &PlayerHand, page: &Page<'_>) -> String {
    let mut row = page.ink.hand(&hand.cards);
    if hand.bet > Chips::ZERO {
        row += &format!(", bet {}", hand.bet);
    }
    if hand.insurance > Chips::ZERO {
        row += ", insured";
    }
    match hand.settlement {
        Some(Settlement { reason: Reason::Surrender, .. }) => row + ", surrendered",
        Some(Settlement { outcome, .. }) => row + ", " + past(outcome),
        None => row,
    }
}
