//! What must hold of a table after every input.

use std::time::Instant;

use super::books::Books;
use super::must;
use crate::cards::Card;
use crate::game::Move;
use crate::table::player::Presence;
use crate::table::{Action, Input, Table};

pub fn check(table: &Table, books: &Books, now: Instant) {
    books.check(table);
    cards_are_conserved(table);
    seats_are_distinct(table);
    offered_moves_are_the_accepted_ones(table, books, now);
    nobody_is_kept_waiting_for_ever(table);
    the_round_can_end(table.clone(), now);
}

fn cards_are_conserved(table: &Table) {
    let Some(mut cards) = table.shoes.current().and_then(|shoe| shoe.off_table()) else { return };
    cards.extend(table.deal.iter().flat_map(|deal| deal.round.cards()));
    let mut counts = [[0; 13]; 4];
    cards
        .iter()
        .for_each(|card: &Card| counts[card.suit() as usize][card.rank() as usize - 1] += 1);
    assert_eq!(counts, [[table.venue.settings.rules.decks(); 13]; 4], "copies of each card");
}

fn seats_are_distinct(table: &Table) {
    let holders = table.players.iter().filter(|player| player.presence != Presence::Left);
    assert!(
        holders.map(|player| player.who.seat).is_sorted_by(|a, b| a < b),
        "two players hold one seat"
    );
    assert!(table.players.iter().all(|player| player.is_here() || player.is_dealt_in()), "a ghost");
}

fn offered_moves_are_the_accepted_ones(table: &Table, books: &Books, now: Instant) {
    let mut trial = table.clone();
    for player in table.players.iter().filter(|player| player.is_here() && !player.is_on_auto()) {
        let id = player.who.id;
        let offered = books
            .offered
            .get(&id)
            .copied()
            .filter(|_| table.finished().is_none())
            .unwrap_or_default();
        let offered = offered.with(Move::Hit, offered.contains(Move::Flip));
        for &action in Move::ALL {
            let accepted = trial.apply(Input::Act(id, Action::Move(action, None)), now).is_ok();
            assert_eq!(
                accepted,
                offered.contains(action),
                "{action} by {id:?}, who was offered {offered:?}"
            );
            if accepted {
                trial = table.clone();
            }
        }
    }
    assert!(trial == *table, "a refused move changed the table");
}

/// Whenever one person waits on another, or a hand on nobody, something is due to end the wait.
fn nobody_is_kept_waiting_for_ever(table: &Table) {
    let moves_by_itself =
        table.finished().is_some() || table.wants_step() || table.house_decision().is_some();
    let is_owed_a_deadline = match (table.is_in_round(), table.people().count()) {
        (true, 0) => true,
        (true, 1) => false,
        (true, _) => table.venue.settings.turn.is_some(),
        (false, _) => {
            table.people().any(|player| player.ready.is_some()) && table.players_lacking() == 0
        }
    };
    assert!(
        moves_by_itself || !is_owed_a_deadline || table.deadline().is_some(),
        "a wait with no end"
    );
}

fn the_round_can_end(mut table: Table, mut now: Instant) {
    for _ in 0..100_000 {
        if !table.is_in_round() || table.finished().is_some() {
            return;
        }
        let asked = table
            .players
            .iter()
            .filter(|p| p.is_here())
            .find_map(|p| Some((p.who.id, table.prompt_for(p)?)));
        let input = match asked {
            Some((id, prompt)) => Input::Act(id, Action::Move(prompt.fallback(), None)),
            None => {
                now = table.deadline().expect("a round that waits on nobody has a deadline");
                Input::Tick
            }
        };
        must(&mut table, input, now);
    }
    panic!("the round does not end");
}
