//! Helpers shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

use crate::cards::Card;
use crate::engine::simulation::{Batch, Simulation};
use crate::games::Preset;

/// Cards from their codes, as in `"AH 7C"`.
pub fn cards(codes: &str) -> Vec<Card> {
    codes.split_whitespace().map(|code| code.parse().unwrap()).collect()
}

pub fn preset(name: &str) -> Preset {
    name.parse().unwrap()
}

/// Property tests try the same cases on every run, unless `PROPTEST_RNG_SEED` picks others.
pub fn seeded() -> Config {
    let config = Config { failure_persistence: None, ..Config::default() };
    match config.rng_seed {
        RngSeed::Random => Config { rng_seed: RngSeed::Fixed(21), ..config },
        RngSeed::Fixed(_) => config,
    }
}

pub fn simulate<S: Simulation>(simulation: &S, rounds: u64) -> S::Tally {
    let tallies = Batch::all(1, rounds, S::BATCH).map(|batch| simulation.play(batch));
    tallies.fold(S::Tally::default(), |sum, tally| sum + tally)
}
