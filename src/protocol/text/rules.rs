//! A room's rules, as `RULES` explains them.

use super::page::{Page, say};
use crate::game::blackjack::{Aces, Soft17, Ties};
use crate::game::{Rules, blackjack, war};
use crate::table::RoomConfig;

pub fn render(venue: &RoomConfig, page: &mut Page<'_>) {
    let (rules, rated) = (venue.settings.rules, if venue.rated { "rated" } else { "unrated" });
    say!(page, "Room {} plays {}, and is {rated}.", venue.name, rules.game());
    match &rules {
        Rules::Blackjack(rules) => explain_blackjack(rules, page),
        Rules::War(rules) => explain_war(*rules, page),
    }
    let options: Vec<_> =
        venue.settings.options().iter().map(|(key, value)| format!("{key}={value}")).collect();
    for (index, row) in options.chunks(5).enumerate() {
        say!(page, "{:9}{}", if index == 0 { "Options:" } else { "" }, row.join(" "));
    }
}

fn explain_blackjack(rules: &blackjack::Rules, page: &mut Page<'_>) {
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
        say!(
            page,
            "Bets are from {} to {}. A blackjack (21 in two cards) pays {}.",
            rules.min,
            rules.max,
            rules.pays
        );
        page.line("HELP explains the other moves, as in HELP SPLIT.");
    } else if rules.naturals && rules.aces != Aces::One {
        page.line("A blackjack (21 in two cards) wins at once.");
    }
}

fn explain_war(rules: war::Rules, page: &mut Page<'_>) {
    say!(page, "Each side turns over a card, and the higher takes both. Aces are {}.", rules.aces);
    page.line("On a tie, each puts three cards down and one up, and the higher takes all.");
    page.line("Whoever runs out of cards loses.");
}
