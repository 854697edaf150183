//! War in words.

use super::events::Reason;
use super::{Battle, Event, Rules};
use crate::game::page::{Page, say, series};
use crate::game::{Outcome, Settled};

pub fn event(event: &Event, page: &mut Page<'_>) {
    match event {
        Event::Battle(fought) => battle(fought, page),
        // A player needs only their own result, since the opponent's is its mirror.
        Event::Result { opponent: Some(opponent), .. } if page.reader == Some(*opponent) => {}
        Event::Result { settled, .. } => result(settled, page),
        Event::Move(_) => {}
    }
}

fn battle(battle: &Battle, page: &mut Page<'_>) {
    let does = |page: &Page<'_>, side: usize, verb: &str| match &battle.sides[side] {
        Some(who) => page.does(who, verb),
        None => format!("Dealer {verb}s"),
    };
    for flip in 0..battle.cards[0].1.len() {
        let [first, second] = [0, 1].map(|side| {
            format!(
                "{} the {}",
                does(page, side, "flip"),
                page.ink.card(battle.cards[side].1[flip])
            )
        });
        say!(page, "{first}. {second}.");
        if flip < battle.wars.into() {
            page.line("War! Each side needs three cards down and one up.");
        }
    }
    if let Some(side) =
        battle.piles.iter().position(|(name, _)| Some(name) == battle.winner.as_ref())
    {
        let piles = battle.sides.iter().zip(&battle.piles).map(|(who, (name, pile))| match who {
            Some(who) if page.is_me(who) => format!("you {pile}"),
            _ => format!("{name} {pile}"),
        });
        let (takes, piles) = (does(page, side, "take"), series(piles, "and"));
        say!(page, "{takes} {} cards. Piles: {piles}", battle.pot);
    }
}

fn result(Settled { hand, outcome, reason, .. }: &Settled, page: &mut Page<'_>) {
    let cause = match (outcome, reason.word().parse()) {
        (Outcome::Push, _) => "because neither side can finish the war",
        (Outcome::Win, Ok(Reason::Forfeit)) => "because the opponent has left",
        (Outcome::Win, Ok(Reason::ShortOfCards)) => {
            "because the opponent has too few cards for the war"
        }
        (Outcome::Win, _) => "with all 52 cards",
        (Outcome::Lose, Ok(Reason::Forfeit)) => "by leaving",
        (Outcome::Lose, Ok(Reason::ShortOfCards)) => "with too few cards for the war",
        (Outcome::Lose, _) => "with no cards left",
    };
    let does =
        page.does(&hand.who, if *outcome == Outcome::Push { "draw" } else { outcome.word() });
    say!(page, "{does} the game {cause}");
}

pub fn explain(rules: Rules, page: &mut Page<'_>) {
    say!(page, "Each side turns over a card, and the higher takes both. Aces are {}.", rules.aces);
    page.line("On a tie, each puts three cards down and one up, and the higher takes all.");
    page.line("Whoever runs out of cards loses.");
}
