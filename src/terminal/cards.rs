//! Cards, in one row or in three.

use anstyle::{AnsiColor, Style};

use super::row::{BOLD, PLAIN, Row};
use crate::engine::page::Ink;
use crate::engine::picture::Face;

const BACK: Style = AnsiColor::Blue.on_default();
/// The columns that a large card takes.
pub const LARGE: usize = 5;

/// `7♥`, and its color.
fn index(face: Face) -> (Style, String) {
    let Face::Up(card) = face else { return (BACK, "▒▒".to_owned()) };
    let (style, symbol) = Ink { color: true }.suit(card);
    let rank = card.rank().letter().to_string().replace('T', "10");
    (style | BOLD.get_effects(), format!("{rank}{symbol}"))
}

/// Takes `columns` at most: first the gaps go, and then the oldest cards.
pub fn small(row: &mut Row, cards: &[Face], columns: usize) {
    let indexes: Vec<_> = cards.iter().copied().map(index).collect();
    let width =
        |from: usize| indexes[from..].iter().map(|(_, text)| text.chars().count()).sum::<usize>();
    let gap = usize::from(width(0) + cards.len() <= columns + 1);
    let mut first = 0;
    if width(0) > columns {
        first = (1..cards.len()).find(|&from| width(from) < columns).unwrap_or(cards.len());
        row.put(PLAIN, "…");
    }
    for (position, (style, text)) in indexes[first..].iter().enumerate() {
        row.put_whole(gap.min(position), *style, text);
    }
}

pub fn large([top, middle, bottom]: &mut [Row; 3], cards: &[Face]) {
    for &face in cards {
        let (style, text) =
            if face == Face::Down { (BACK, "▒▒▒".to_owned()) } else { index(face) };
        top.put(PLAIN, "┌───┐");
        middle.put(PLAIN, "│").put(style, &format!("{text:>3}")).put(PLAIN, "│");
        bottom.put(PLAIN, "└───┘");
    }
}
