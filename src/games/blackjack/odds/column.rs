//! What standing, hitting and doubling are worth against one up card.

use super::counts::{Counts, POINTS};
use super::dealer::Dealer;
use super::hands::{HandId, Hands, Holding};
use crate::games::blackjack::{Move, Rules, Total};

/// The values of one hand, as [`Dealer`] counts them.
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

/// The hands that have been valued against one up card.
#[derive(Debug)]
pub struct Column {
    unsplit: Vec<Option<Worth>>,
    /// Split hands cannot make a Charlie. Without that rule they need no list of their own.
    split: Option<Vec<Option<Worth>>>,
}

impl Column {
    /// Values the hands that are wanted, which must include all that those can become.
    pub fn solve(
        rules: &Rules,
        hands: &Hands,
        dealer: &mut Dealer,
        is_wanted: impl Fn(&Counts) -> bool,
    ) -> Self {
        let mut solve = |may_charlie: bool| {
            let mut worths = vec![None; hands.count()];
            for (id, hand) in hands.iter().rev().filter(|(_, hand)| is_wanted(&hand.drawn)) {
                let unseen = dealer.shoe.less(hand.drawn);
                let worth = if may_charlie && rules.is_charlie(hand.drawn.size() as u8) {
                    let won = dealer.threat.unless_blackjack(&unseen, 1.0);
                    Worth { stand: won, hit: won, double: won }
                } else {
                    work_back(hands, hand, &worths, dealer, unseen)
                };
                worths[id.index()] = Some(worth);
            }
            worths
        };
        Self { unsplit: solve(true), split: rules.charlie.map(|_| solve(false)) }
    }

    pub fn get(&self, id: HandId, is_split: bool) -> Option<Worth> {
        match &self.split {
            Some(split) if is_split => split[id.index()],
            _ => self.unsplit[id.index()],
        }
    }
}

/// The worth of a hand, from those of the hands that one more card makes.
fn work_back(
    hands: &Hands,
    hand: &Holding,
    worths: &[Option<Worth>],
    dealer: &mut Dealer,
    unseen: Counts,
) -> Worth {
    // Count every card as a bust, and then put right those that are not.
    let bust = dealer.threat.bust(&unseen);
    let mut worth =
        Worth { stand: dealer.stand(&unseen, hand.total), hit: bust, double: 2.0 * bust };
    for points in POINTS {
        let Some(next) = hand.after(points) else { continue };
        let Some(drawn) = worths[next.index()] else { continue };
        let (chance, bust) = (unseen.chance(points), dealer.threat.bust(&unseen.without(points)));
        worth.hit += chance * (drawn.best(hands[next].total, false).1 - bust);
        worth.double += chance * 2.0 * (drawn.stand - bust);
    }
    worth
}
