//! Programs against each other, heads-up with 100 big blinds.

use std::time::Duration;

use super::support::{Play, deck, player, random, rules};
use crate::engine::{Chips, PlayerId};
use crate::games::holdem::luck::luck;
use crate::games::holdem::rotation::Rotation;
use crate::games::holdem::strategy::{Habits, Sight, Strategy};

/// For each hand, the big blinds that the first strategy won, and how many of them were luck.
fn duel(strategies: [Strategy; 2], hands: u64) -> Vec<(f64, f64)> {
    let (mut rotation, mut habits, mut rng) = (Rotation::default(), Habits::default(), random(6));
    let players = [1, 2].map(|number| (player(number), Chips::BUY_IN));
    let results = (0..hands).map(|number| {
        let opening = rotation.open(&rules([5, 10, 0]), &players, Duration::ZERO);
        let first = opening.place(players[0].0.seat).unwrap();
        let mut play = Play::deal(opening, deck(number));
        loop {
            play.events_for(PlayerId::Unknown).into_iter().for_each(|event| habits.hear(event));
            play.news.clear();
            let Some(turn) = play.hand.position() else { break };
            let seat = play.hand.actor().unwrap().seat;
            let sight = Sight {
                seat,
                cards: play.hand.cards_of(seat).unwrap(),
                turn: &turn,
                habits: &habits,
            };
            let action = strategies[usize::from(seat != players[0].0.seat)].choose(sight, &mut rng);
            play.hand.play(action.into(), false, &mut play.news).unwrap();
        }
        let luck = luck(&play.hand, &mut rng) * [1.0, -1.0][first];
        (play.hand.result(first).2.tenths() as f64 / 100.0, luck / 10.0)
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
    for (other, hands) in [(Call, 300), (Raise, 300), (AllIn, 600), (Random, 500), (Tight, 1500)] {
        let results = duel([Best, other], hands);
        let (mean, error) = estimate(results.iter().map(|(won, _)| *won));
        assert!(mean > 2.0 * error, "{other}: {mean} with an error of {error}");
    }
}

#[test]
fn luck_has_a_mean_of_zero_and_explains_all_of_an_all_in_before_the_flop() {
    use Strategy::*;
    for strategies in [[Tight, AllIn], [Random, Call]] {
        let (mean, error) = estimate(duel(strategies, 400).iter().map(|(_, luck)| *luck));
        assert!(mean.abs() < 3.0 * error, "{strategies:?}: {mean} with an error of {error}");
    }
    // What is left is the worth of the hole cards, which is far less than the 100 at stake.
    let left = duel([AllIn, Call], 50).into_iter().map(|(won, luck)| (won - luck).abs());
    assert!(left.sum::<f64>() / 50.0 < 40.0);
}
