//! Accounts for every card that a round of blackjack drew, showed again or put into a refill.

use super::run::{Line, Recording, Run, runs};
use crate::cards::{COVER, Card};
use crate::engine::TableView;
use crate::engine::evidence::{Fault, Sequel, Shoes};
use crate::games::blackjack::events::{Board, HandView};
use crate::games::blackjack::{Event, Rules};

type View = TableView<Board, HandView>;

/// What lay on the table before the first draw that the reader saw.
enum Earlier<'a> {
    /// `hole` is the index of the one that lay face down.
    Exactly {
        cards: &'a [Card],
        hole: Option<usize>,
    },
    SomeOf(&'a [Card]),
    Unknown,
}

/// Counts the cards that match, and returns the round's cards in the order drawn, followed by the
/// rest of its last shoe. A hole card may stay unknown.
pub fn check(
    rules: Option<Rules>,
    round: &Recording,
    shoes: &mut Shoes,
) -> Result<Vec<Option<Card>>, Fault> {
    let mut matched = Vec::new();
    let mut runs = runs(round, shoes);
    let view = first_view(round);
    runs[0].start = start(round, &runs, view);
    let earlier = earlier(round, &runs[0], view);
    for (index, run) in runs.iter().enumerate() {
        check_refill(round, &runs[..index], run, &earlier)?;
        run.compare()?;
        if let (Some(label), Some(_), Some(_)) = (run.label, run.shoe, run.start) {
            matched.push((label.index, run.shown()));
        }
    }
    check_repeats(round, &earlier)?;

    let last = &runs[runs.len() - 1];
    last.check_sequel(rules, round)?;
    let rest = last.rest().unwrap_or_default().iter().copied().map(Some);
    let cards = runs.iter().flat_map(Run::cards).chain(rest).collect();
    matched.into_iter().for_each(|(index, count)| shoes[index].matched += count);
    Ok(cards)
}

/// The first `table` before any refill, and its line.
fn first_view(round: &Recording) -> Option<(usize, &View)> {
    let mut lines = round.lines.iter().take_while(|(_, line)| !matches!(line, Line::Refill));
    lines.find_map(|(number, line)| match line {
        Line::View(view) => Some((*number, view.as_ref())),
        _ => None,
    })
}

fn cards_shown(view: &View) -> Vec<Card> {
    let players = view.seats.iter().flat_map(|seat| &seat.hands).map(|held| &held.hand);
    let hands = players.chain(view.board.as_ref().map(|board| &board.dealer.hand));
    hands.flat_map(|hand| &hand.cards).copied().collect()
}

/// How many cards the round had drawn before its hole card, if that lies face down: the up card,
/// and two for each player.
fn before_hole(view: &View) -> Option<usize> {
    let players = view.seats.iter().filter(|seat| !seat.hands.is_empty()).count();
    view.board.as_ref().filter(|board| board.dealer.hole).map(|_| 1 + 2 * players)
}

/// A reader who arrives in mid-round has to count back, from a `table` or from the next round.
fn start(round: &Recording, runs: &[Run<'_>], view: Option<(usize, &View)>) -> Option<usize> {
    let first = &runs[0];
    let by_view = || {
        let (line, view) = view?;
        first.shoe?.order.len().checked_sub(view.cards_left?)?.checked_sub(first.drawn_before(line))
    };
    let by_next_round = || match round.sequel? {
        (_, Sequel::DealtFrom { offset }) if runs.len() == 1 => offset.checked_sub(first.drawn()),
        _ => None,
    };
    round.start.as_ref().map(|opening| opening.offset).or_else(by_view).or_else(by_next_round)
}

fn earlier<'a>(round: &Recording, first: &Run<'a>, view: Option<(usize, &View)>) -> Earlier<'a> {
    if round.start.is_some() {
        return Earlier::Exactly { cards: &[], hole: None };
    }
    let Some((shoe, dealt)) = first.shoe.and_then(|s| Some((s, s.order.get(..first.place()?)?)))
    else {
        return Earlier::Unknown;
    };
    let by_view = || {
        let (line, view) = view?;
        let on_table = cards_shown(view).len() + usize::from(before_hole(view).is_some());
        let count = on_table.checked_sub(first.drawn_before(line))?;
        let cards = &dealt[dealt.len().checked_sub(count)?..];
        let hole = before_hole(view).filter(|&index| index < cards.len());
        Some(Earlier::Exactly { cards, hole })
    };
    // The round may have begun in the shoe that a refill took over from.
    by_view().unwrap_or(if shoe.is_refill { Earlier::Unknown } else { Earlier::SomeOf(dealt) })
}

/// A line that shows cards again may show only cards that lie face up.
fn check_repeats(round: &Recording, earlier: &Earlier<'_>) -> Result<(), Fault> {
    let (mut face_up, hole) = match *earlier {
        Earlier::Exactly { cards, hole: None } | Earlier::SomeOf(cards) => (cards.to_vec(), None),
        Earlier::Exactly { cards, hole: Some(index) } => {
            let mut cards = cards.to_vec();
            let hole = cards.remove(index);
            (cards, Some(hole))
        }
        Earlier::Unknown => return Ok(()),
    };
    for (number, label, line) in round.lines_by_shoe() {
        let fault = |problem| Err(Fault::at(number, label, problem));
        let shown = match line {
            Line::Event(Event::Card { card, hole: true, .. })
                if matches!(earlier, Earlier::SomeOf(_)) =>
            {
                vec![*card]
            }
            Line::Event(Event::Card { card, hole: turned, .. }) => {
                if let Some(hole) = hole.filter(|hole| *turned && hole != card) {
                    return fault(format!("the hole card is {}, not {}", hole.code(), card.code()));
                }
                face_up.push(*card);
                continue;
            }
            Line::Turn(turn) => [&turn.position.hand.cards[..], &[turn.position.dealer]].concat(),
            Line::Event(Event::Move { hands, .. }) => hands.concat(),
            Line::View(view) => cards_shown(view),
            _ => continue,
        };
        if let Some(card) = surplus(&shown, &face_up) {
            return fault(format!("this shows {}, which was not dealt", card.code()));
        }
    }
    Ok(())
}

/// A refill comes only when the shoe is dry, and holds every card that is not on the table.
fn check_refill(
    round: &Recording,
    before: &[Run<'_>],
    refill: &Run<'_>,
    earlier: &Earlier<'_>,
) -> Result<(), Fault> {
    let Some(dry) = before.last() else { return Ok(()) };
    let left = dry.rest().map_or(0, <[Card]>::len);
    if let Some(shoe) = dry.shoe.filter(|_| left > COVER) {
        let problem = format!("the shoe was refilled with {left} cards still in it");
        return Err(Fault::at(shoe.line, dry.label, problem));
    }

    let drawn: Option<Vec<Card>> = before.iter().flat_map(Run::cards).collect();
    let (Some(shoe), Some(drawn), Earlier::Exactly { cards, .. }) = (refill.shoe, drawn, earlier)
    else {
        return Ok(());
    };
    let all = [&shoe.order, *cards, &drawn].concat();
    // Only a round's first refill can find discards. Any other brings in new decks.
    let sets = match &round.start {
        Some(opening) => before.len() + usize::from(opening.offset == 0),
        None => all.len().div_ceil(shoe.decks * 52),
    };
    let due = Card::in_order(sets * shoe.decks * 52);
    let problem = match (surplus(&all, &due), surplus(&due, &all)) {
        (Some(card), _) => format!("the refill has one {} too many", card.code()),
        (_, Some(card)) => format!("the refill lacks {}", card.code()),
        (None, None) => return Ok(()),
    };
    Err(Fault::at(shoe.line, refill.label, problem))
}

/// The first of `cards` for which `supply` has no copy left.
fn surplus(cards: &[Card], supply: &[Card]) -> Option<Card> {
    let mut supply = supply.to_vec();
    cards.iter().copied().find(|card| {
        supply.iter().position(|other| other == card).map(|at| supply.swap_remove(at)).is_none()
    })
}
