//! Programs against each other, heads-up with 100 big blinds.

use super::support::{player, rules, seed};
use crate::engine::Chips;
use crate::games::holdem::duel::Duel;
use crate::games::holdem::strategy::Strategy;

/// For each hand, the big blinds that the first strategy won, and how many of them were luck.
fn duel(strategies: [Strategy; 2], hands: u64, number: u64) -> Vec<(f64, f64)> {
    let (players, news) = ([1, 2].map(|number| (player(number), Chips::BUY_IN)), &mut Vec::new());
    let mut duel = Duel::new(rules([5, 10, 0]), players, seed(number), news);
    let results = (0..hands).map(|_| {
        while let Some((side, _)) = duel.turn() {
            duel.play_for(Some(strategies[side]), news);
        }
        let winnings = duel.winnings();
        news.clear();
        duel.deal(news);
        winnings
    });
    results.collect()
}

/// The mean and its standard error, for 100 hands.
fn estimate(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.clone().count() as f64;
    let mean = values.clone().sum::<f64>() / count;
    let variance = values.map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    (100.0 * mean, 100.0 * (variance / count).sqrt())
}

#[test]
fn the_house_beats_each_simple_strategy_by_two_standard_errors() {
    use Strategy::*;
    for (other, hands) in [(Call, 300), (Raise, 300), (AllIn, 1500), (Random, 500), (Tight, 1500)] {
        let results = duel([Best, other], hands, 6);
        let (mean, error) = estimate(results.iter().map(|(won, _)| *won));
        assert!(mean > 2.0 * error, "{other}: {mean} with an error of {error}");
    }
}

#[test]
fn luck_has_a_mean_of_zero_and_explains_all_of_an_all_in_before_the_flop() {
    use Strategy::*;
    for strategies in [[Tight, AllIn], [Best, Call], [Random, Raise], [Call, Random]] {
        let (mean, error) = estimate(duel(strategies, 1000, 6).iter().map(|(_, luck)| *luck));
        assert!(mean.abs() < 3.0 * error, "{strategies:?}: {mean} with an error of {error}");
    }
    // What is left is the worth of the hole cards, which is far less than the 100 at stake.
    let left = duel([AllIn, Call], 50, 6).into_iter().map(|(won, luck)| (won - luck).abs());
    assert!(left.sum::<f64>() / 50.0 < 40.0);
}

#[test]
#[ignore = "measures the figures in docs/poker.md and docs/classroom.md"]
fn how_much_taking_out_luck_cuts_the_error() {
    use Strategy::*;
    let against_the_house = [Call, Random, Tight, Raise, AllIn, Best].map(|other| [Best, other]);
    for strategies in against_the_house.into_iter().chain([[Call, Random]]) {
        let results: Vec<_> = (0..10).flat_map(|number| duel(strategies, 2000, number)).collect();
        let (raw, raw_error) = estimate(results.iter().map(|(won, _)| *won));
        let (score, error) = estimate(results.iter().map(|(won, luck)| won - luck));
        let share = (error / raw_error).powi(2);
        println!(
            "{strategies:?}: {raw:.0} +/- {raw_error:.1}, {score:.0} +/- {error:.1}: {share:.2}"
        );
        assert!(error < raw_error);
    }
}
