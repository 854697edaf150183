use super::batch::FastWords;
use super::{Batch, Simulation, Tally};
use crate::cards::{Card, Shoe, shuffle};
use crate::game::blackjack::Round;
use crate::game::{Chips, Croupier, Entrant, Play, Seat};
use crate::odds::Analysis;

/// With this bet, a round's net in tenths of a chip is its return in percent.
const BET: Chips = Chips::whole(10);

/// The player makes the best move every time, and can always afford it. The tally is of each
/// round's return, in percent of the initial bet.
impl Simulation for Analysis {
    type Tally = Tally;

    const BATCH: u64 = 100_000;

    fn play(&self, batch: Batch) -> Tally {
        let (rules, seat, spare) = (self.rules(), Seat::FIRST, Chips::BUY_IN);
        let mut croupier = Silent(Shoe::new(rules.decks, batch.words()));
        let mut round = Round::new(*rules);
        let mut returns = Tally::default();
        for _ in 0..batch.rounds {
            if croupier.0.is_spent(rules.least_cards()) {
                croupier.0.gather();
            }
            round.deal(&[Entrant { seat, bet: BET }], &mut croupier);
            while let Some(hand) = round.to_act() {
                // A refused move changes nothing, and trying costs less than listing what is legal.
                let mut ranking = self.ranking(&hand.cards, round.up()).iter();
                ranking
                    .find(|&&action| round.play(seat, action, spare, &mut croupier).is_ok())
                    .expect("some move is legal");
            }
            returns.record(round.result(seat).net.tenths());
            croupier.0.discard_table();
        }
        returns
    }
}

/// Deals as a table does, and tells nobody.
struct Silent(Shoe<FastWords>);

impl Croupier for Silent {
    #[inline(always)]
    fn draw(&mut self, face_down: bool) -> Card {
        if self.0.is_dry(face_down) {
            self.0.refill();
        }
        self.0.deal()
    }

    fn shuffle(&mut self, cards: &mut [Card]) {
        shuffle(cards, self.0.words());
    }

    #[inline]
    fn announce(&mut self, _: impl FnOnce() -> Play) {}
}
