//! Hold'em on a drawn table.

use super::view::{Middle, Place};
use crate::engine::page::{counted, past};
use crate::engine::picture::{Face, Spread};

pub fn middle(middle: &Middle) -> Spread {
    let left = middle.schedule.map(|schedule| (schedule.level_hands, schedule.level_seconds));
    let rise = match left {
        Some((Some(0), _)) => ", rising next hand".to_owned(),
        Some((Some(hands), _)) => format!(", rising in {}", counted(hands + 1, "hand", "hands")),
        Some((_, Some(time))) => {
            format!(", rising in {}", counted(time.div_ceil(60), "minute", "minutes"))
        }
        _ => String::new(),
    };
    Spread {
        cards: middle.board.iter().copied().map(Face::Up).collect(),
        value: middle.street.map(|_| format!("pot {}", middle.pot)).unwrap_or_default(),
        note: format!("blinds {}{rise}", middle.stakes()),
        ending: None,
    }
}

/// `None` for a seat that was not dealt in.
pub fn place(place: &Place) -> Option<Spread> {
    let caption = place.caption.as_ref()?;
    let cards = match &place.opened {
        Some(opened) => opened.cards.iter().copied().map(Face::Up).collect(),
        None => vec![Face::Down; if place.folded { 0 } else { 2 }],
    };
    let notes = [
        (!place.bet.is_zero()).then(|| format!("bet {}", place.bet)),
        place.allin.then(|| "all in".to_owned()),
        caption.has_button.then(|| "button".to_owned()),
    ];
    Some(Spread {
        cards,
        value: if place.folded { "folded".to_owned() } else { caption.holding.clone() },
        ending: caption.outcome.filter(|_| !place.folded).map(|outcome| (outcome, past(outcome))),
        note: notes.into_iter().flatten().collect::<Vec<_>>().join(", "),
    })
}
