//! A table's events, apart from the play of each game.

use super::page::{Page, chips, say};
use super::{blackjack, war};
use crate::game::Name;
use crate::games::Preset;
use crate::protocol::notice::{self, counted, listed};
use crate::table::{Departure, Event, Invitation, Joined, Notice, Score, Scores, Who};

pub fn render(event: &Event, page: &mut Page<'_>) {
    match event {
        Event::Joined(arrival) => joined(arrival, page),
        Event::Left { who, room, reason } => left(who, room, *reason, page),
        Event::Bet { who, amount } => {
            let bets = page.does(who, "bet");
            say!(page, "{bets} {}", chips(*amount));
        }
        Event::Rebought { who, chips: amount } => {
            let buys = page.does(who, "buy");
            say!(page, "{buys} back in, for {}", chips(*amount));
        }
        Event::CutTaken { next, .. } => {
            say!(page, "Your cut will go into the next shoe ({next:.8}).")
        }
        Event::Shuffle { cards, commitment, refill: false, .. } => {
            say!(page, "The dealer shuffles {cards} cards (shoe {commitment:.8})");
        }
        Event::Shuffle { cards, commitment, refill: true, .. } => {
            say!(
                page,
                "The shoe is dry, so the discards are shuffled in: {cards} cards (shoe {commitment:.8})"
            );
        }
        Event::Reveal(_) => {}
        Event::Round { number, game, lineup, .. } => {
            page.line("");
            match game {
                Preset::War => war::start(*number, lineup, page),
                _ => say!(page, "--- Round {number} ---"),
            }
        }
        Event::Play { play, game: Preset::War, lineup, .. } => war::play(play, lineup, page),
        Event::Play { play, game, lineup, .. } => {
            blackjack::play(play, game.has_chips(), lineup, page)
        }
        Event::Turn(turn) => match &turn.prompt.decision {
            Some(decision) => blackjack::turn(turn, decision, page),
            None => war::turn(turn, page),
        },
        Event::RoundEnd { scores, .. } => tally(scores, page),
        Event::Invitation(invitation) => invite(invitation, page),
        Event::Notice(Notice::TimedOut { who }) if page.is_me(who) => page.line("Your time is up."),
        Event::Notice(told) => page.line(notice::of_table(told).1),
    }
}

fn joined(Joined { who, venue, others, resumed, .. }: &Joined, page: &mut Page<'_>) {
    let (name, seat, room, rules) = (&who.name, who.seat, &venue.name, venue.settings.rules);
    match (page.is_me(who), resumed) {
        (true, true) => {}
        (true, false) => {
            say!(page, "You are {name}, in seat {seat} of room {room}.");
            say!(page, "The game is {rules}. RULES explains it.");
            if !others.is_empty() {
                say!(page, "Also at the table: {}", listed(others));
            }
        }
        (false, true) => say!(page, "{name} is back in seat {seat}"),
        (false, false) => say!(page, "{name} sits down in seat {seat}"),
    }
}

fn left(who: &Who, room: &Name, reason: Departure, page: &mut Page<'_>) {
    let name = &who.name;
    match (page.is_me(who), reason) {
        (true, Departure::Missed) => say!(
            page,
            "You missed three rounds, so you are now watching. To play, type JOIN {name} {room}"
        ),
        (true, Departure::Idle) => {
            page.line("Your idle seat went to a newcomer, so you are now watching.")
        }
        (true, Departure::Disconnected) => {}
        (true, _) => page.line("You leave the table"),
        (false, Departure::Missed | Departure::Idle) => {
            say!(page, "{name} is idle, and gives up seat {}", who.seat)
        }
        (false, Departure::Disconnected) => say!(page, "{name} has disconnected"),
        (false, _) => say!(page, "{name} leaves the table"),
    }
}

/// The reader's own tally, or for a watcher, everyone's.
fn tally(scores: &Scores, page: &mut Page<'_>) {
    let Some(Score { standing, game, net, .. }) =
        scores.rows.iter().find(|row| Some(row.id) == page.reader)
    else {
        let rows = scores
            .rows
            .iter()
            .map(|row| format!("{} {}-{}", row.name, row.standing.wins, row.standing.losses));
        return say!(page, "Wins and losses: {}", rows.collect::<Vec<_>>().join(", "));
    };
    let other = if *game == Preset::War { "opponent" } else { "dealer" };
    let pushes = match standing.pushes {
        0 => String::new(),
        pushes => format!(" ({})", counted(pushes, "push", "pushes")),
    };
    say!(page, "Wins: you {}, {other} {}{pushes}", standing.wins, standing.losses);
    if let Some(net) = net.filter(|_| game.has_chips()) {
        say!(page, "You have {} ({net:+} this round)", chips(standing.chips));
    }
}

fn invite(invitation: &Invitation, page: &mut Page<'_>) {
    const AGAIN: &str = "Do you want to play again? \"Yes\" or \"No\"?";
    let Some(bets) = &invitation.bets else {
        return page.prompt(if invitation.again { AGAIN } else { "Type AGAIN to be dealt in." });
    };
    let (min, max, held) =
        (*bets.start(), (*bets.end()).min(invitation.chips.whole_part()), invitation.chips);
    match invitation.last_bet.filter(|&last| invitation.again && last <= held) {
        _ if held < min => page.prompt(format_args!(
            "You cannot meet the minimum bet of {min}. Type REBUY for more chips."
        )),
        Some(last) => {
            say!(
                page,
                "\"Yes\" bets {last} again. To change it, type BET and an amount from {min} to {max}."
            );
            page.prompt(AGAIN);
        }
        None => page.prompt(format_args!(
            "You have {}. Place a bet from {min} to {max}, like this: BET {min}",
            chips(held)
        )),
    }
}
