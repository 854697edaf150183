//! Tests of the table alone, which can jump time. tests/transcripts has the rules, over TCP.

mod books;
mod invariants;
mod simulation;
mod time;

use std::sync::Arc;
use std::time::Instant;

use super::{Arrival, Input, PlayerId, Purse, RoomConfig, Table};
use crate::cards::Seeds;
use crate::game::Name;
use crate::testing::cards;

fn table(settings: &str, seed: u64, stack: &str) -> Table {
    let venue = RoomConfig {
        name: Name::trusted("test"),
        settings: settings.parse().unwrap(),
        rated: true,
    };
    Table::new(Arc::new(venue), Seeds::repeatable(seed, "test"), cards(stack))
}

fn arrival(number: u64) -> Arrival {
    let (id, name) = (PlayerId::Person(number), Name::trusted(&format!("p{number}")));
    Arrival { id, name, purse: Purse::NEW, back_to: None }
}

/// Applies an input that must be accepted.
fn must(table: &mut Table, input: Input, now: Instant) -> Vec<super::Addressed> {
    table
        .apply(input.clone(), now)
        .unwrap_or_else(|refusal| panic!("{input:?} was refused: {refusal}"))
}
