//! `REVIEW`, in words.

use crate::engine::page::{Page, counted, say, share_of_bet};
use crate::engine::{Mistake, Review};

/// How many mistakes fit half a screen.
const ROWS: usize = 10;

pub fn render(review: &Review, of_attempt: bool, page: &mut Page<'_>) {
    let Review { decisions, total, cost, mistakes } = review;
    let of = if of_attempt { "your latest attempt" } else { "this visit" };
    let made = counted(decisions, "decision", "decisions");
    match (decisions, total) {
        (0, _) => return page.line("There is nothing to review yet. Finish a round of blackjack."),
        (_, 0) => return say!(page, "No mistakes in the {made} of {of}. Well played!"),
        _ => say!(page, "{} in the {made} of {of}.", counted(total, "mistake", "mistakes")),
    }
    say!(page, "By basic strategy, that gives away {}. The costliest:", share_of_bet(*cost));
    let ink = page.ink;
    for Mistake { cards, dealer, action, best, cost, times } in mistakes.iter().take(ROWS) {
        let hand = format!("{} against {}", ink.cards(cards), ink.cards(&[*dealer]));
        let times = if *times > 1 { format!("{times} times, ") } else { String::new() };
        let (best, action) = (best.title(), action.title());
        say!(page, "  {hand}: {best}, not {action} ({times}{})", share_of_bet(*cost));
    }
}
