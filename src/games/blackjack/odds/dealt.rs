//! One decision, valued for the cards that are really left.

use super::column::{Column, Worth};
use super::counts::{Counts, slot};
use super::dealer::{Dealer, Threat};
use super::hands::Hands;
use super::prospects::Prospects;
use super::shoe::BadShoe;
use super::split::Splitter;
use crate::engine::Advice;
use crate::games::blackjack::{Decision, Move, Rules};

/// The value of each move on offer. `unseen` includes a hole card. It takes some milliseconds.
pub fn values_for(rules: &Rules, decision: &Decision, unseen: Counts) -> Result<Advice, BadShoe> {
    let Decision { hand, up, moves, splits } = *decision;
    let (up, is_offer) = (up.points(), moves.contains(Move::Decline));
    let threat = Threat::new(rules, up);
    let mut prospects =
        Prospects { rules, decision, unseen, threat, worth: Worth::default(), split: None };
    if is_offer && !moves.contains(Move::Surrender) {
        return Ok(prospects.advice());
    }

    let may_split = moves.contains(Move::Split) || (is_offer && hand.is_pair() && rules.hands > 1);
    let shoe = unseen.with_cards(hand.cards());
    shoe.with(up).check_lasts(if may_split { rules.hands - splits } else { 1 })?;
    let hands = Hands::of_player(rules.aces);
    let Some(id) = hands.find(hand.cards()) else { return Ok(Advice::default()) };
    let (pair, dealer) = (hand.first().points(), &mut Dealer::new(rules, up, shoe));
    let kept =
        Counts::default().with_cards(if may_split { &hand.cards()[..1] } else { hand.cards() });
    let column = Column::solve(rules, &hands, dealer, |held| held.holds(&kept) && shoe.holds(held));
    prospects.worth = column.get(id, splits > 0).unwrap_or_default();
    let splitter = Splitter::new(rules, &hands, &column, dealer);
    prospects.split = may_split.then(|| splitter.values([pair], splits)[slot(pair)]);
    Ok(prospects.advice())
}
