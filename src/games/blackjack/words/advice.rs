//! Advice in words. Every value and cost is in percent of a bet.

use crate::engine::page::{Page, say, share_of_bet};
use crate::games::blackjack::answers::{Coaching, Count, Hint};

pub fn hint(hint: &Hint, page: &mut Page<'_>) {
    page.prompt(format_args!("The best move is \"{}\".", hint.best.title()));
    page.line(match hint.counted {
        Some(_) => "For the cards left, on average:",
        None => "By basic strategy, which counts no cards, on average:",
    });
    let mut values: Vec<_> = hint.values.iter().collect();
    values.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    for (action, value) in values {
        match value {
            0.0 => say!(page, "  {:<9} costs nothing", action.title()),
            ..0.0 => say!(page, "  {:<9} loses {}", action.title(), share_of_bet(-value)),
            _ => say!(page, "  {:<9} wins {}", action.title(), share_of_bet(value)),
        }
    }
    if hint.basic != hint.best {
        say!(page, "The count changes it: basic strategy says {}.", hint.basic.title());
    } else if let Some(usual) = hint.chart {
        let usual = usual.title();
        say!(page, "These cards are an exception: for this total the chart says {usual}.");
    }
    if let Some(action) = hint.unaffordable {
        say!(page, "{} would be better still, if you had the chips.", action.title());
    }
}

pub fn coaching(coaching: &Coaching, page: &mut Page<'_>) {
    let Coaching { action, best, cost, basic, counted, by_count } = *coaching;
    let (made, better) = (action.title(), best.title());
    let by_the_book = format_args!("Basic strategy says {}.", basic.title());
    if cost == 0.0 {
        return say!(page, "Coach: {made} is right for the cards left. {by_the_book}");
    }
    let judge = if by_count { "for the cards left" } else { "by basic strategy" };
    say!(page, "Coach: {better} was better {judge}. {made} costs {}.", share_of_bet(cost));
    match counted.filter(|&counted| counted != basic) {
        Some(_) if by_count => page.line(by_the_book),
        Some(counted) => say!(page, "For the cards left, the best move was {}.", counted.title()),
        None => {}
    }
}

pub fn count(&Count { running, per_deck, unseen, edge, correct }: &Count, page: &mut Page<'_>) {
    let verdict = correct.map_or("", |correct| if correct { "Right! " } else { "Not quite. " });
    let counts = format!("The running count is {running:+}, and the true count {per_deck:+.1}");
    say!(page, "{verdict}{counts} ({unseen} cards unseen).");
    if let Some(edge) = edge {
        let (verb, share) = (if edge < 0.0 { "loses" } else { "wins" }, edge.abs());
        say!(page, "With the best play, the next round {verb} {share:.2}% of a bet on average.");
    }
}
