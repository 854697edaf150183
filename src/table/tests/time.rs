//! The timers that are too long to wait for over TCP.

use std::time::{Duration, Instant};

use serde_json::Value;

use super::{Room, arrival};
use crate::engine::{MoveName, PlayerId, Seat};
use crate::protocol::{Action, Refusal};
use crate::table::{Arrival, Input, Place};

const ANN: PlayerId = PlayerId::Person(1);
const BOB: PlayerId = PlayerId::Person(2);

/// A table with players 1 and up seated, and the time so many seconds later.
fn seated(settings: &str, stack: &str, players: u64) -> (Room, impl Fn(u64) -> Instant + use<>) {
    let (mut room, start) = (Room::new(settings, true, 1, stack), Instant::now());
    (1..=players).for_each(|number| drop(room.must(Input::Sit(arrival(number)), start)));
    (room, move |seconds| start + Duration::from_secs(seconds))
}

fn outcomes(events: &[Value]) -> Vec<&str> {
    events.iter().filter_map(|event| event["outcome"].as_str()).collect()
}

#[test]
fn an_idle_player_is_warned_and_stood_and_the_next_gets_a_full_clock() {
    let (mut room, at) = seated("classic players=2", "9H TH 5C 6D 6S", 2);
    assert_eq!(room.table.deadline(), Some(at(20)));
    let warning = &room.must(Input::Tick, at(20))[0];
    assert_eq!(
        warning["message"],
        "Others are waiting. In 10 seconds you will stand automatically."
    );
    assert_eq!(room.table.deadline(), Some(at(30)));

    let [_, stood, turn] = &room.must(Input::Tick, at(30))[..] else { panic!("three events") };
    assert_eq!([&stood["move"], &turn["player"]], ["stand", "p2"]);
    assert_eq!(turn["seconds"], 30);
}

#[test]
fn only_a_legal_move_resets_the_clock() {
    let (mut room, at) = seated("classic players=2", "9H 2H 5C 3D 6S 4D", 2);
    assert!(
        room.apply(Input::Act(ANN, Action::Move(MoveName::new("split"), None)), at(5)).is_err()
    );
    room.must(Input::Act(ANN, Action::Cut("stall".parse().unwrap())), at(6));
    room.must(Input::Sit(arrival(1)), at(7));
    assert_eq!(room.table.deadline(), Some(at(20)));
    room.must(Input::Act(ANN, Action::Move(MoveName::new("hit"), None)), at(8));
    assert_eq!(room.table.deadline(), Some(at(28)));
}

#[test]
fn the_clock_runs_only_in_company() {
    let (mut room, at) = seated("classic", "9H TH 6D", 1);
    room.must(Input::Act(ANN, Action::SeatHouse), at(0));
    assert_eq!(room.table.deadline(), None);
    room.must(Input::Sit(arrival(2)), at(500));
    assert_eq!(room.table.deadline(), Some(at(520)));
    room.must(Input::Drop(BOB), at(510));
    assert_eq!(room.table.deadline(), None);
}

#[test]
fn a_lone_players_hand_is_held_for_two_minutes_and_then_stands() {
    let (mut room, at) = seated("classic", "9H TH KD 9C", 1);
    room.must(Input::Drop(ANN), at(5));
    assert_eq!(room.table.deadline(), Some(at(125)));
    assert!(room.must(Input::Tick, at(124)).is_empty());
    // 20 against 18.
    assert_eq!(outcomes(&room.must(Input::Tick, at(125))), ["win"]);
}

#[test]
fn when_both_sides_of_a_war_drop_the_first_to_go_forfeits() {
    let (mut room, at) = seated("war", "", 2);
    room.must(Input::Drop(BOB), at(1));
    room.must(Input::Drop(ANN), at(2));
    assert_eq!(outcomes(&room.must(Input::Tick, at(122))), ["win", "lose"]);
}

#[test]
fn a_full_room_gives_away_the_seat_that_has_been_idle_for_ten_minutes() {
    let (mut room, at) = seated("casino seats=2", "", 2);
    room.must(Input::Act(ANN, Action::Cut("awake".parse().unwrap())), at(300));
    assert!(matches!(room.apply(Input::Sit(arrival(3)), at(599)), Err(Refusal::RoomFull(_))));
    let events = room.must(Input::Sit(arrival(3)), at(600));
    assert_eq!([&events[0]["player"], &events[0]["reason"]], ["p2", "idle"]);
    assert_eq!(room.table.place_of(PlayerId::Person(3)).unwrap().seat.unwrap().to_string(), "2");
}

#[test]
fn a_dropped_players_seat_is_offered_last_for_two_minutes() {
    let (mut room, at) = seated("casino", "", 2);
    room.must(Input::Drop(ANN), at(0));
    let seat_of = |room: &Room, number| {
        room.table.place_of(PlayerId::Person(number)).unwrap().seat.unwrap().to_string()
    };
    room.must(Input::Sit(arrival(3)), at(119));
    assert_eq!(seat_of(&room, 3), "3");

    let mut later = room.clone();
    room.must(
        Input::Sit(Arrival {
            back_to: Some(Place {
                seat: Some(Seat::FIRST),
                sitting_out: false,
                agreed: Default::default(),
                standing: None,
            }),
            ..arrival(1)
        }),
        at(119),
    );
    later.must(Input::Sit(arrival(4)), at(120));
    assert_eq!([seat_of(&room, 1), seat_of(&later, 4)], ["1", "1"]);
}
