//! Lays a table out in the rows that there are.

use super::place::{Columns, Place, Whose};
use super::row::{BOLD, DIM, Row, clip};
use crate::engine::picture::Spread;
use crate::engine::{MatchRound, Word};
use crate::games::Hand;
use crate::table::Scene;

/// A heading, and `height` more rows at most. Cards are large for as many as there is room for.
pub fn draw(scene: &Scene, width: usize, height: usize) -> Vec<Row> {
    let mut places = places(scene);
    // In poker the middle's note is the stakes, which a narrow window must not lose.
    let is_ring = places.iter().any(|place| place.in_ring);
    let middle = places.first_mut().filter(|place| is_ring && place.whose == Whose::Dealer);
    let stakes = middle.map(|middle| std::mem::take(&mut middle.spread.note)).unwrap_or_default();
    let hidden = places.len().saturating_sub(height);
    for _ in 0..hidden {
        let need = |Place { whose, to_act, spread, .. }: &Place| {
            (*whose != Whose::Dealer && !to_act, *whose, spread.cards.is_empty())
        };
        let least_needed = (0..places.len()).max_by_key(|&index| need(&places[index]));
        places.remove(least_needed.unwrap_or_default());
    }

    let columns = Columns::of(&places, width);
    let is_large =
        |place: &Place, up_to: Whose| place.whose <= up_to && place.can_be_large(columns);
    let large_up_to = [Whose::Other, Whose::Own].into_iter().find(|&up_to| {
        places.len() + 2 * places.iter().filter(|place| is_large(place, up_to)).count() <= height
    });

    let mut rows = vec![heading(scene, hidden, &stakes, width)];
    for place in &places {
        match large_up_to.is_some_and(|up_to| is_large(place, up_to)) {
            true => rows.extend(place.large(columns)),
            false => rows.push(place.small(columns)),
        }
    }
    rows
}

fn heading(Scene { config, view, .. }: &Scene, hidden: usize, stakes: &str, width: usize) -> Row {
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
    let stakes = stakes.split_terminator(", ").map(str::to_owned);
    for part in [more, round].into_iter().flatten().chain(stakes).chain(game).chain(shoe) {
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
        chips: None,
        in_ring: false,
        whose: Whose::Dealer,
        to_act: false,
    });
    let mut places = Vec::from_iter(dealer);
    for seat in &scene.view.seats {
        let mut spreads: Vec<_> =
            seat.hands.iter().chain(&seat.place).filter_map(Hand::picture).collect();
        let board = board.filter(|_| seat.dealt_in);
        spreads.extend(board.and_then(|board| board.picture(Some(&seat.who.name))));
        let in_ring = seat.place.is_some();
        let readiness = || if seat.away { "away".to_owned() } else { seat.readiness() };
        if spreads.is_empty() {
            spreads.push(Spread::in_words(readiness()));
        } else if seat.away || seat.ready || seat.sitting_out {
            // A bet in the pot stays in view.
            let kept = Some(spreads[0].note.clone()).filter(|note| in_ring && !note.is_empty());
            spreads[0].note = Vec::from_iter(kept.into_iter().chain([readiness()])).join(", ");
        }
        let whose = if seat.who.id == scene.viewer { Whose::Own } else { Whose::Other };
        places.extend(spreads.into_iter().zip(1..).map(|(spread, number)| Place {
            name: seat.who.name.to_string(),
            spread,
            chips: seat.score.chips.filter(|_| number == 1),
            in_ring,
            whose,
            to_act: seat.to_act == Some(number),
        }));
    }
    places
}
