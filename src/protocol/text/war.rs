//! War in words.

use super::page::{Page, say};
use crate::game::war::Battle;
use crate::game::{Outcome, Play, Reason, Seat, Settlement};
use crate::protocol::notice::listed;
use crate::table::{Lineup, Turn, Who};

pub fn start(number: u64, lineup: &Lineup, page: &mut Page<'_>) {
    let name = |index| lineup.name_or_dealer(lineup.players().get(index).map(|who: &Who| who.seat));
    say!(page, "--- Game {number}: {} against {}, 26 cards each ---", name(0), name(1));
}

pub fn turn(turn: &Turn, page: &mut Page<'_>) {
    if page.is_me(&turn.who) {
        page.prompt("Do you want to \"Flip\", \"Auto\"?");
    }
}

pub fn play(play: &Play, lineup: &Lineup, page: &mut Page<'_>) {
    match play {
        Play::Battle(fought) => battle(fought, lineup, page),
        Play::Settled { spot, settlement, .. } => {
            settled(lineup.at(spot.seat), settlement, lineup, page)
        }
        _ => {}
    }
}

fn battle(battle: &Battle, lineup: &Lineup, page: &mut Page<'_>) {
    let does = |page: &Page<'_>, seat: Option<Seat>, verb: &str| match seat {
        Some(seat) => page.does(lineup.at(seat), verb),
        None => format!("Dealer {verb}s"),
    };
    for flip in 0..battle.face_up[0].len() {
        let flips = [0, 1].map(|side| {
            format!(
                "{} the {}",
                does(page, battle.seats[side], "flip"),
                page.ink.card(battle.face_up[side][flip])
            )
        });
        say!(page, "{}. {}.", flips[0], flips[1]);
        if flip < battle.wars.into() {
            page.line("War! Each side needs three cards down and one up.");
        }
    }
    if let Some(side) = battle.winner {
        let piles = [0, 1].map(|side| match battle.seats[side] {
            Some(seat) if page.is_me(lineup.at(seat)) => format!("you {}", battle.piles[side]),
            seat => format!("{} {}", lineup.name_or_dealer(seat), battle.piles[side]),
        });
        let takes = does(page, battle.seats[side], "take");
        say!(page, "{takes} {} cards. Piles: {}", battle.pot, listed(piles));
    }
}

fn settled(who: &Who, settlement: &Settlement, lineup: &Lineup, page: &mut Page<'_>) {
    // A player needs only their own result, since the opponent's is its mirror.
    if !page.is_me(who) && lineup.players().iter().any(|player| page.is_me(player)) {
        return;
    }
    let cause = match (settlement.outcome, settlement.reason) {
        (Outcome::Push, _) => "because neither side can finish the war",
        (Outcome::Win, Reason::Forfeit) => "because the opponent has left",
        (Outcome::Win, Reason::ShortOfCards) => {
            "because the opponent has too few cards for the war"
        }
        (Outcome::Win, _) => "with all 52 cards",
        (Outcome::Lose, Reason::Forfeit) => "by leaving",
        (Outcome::Lose, Reason::ShortOfCards) => "with too few cards for the war",
        (Outcome::Lose, _) => "with no cards left",
    };
    let does = page.does(
        who,
        if settlement.outcome == Outcome::Push { "draw" } else { settlement.outcome.word() },
    );
    say!(page, "{does} the game {cause}");
}
