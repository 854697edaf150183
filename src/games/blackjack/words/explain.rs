//! What `RULES` says.

use crate::engine::page::{Page, say};
use crate::games::blackjack::rules::{Reshuffle, Soft17, Surrender, Ties};
use crate::games::blackjack::{Aces, Rules};

pub fn rules(rules: &Rules, page: &mut Page<'_>) {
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
        casino(rules, page);
    } else if rules.naturals && rules.aces != Aces::One {
        page.line("A blackjack (21 in two cards) wins at once.");
    }
}

fn casino(rules: &Rules, page: &mut Page<'_>) {
    let Rules { min, max, pays, .. } = rules;
    say!(page, "Bets are from {min} to {max}. A blackjack (21 in two cards) pays {pays}.");
    page.line(match rules.peeks() {
        true => "With an ace or a ten up, the dealer peeks for blackjack before you play.",
        false => "The dealer's second card comes last. A blackjack takes doubles and splits too.",
    });
    match rules.surrender {
        Surrender::Late => {
            page.line("Surrender is late: it saves nothing from a dealer's blackjack.")
        }
        Surrender::Early => {
            page.line("Surrender is early: it saves half even from a dealer's blackjack.")
        }
        Surrender::No => {}
    }
    if rules.hit_split_aces {
        page.line("Split aces may hit, but not double.");
    }
    if let Some(cards) = rules.charlie {
        say!(page, "An unsplit hand of {cards} cards wins, unless it busts or meets a blackjack.");
    }
    page.line("HELP casino explains the other moves, and HELP options the options.");
}

/// What `LOOK` says of the shoe.
pub fn shoe(rules: &Rules, cards_left: Option<usize>) -> Option<String> {
    let Reshuffle::Below(least) = rules.reshuffle else { return None };
    let Some(left) = cards_left else {
        let size = 52 * usize::from(rules.decks);
        return Some(format!("The next round gets a new shoe of {size} cards"));
    };
    Some(match left.checked_sub(least.into()) {
        Some(more) => format!("{left} cards left in the shoe, and {more} before the cut card"),
        None => format!("{left} cards left in the shoe. The cut card has come"),
    })
}
