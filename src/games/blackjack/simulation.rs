use super::Round;
use super::odds::Analysis;
use crate::cards::Shoe;
use crate::engine::simulation::{Batch, Silent, Simulation, Tally};
use crate::engine::{Chips, Entrant, Seat};

/// With this bet, a round's net in tenths of a chip is its return in percent.
const BET: Chips = Chips::whole(10);

/// The player makes the best move every time, and can always afford it. The tally is of each
/// round's return, in percent of the initial bet.
impl Simulation for Analysis {
    type Tally = Tally;

    const BATCH: u64 = 10_000;

    fn play(&self, batch: Batch) -> Tally {
        let (rules, seat, spare) = (self.rules(), Seat::FIRST, Chips::BUY_IN);
        let mut dealer = Silent(Shoe::new(rules.decks, batch.words()));
        let mut round = Round::new(*rules);
        let mut returns = Tally::default();
        for _ in 0..batch.rounds {
            if dealer.0.is_spent(rules.least_cards()) {
                dealer.0.gather();
            }
            round.deal(&[Entrant { seat, bet: BET }], &mut dealer);
            while let Some(action) = round.decision(spare).and_then(|turn| self.best(&turn)) {
                round.play(action, spare, &mut dealer).expect("the move is on offer");
            }
            returns.record(round.result(seat).net.tenths());
            dealer.0.discard_table();
        }
        returns
    }
}
