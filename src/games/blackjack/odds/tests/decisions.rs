//! Decisions that no chart lists.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::{analyse, assert_near, best, decision, rules};
use crate::cards::Card;
use crate::games::blackjack::odds::{Analysis, Counts};
use crate::games::blackjack::{Decision, Hand, Move, Moves, Rules};
use crate::testing::seeded;

#[test]
fn insurance_is_half_a_bet_on_the_unseen_tens() {
    let analysis = analyse("casino decks=1");
    for (hand, tens) in [("2 3", 16.0), ("A K", 15.0), ("T Q", 14.0)] {
        let offer = decision(&Rules::CASINO, hand, "A", &[Move::Insure, Move::Decline]);
        let values = analysis.values(&offer);
        let expected = (tens * 1.0 - (49.0 - tens) * 0.5) / 49.0;
        assert_near(values.get(Move::Insure).unwrap(), expected, 1e-15, hand);
        assert_eq!(values.get(Move::Decline), Some(0.0));
        assert_eq!(best(&analysis, &offer), Move::Decline);
    }
}

#[test]
fn the_best_move_is_the_best_of_those_on_offer() {
    use Move::{Double, Hit, Split, Stand, Surrender};
    let analysis = analyse("casino resplit-aces=yes");
    let best =
        |hand, up, moves: &[Move]| best(&analysis, &decision(&Rules::CASINO, hand, up, moves));
    assert_eq!(best("A 7", "5", &[Hit, Stand, Double]), Double);
    assert_eq!(best("A 7", "5", &[Hit, Stand]), Stand);
    assert_eq!(best("8 8", "K", &[Hit, Stand, Double, Split, Surrender]), Split);
    assert_eq!(best("8 8", "K", &[Hit, Stand, Surrender]), Surrender);
    assert_eq!(best("A A", "9", &[Stand, Split]), Split);
    assert_eq!(best("A A", "9", &[Stand]), Stand);
    assert_eq!(best("T 9", "A", &[Move::Decline]), Move::Decline);
}

#[test]
fn five_aces_from_one_deck_are_valued_like_a_soft_15() {
    let analysis = analyse("classic");
    let hit = |hand| {
        let values = analysis.values(&decision(&Rules::CLASSIC, hand, "8", &[Move::Hit]));
        values.get(Move::Hit).unwrap()
    };
    assert_near(hit("A A A A A"), hit("A A A 2"), 0.05, "five aces");
}

#[test]
fn two_aces_of_eleven_are_a_lost_bet() {
    let opening = analyse("simple").openings().next().unwrap();
    assert_eq!(opening.hand.total().points, 22);
    assert_eq!(opening.values.iter().collect::<Vec<_>>(), [(Move::Stand.name(), -1.0)]);
}

#[test]
fn any_hand_has_a_finite_value_for_just_the_moves_on_offer() {
    // Mostly low cards, so that hands grow long and outrun a single deck.
    let card = || prop_oneof![0..2usize, 0..13usize].prop_map(|rank| Card::in_order(13)[rank]);
    for text in ["casino decks=1 ties=dealer", "classic aces=1", "simple"] {
        let rules = rules(text);
        let analysis = Analysis::new(&rules);
        let deals = (prop::collection::vec(card(), 21), card(), any::<bool>());
        let check = |(cards, up, rich): (Vec<Card>, Card, bool)| {
            let mut hand = Hand::of(&cards[..2], rules.aces);
            while hand.total().points < 21 {
                let may_stake = rich && rules.is_casino() && hand.cards().len() == 2;
                let moves = Moves::from_iter([Move::Hit, Move::Stand])
                    .with(Move::Double, may_stake)
                    .with(Move::Split, may_stake && hand.is_pair());
                let decision = Decision { hand, up, moves, splits: 0 };
                let values = analysis.values(&decision);
                prop_assert_eq!(
                    values.iter().filter_map(|(action, _)| Move::named(action)).collect::<Moves>(),
                    moves
                );
                prop_assert!(values.iter().all(|(_, value)| value.abs() <= 2.0 + 1e-12));
                prop_assert_eq!(best(&analysis, &decision).name(), values.best().unwrap().0);
                hand.push(cards[hand.cards().len()], rules.aces);
            }
            Ok(())
        };
        TestRunner::new(seeded()).run(&deals, check).unwrap();
    }
}

#[test]
fn a_split_hand_does_not_draw_for_a_charlie() {
    let analysis = analyse("casino charlie=5 hands=2");
    let unsplit = decision(&Rules::CASINO, "2 3 4 6", "5", &[Move::Hit, Move::Stand]);
    assert_eq!(best(&analysis, &unsplit), Move::Hit);
    assert_eq!(best(&analysis, &Decision { splits: 1, ..unsplit }), Move::Stand);
}

#[test]
fn a_shoe_of_tens_alone_pushes_every_round() {
    let shoe: Counts = "0 0 0 0 0 0 0 0 0 30".parse().unwrap();
    let analysis = Analysis::of_shoe(&Rules::CASINO, shoe).unwrap();
    assert_eq!(analysis.openings().count(), 1);
    assert_near(analysis.return_percent(), 0.0, 1e-12, "20 against 20");
}

#[test]
fn a_hand_that_is_sure_to_meet_a_blackjack_has_no_values() {
    let shoe: Counts = "1 0 0 0 0 0 0 0 0 19".parse().unwrap();
    let analysis = Analysis::of_shoe(&Rules::CASINO, shoe).unwrap();
    assert_eq!(analysis.openings().last().unwrap().values.best(), None);
    // The ace is one of the player's two cards, or of the dealer's, or else 20 pushes.
    assert!(analysis.return_percent() >= 100.0 * (0.1 * 1.5 - 0.1) - 1e-9);
}
