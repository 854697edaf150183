//! The timers that are too long to wait for over TCP.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{Room, arrival, typed};
use crate::engine::{Chips, PlayerId, Seat};
use crate::protocol::{Action, Refusal};
use crate::table::{Input, Verdict};

const ANN: PlayerId = PlayerId::Person(1);
const BOB: PlayerId = PlayerId::Person(2);

/// A table with players 1 and up seated, and the time so many seconds later.
fn seated(settings: &str, stack: &str, players: u64) -> (Room, impl Fn(u64) -> Instant + use<>) {
    let (mut room, start) = (Room::new(settings, 1, stack), Instant::now());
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
    assert!(room.apply(Input::Act(ANN, typed("split", "casino")), at(5)).is_err());
    room.must(Input::Act(ANN, Action::Cut("stall".parse().unwrap())), at(6));
    room.must(Input::Sit(arrival(1)), at(7));
    assert_eq!(room.table.deadline(), Some(at(20)));
    room.must(Input::Act(ANN, typed("hit", "casino")), at(8));
    assert_eq!(room.table.deadline(), Some(at(28)));
}

#[test]
fn the_clock_runs_only_in_company() {
    let (mut room, at) = seated("classic", "9H TH 6D", 1);
    room.must(Input::Act(ANN, Action::SeatHouse), at(0));
    assert_eq!(room.table.deadline(), None);
    room.must(Input::Sit(arrival(2)), at(500));
    assert_eq!(room.table.deadline(), Some(at(520)));
    room.must(Input::Leave(BOB), at(510));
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
fn a_dropped_players_seat_and_bet_are_kept_for_two_minutes() {
    let (mut room, at) = seated("casino seats=2 players=2", "", 2);
    room.must(Input::Act(ANN, typed("bet 70", "casino")), at(0));
    room.must(Input::Drop(ANN), at(0));
    assert!(matches!(room.apply(Input::Sit(arrival(3)), at(119)), Err(Refusal::RoomFull(_))));

    let mut later = room.clone();
    room.must(Input::Sit(arrival(1)), at(119));
    let events = room.must(Input::Act(BOB, Action::AGAIN), at(119));
    assert!(events.iter().any(|event| event["players"] == json!(["p1", "p2"])));
    assert_eq!(room.table.game().stake(Seat::FIRST), Chips::whole(70));

    assert!(later.must(Input::Tick, at(120)).is_empty());
    assert_eq!(later.must(Input::Sit(arrival(3)), at(120))[0]["seat"], 1);
}

#[test]
fn a_dropped_players_turn_is_kept_until_its_clock_runs_out_and_then_no_other() {
    // The first has a pair of eights to split, and each gets a ten.
    for (turn, ends) in [(30, 30), (300, 300), (0, 125)] {
        let (mut room, at) =
            seated(&format!("casino players=2 turn={turn}"), "9C 8H TH 8S TD 9D TC TS", 2);
        for player in [ANN, BOB] {
            room.must(Input::Act(player, Action::AGAIN), at(0));
        }
        room.must(Input::Act(ANN, typed("split", "casino")), at(0));
        room.must(Input::Drop(ANN), at(5));
        let stands =
            |events: Vec<Value>| events.iter().filter(|event| event["move"] == "stand").count();
        assert_eq!(stands(room.must(Input::Tick, at(ends - 1))), 0, "turn={turn}");
        assert_eq!(stands(room.must(Input::Tick, at(ends))), 2, "turn={turn}");
    }
}

#[test]
fn a_rematch_waits_two_minutes_for_the_other_side_unless_told_to_deal() {
    let (mut room, at) = seated("war battles=1", "", 2);
    for player in [ANN, BOB] {
        room.must(Input::Act(player, typed("flip", "casino")), at(0));
    }
    room.must(Input::Settle(Verdict::Counted(room.table.final_scores(&room.bank), None)), at(0));
    room.must(Input::Act(ANN, Action::AGAIN), at(0));
    assert_eq!(room.table.deadline(), Some(at(120)));
    room.must(Input::Act(ANN, Action::Deal), at(20));
    assert_eq!(room.table.deadline(), Some(at(30)));
}
