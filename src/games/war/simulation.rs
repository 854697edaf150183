use derive_more::Add;

use super::{Round, Rules};
use crate::cards::Shoe;
use crate::engine::simulation::{Batch, Silent, Simulation, Tally};
use crate::engine::{Chips, Entrant, Seat};

/// How long games of War are.
#[derive(Clone, Copy, Debug, Default, Add)]
pub struct Lengths {
    pub battles: Tally,
    pub wars: Tally,
}

/// A round of War is a whole game.
impl Simulation for Rules {
    type Tally = Lengths;

    const BATCH: u64 = 500;

    fn play(&self, batch: Batch) -> Lengths {
        let entrant = Entrant { seat: Seat::FIRST, bet: Chips::ZERO };
        let (mut dealer, mut lengths) = (Silent(Shoe::new(1, batch.words())), Lengths::default());
        for _ in 0..batch.rounds {
            dealer.0.gather();
            let mut game = Round::deal(*self, &[entrant], &mut dealer);
            while !game.is_over() {
                game.flip(entrant.seat, &mut dealer);
            }
            lengths.battles.record(game.battles as i64);
            lengths.wars.record(game.wars as i64);
        }
        lengths
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::simulate;

    /// A separate simulation of 500,000 games, with no code in common, gave these means.
    #[test]
    fn a_game_has_235_battles_and_15_wars() {
        let lengths = simulate(&Rules::DEFAULT, 5_000);
        for (tally, expected) in [(lengths.battles, 235.6), (lengths.wars, 14.8)] {
            let (mean, error) = (tally.mean(), tally.standard_error().unwrap());
            assert!((mean - expected).abs() <= 3.5 * error, "{mean}, expected {expected}");
        }
    }
}
