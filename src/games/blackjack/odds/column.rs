//! What standing, hitting and doubling are worth against one up card.

use std::ops::Index;

use super::counts::Counts;
use super::dealer::Dealer;
use super::hands::{HandId, Hands};
use crate::games::blackjack::{Move, Total};

/// The value of a bust hand.
pub const BUST: f64 = -1.0;

/// The values of one hand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worth {
    pub stand: f64,
    pub hit: f64,
    pub double: f64,
}

impl Worth {
    /// The best way to play on without splitting or surrendering, and its value.
    pub fn best(&self, total: Total, may_double: bool) -> (Move, f64) {
        if total.points == 21 {
            (Move::Stand, self.stand)
        } else if may_double && self.double > self.hit.max(self.stand) {
            (Move::Double, self.double)
        } else if self.hit >= self.stand {
            (Move::Hit, self.hit)
        } else {
            (Move::Stand, self.stand)
        }
    }
}

/// The [`Worth`] of every hand against one up card.
#[derive(Debug)]
pub struct Column(Vec<Worth>);

impl Column {
    /// Works back from the longest hands. `shoe` lacks only the up card.
    pub fn solve(hands: &Hands, dealer: &mut Dealer, shoe: Counts) -> Self {
        let mut column = Self(vec![Worth::default(); hands.count()]);
        for (id, hand) in hands.iter().rev() {
            let unseen = shoe.less(hand.drawn);
            let mut worth = Worth { stand: dealer.stand(unseen, hand.total), ..Worth::default() };
            for (points, chance) in dealer.peek.draws(unseen) {
                let (played_on, stood) = hand.after(points).map_or((BUST, BUST), |next| {
                    (column[next].best(hands[next].total, false).1, column[next].stand)
                });
                worth.hit += chance * played_on;
                worth.double += chance * 2.0 * stood;
            }
            column.0[id.index()] = worth;
        }
        column
    }
}

impl Index<HandId> for Column {
    type Output = Worth;

    fn index(&self, id: HandId) -> &Worth {
        &self.0[id.index()]
    }
}
