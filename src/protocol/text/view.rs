//! The table, as `LOOK` draws it.

use super::table::round_number;
use crate::engine::page::{Ink, Page, chips, padded, say, widest};
use crate::engine::{SeatView, Word};
use crate::games::{Board, Hand};
use crate::protocol::TableMessage;

pub fn render(TableMessage { config, watchers, view }: &TableMessage, page: &mut Page<'_>) {
    let (rules, ink) = (config.settings.rules, page.ink);
    let (unit, middle) =
        (rules.format().phrases.round, Word::new(rules.format().phrases.middle).title());
    view.board.iter().for_each(|board| board.catch_up(page));
    let number = round_number(view.round, view.of_match);
    let state = match view.of_match {
        _ if view.playing => format!("{unit} {number}"),
        Some(_) => format!("before {unit} {number}"),
        None => format!("between {unit}s"),
    };
    let watching = if *watchers > 0 { format!(", {watchers} watching") } else { String::new() };
    if view.seats.iter().any(|seat| seat.dealt_in && !page.is_me(&seat.who)) {
        page.share_round();
    }
    say!(page, "Room {}: {rules}, {state}{watching}", config.name);

    let label = |seat: &SeatView<Hand>| {
        let you = if page.is_me(&seat.who) { " (you)" } else { "" };
        format!("{} {}{you}", seat.who.seat, seat.who.name)
    };
    let labels: Vec<_> = view.seats.iter().map(label).collect();
    let width = widest(&labels).max(middle.word().len());
    if let Some(row) = view.board.as_ref().and_then(|board| board.describe(None, ink)) {
        say!(page, "  {:width$}  {row}", middle.word());
    }
    for (seat, label) in view.seats.iter().zip(labels) {
        for (row, number) in rows(seat, view.board.as_ref(), ink).into_iter().zip(1..) {
            let label = padded(if number == 1 { label.as_str() } else { "" }, width);
            match seat.to_act == Some(number) {
                true => say!(page, "> {label}  {row}  <- to play"),
                false => say!(page, "  {label}  {row}"),
            }
        }
    }
    if view.seats.is_empty() {
        page.line("  Nobody is seated.");
    }
    if let Some(shoe) = rules.describe_shoe(view.cards_left) {
        say!(page, "  {shoe}");
    }
}

/// One row for each of the seat's hands, or one that says why it has none.
fn rows(seat: &SeatView<Hand>, board: Option<&Board>, ink: Ink) -> Vec<String> {
    let mut rows: Vec<_> =
        seat.hands.iter().chain(&seat.place).filter_map(|hand| hand.describe(ink)).collect();
    let board = board.filter(|_| seat.dealt_in);
    rows.extend(board.and_then(|board| board.describe(Some(&seat.who.name), ink)));
    if rows.is_empty() {
        rows.push(seat.readiness());
    }
    if let Some(held) = seat.score.chips {
        rows[0] += &format!(", has {}", chips(held));
    }
    if seat.away {
        rows[0] += ", away";
    }
    rows
}
