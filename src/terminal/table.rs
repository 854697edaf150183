//! Lays a table out in the rows that there are.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::cards;
use super::row::{BOLD, DIM, PLAIN, Row, clip};
use crate::engine::page::chips;
use crate::engine::picture::Spread;
use crate::engine::{MatchRound, Outcome, SeatView, Word};
use crate::games::Hand;
use crate::table::Scene;

const TO_ACT: Style = AnsiColor::Yellow.on_default().bold();
const OWN: Style = AnsiColor::Cyan.on_default().bold();

/// One hand with its owner, or a seat that has none.
struct Place {
    name: String,
    spread: Spread,
    chips: String,
    whose: Whose,
    to_act: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Whose {
    Dealer,
    Own,
    Other,
}

/// A heading, and `height` more rows at most. Cards are large for as many as there is room for.
pub fn draw(scene: &Scene, width: usize, height: usize) -> Vec<Row> {
    let mut places = places(scene);
    let hidden = places.len().saturating_sub(height);
    for _ in 0..hidden {
        let need = |place: &Place| (place.whose != Whose::Dealer && !place.to_act, place.whose);
        let least_needed = (0..places.len()).max_by_key(|&index| need(&places[index]));
        places.remove(least_needed.unwrap_or_default());
    }

    let longest_name = places.iter().map(|place| place.name.width()).max().unwrap_or_default();
    let indent = 2 + longest_name.max("Dealer".len()).min(width / 5) + 1;
    let is_large = |place: &Place, up_to: Whose| {
        let Spread { cards, value, ending, .. } = &place.spread;
        let words = value.width().max(ending.map_or(0, |(_, word)| word.len()));
        let fits = indent + cards.len() * cards::LARGE + 1 + words <= width;
        place.whose <= up_to && !cards.is_empty() && fits
    };
    let large_up_to = [Whose::Other, Whose::Own].into_iter().find(|&up_to| {
        places.len() + 2 * places.iter().filter(|place| is_large(place, up_to)).count() <= height
    });

    let mut rows = vec![heading(scene, hidden, width)];
    for place in &places {
        match large_up_to.is_some_and(|up_to| is_large(place, up_to)) {
            true => rows.extend(place.large(indent, width)),
            false => rows.push(place.small(indent, width)),
        }
    }
    rows
}

fn heading(Scene { config, view, .. }: &Scene, hidden: usize, width: usize) -> Row {
    let (rules, mut row) = (config.settings.rules, Row::new(width));
    row.put(DIM, "── ").put(BOLD, clip(config.name.as_str(), width / 3));
    let more = (hidden > 0).then(|| format!("{hidden} more in LOOK"));
    let noun = rules.format().phrases.round;
    let round = match (view.of_match, view.playing) {
        (Some(MatchRound { match_round, match_rounds }), playing) => {
            let next = if playing { "" } else { "next: " };
            Some(format!("{next}{noun} {match_round} of {match_rounds}"))
        }
        (None, true) => Some(format!("{noun} {}", view.round)),
        (None, false) => (view.round > 0).then(|| format!("after {noun} {}", view.round)),
    };
    let game = (rules.name() != config.name.as_str()).then(|| rules.name().to_owned());
    let shoe = view.cards_left.map(|cards| format!("{cards} cards left"));
    // What a narrow window has no room for is left out.
    for part in [more, round, game, shoe].into_iter().flatten() {
        row.put_whole(1, DIM, &format!("· {part}"));
    }
    // Short, because a window that is narrowed may wrap it, and leave a row that is never erased.
    row.put_whole(1, DIM, "──");
    row
}

fn places(scene: &Scene) -> Vec<Place> {
    let board = scene.view.board.as_ref();
    let dealer = board.and_then(|board| board.picture(None)).map(|spread| Place {
        name: Word::new(scene.config.settings.rules.format().phrases.middle).title().to_string(),
        spread,
        chips: String::new(),
        whose: Whose::Dealer,
        to_act: false,
    });
    let mut places = Vec::from_iter(dealer);
    for seat in &scene.view.seats {
        let mut spreads: Vec<_> =
            seat.hands.iter().chain(&seat.place).filter_map(Hand::picture).collect();
        let board = board.filter(|_| seat.dealt_in);
        spreads.extend(board.and_then(|board| board.picture(Some(&seat.who.name))));
        if spreads.is_empty() {
            spreads.push(Spread::in_words(readiness(seat)));
        } else if seat.away || seat.ready || seat.sitting_out {
            spreads[0].note = readiness(seat);
        }
        let whose = if seat.who.id == scene.viewer { Whose::Own } else { Whose::Other };
        places.extend(spreads.into_iter().zip(1..).map(|(spread, number)| Place {
            name: seat.who.name.to_string(),
            spread,
            chips: seat.score.chips.filter(|_| number == 1).map(chips).unwrap_or_default(),
            whose,
            to_act: seat.to_act == Some(number),
        }));
    }
    places
}

fn readiness(seat: &SeatView<Hand>) -> String {
    match seat.next_bet {
        _ if seat.away => "away".to_owned(),
        _ if seat.sitting_out => "sitting out".to_owned(),
        Some(bet) => format!("ready, bet {bet}"),
        None if seat.ready || seat.who.is_house() => "ready".to_owned(),
        None if seat.place.is_some() => "waiting".to_owned(),
        None => "not ready".to_owned(),
    }
}

impl Place {
    fn label(&self, indent: usize, width: usize) -> Row {
        let mut row = Row::new(width);
        let style = if self.whose == Whose::Own { OWN } else { PLAIN };
        row.put(TO_ACT, if self.to_act { ">" } else { "" }).skip_to(2);
        row.put(style, clip(&self.name, indent - 3)).skip_to(indent);
        row
    }

    fn ending(&self) -> (Style, &'static str) {
        match self.spread.ending {
            Some((Outcome::Win, word)) => (AnsiColor::Green.on_default().bold(), word),
            Some((Outcome::Lose, word)) => (AnsiColor::Red.on_default(), word),
            Some((Outcome::Push, word)) => (PLAIN, word),
            None => (PLAIN, ""),
        }
    }

    fn small(&self, indent: usize, width: usize) -> Row {
        let (Spread { cards, value, note, .. }, mut row) =
            (&self.spread, self.label(indent, width));
        if cards.is_empty() {
            row.put(DIM, value);
        } else {
            cards::small(&mut row, cards, width.saturating_sub(indent + 2 + value.width()));
            row.put_whole(2, BOLD, value);
        }
        let (style, ending) = self.ending();
        row.put_whole(1, style, ending).put_whole(2, PLAIN, note).put_whole(2, DIM, &self.chips);
        row
    }

    fn large(&self, indent: usize, width: usize) -> [Row; 3] {
        let mut blank = Row::new(width);
        blank.skip_to(indent);
        let mut rows = [blank.clone(), self.label(indent, width), blank];
        cards::large(&mut rows, &self.spread.cards);
        let ([top, middle, bottom], (style, ending)) = (&mut rows, self.ending());
        top.put_whole(1, style, ending);
        middle.put_whole(1, BOLD, &self.spread.value);
        bottom.put_whole(1, PLAIN, &self.spread.note);
        bottom.put_whole(if self.spread.note.is_empty() { 1 } else { 2 }, DIM, &self.chips);
        rows
    }
}
