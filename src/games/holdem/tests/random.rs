//! What holds of every hand.

use super::support::{Play, deck, random, random_action, random_opening, whole};
use crate::engine::{Chips, Net, PlayerId};
use crate::games::holdem::events::Event;

#[test]
fn chips_are_conserved_and_nobody_wins_more_from_anyone_than_they_risked() {
    let mut rng = random(2);
    for number in 0..5000 {
        let opening = random_opening(&mut rng);
        let stacks: Vec<_> = opening.order.iter().map(|who| whole(opening.stack(who))).collect();
        let play = Play::deal(opening, deck(number)).finish(|turn| {
            assert!(turn.moves().len() > 1 && turn.min <= turn.max, "{turn:?}");
            random_action(turn, &mut rng)
        });
        let after = play.final_stacks();
        assert_eq!(after.iter().sum::<u32>(), stacks.iter().sum::<u32>(), "hand {number}");
        for (before, after) in stacks.iter().zip(after) {
            assert!(after <= stacks.iter().map(|other| other.min(before)).sum());
        }
        let mut nets = Net::ZERO;
        for event in play.events_for(PlayerId::Unknown) {
            match event {
                Event::Result { settled, .. } => nets += settled.net.unwrap(),
                Event::Pot { amount, winners, .. } => {
                    assert_eq!(winners.iter().map(|(_, share)| *share).sum::<Chips>(), *amount);
                }
                _ => {}
            }
        }
        assert_eq!(nets, Net::ZERO);
    }
}
