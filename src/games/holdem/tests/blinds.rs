//! How the button and the blinds go round.

use std::time::Duration;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::support::{json, player, random, seat};
use crate::engine::{Chips, Who};
use crate::games::holdem::events::{Opening, PostKind};
use crate::games::holdem::rotation::Rotation;
use crate::games::holdem::rules::Rules;

/// The rotation is stored and loaded again, as after a crash.
fn open(rotation: &mut Rotation, players: impl IntoIterator<Item = Who>) -> Opening {
    *rotation = serde_json::from_value(json(&*rotation)).unwrap();
    let players: Vec<_> = players.into_iter().map(|who| (who, Chips::BUY_IN)).collect();
    rotation.open(&Rules::DEFAULT, &players, Duration::ZERO)
}

/// For hands dealt to these seats: the button, the small blind, the big, and any who owe one.
fn places(hands: &str) -> String {
    let mut rotation = Rotation::default();
    let places = hands.split(' ').map(|seats| {
        let hand = open(&mut rotation, seats.bytes().map(|digit| player(digit - b'0')));
        let small = hand.small_blind.map_or("-".to_owned(), |seat| seat.to_string());
        let owing: String = hand.owing.iter().map(|seat| format!("+{seat}")).collect();
        format!("{}{small}{}{owing}", hand.button, hand.big_blind)
    });
    places.collect::<Vec<_>>().join(" ")
}

#[test]
fn the_button_starts_at_the_last_seat_and_follows_the_blinds() {
    assert_eq!(places("1357 1357 1357"), "713 135 357");
    assert_eq!(places("24 24 24"), "442 224 442");
}

#[test]
fn when_the_big_blind_goes_out_the_small_blind_and_then_the_button_are_dead() {
    assert_eq!(places("1234 134 134 134"), "412 1-3 234 341");
}

#[test]
fn when_three_become_two_nobody_posts_the_big_blind_twice_running() {
    assert_eq!(places("123 13"), "312 113");
    assert_eq!(places("123 23"), "312 223");
    assert_eq!(places("123 12"), "312 221");
}

#[test]
fn when_two_become_three_the_button_is_not_a_blind() {
    assert_eq!(places("13 13 123"), "331 113 231");
    assert_eq!(places("12 12 123"), "221 112 123");
}

#[test]
fn a_missed_big_blind_is_posted_once_on_coming_back() {
    assert_eq!(places("1234 124 1234 1234"), "412 124 241+3 412");
}

#[test]
fn nobody_is_dealt_more_than_a_lap_for_one_big_blind_however_they_come_and_go() {
    let (mut rng, mut rotation) = (random(1), Rotation::default());
    let (mut chairs, mut free_hands) = ([1, 2, 3, 4, 5, 6], [0; 7]);
    for _ in 0..3000 {
        if rng.random_ratio(1, 5) {
            chairs.shuffle(&mut rng);
        }
        let present = (1..).zip(chairs).filter(|&(chair, _)| chair < 3 || rng.random_ratio(2, 3));
        let present: Vec<_> = present.collect();
        let seated = present.iter().map(|&(chair, n)| Who { seat: seat(chair), ..player(n) });
        let hand = open(&mut rotation, seated);
        assert_ne!(hand.button, hand.big_blind);
        for (chair, number) in present {
            let posts = matches!(hand.blind(seat(chair)), Some((PostKind::Big, _)));
            let free = &mut free_hands[usize::from(number)];
            *free = if posts { 0 } else { *free + 1 };
            assert!(*free <= 6);
        }
    }
}
