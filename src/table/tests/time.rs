//! The timers that are too long to wait for over TCP.

use std::time::{Duration, Instant};

use super::{arrival, must, table};
use crate::game::{Move, Outcome, Play, Seat};
use crate::table::{
    Action, Addressed, Arrival, Departure, Event, Input, Notice, PlayerId, Refusal, Table,
};

const ANN: PlayerId = PlayerId::Person(1);
const BOB: PlayerId = PlayerId::Person(2);

/// A table with players 1 and up seated, and the time so many seconds later.
fn seated(settings: &str, stack: &str, players: u64) -> (Table, impl Fn(u64) -> Instant + use<>) {
    let (mut table, start) = (table(settings, 1, stack), Instant::now());
    (1..=players).for_each(|number| drop(must(&mut table, Input::Sit(arrival(number)), start)));
    (table, move |seconds| start + Duration::from_secs(seconds))
}

fn outcomes(events: &[Addressed]) -> Vec<Outcome> {
    let outcome = |addressed: &Addressed| match &addressed.event {
        Event::Play { play: Play::Settled { settlement, .. }, .. } => Some(settlement.outcome),
        _ => None,
    };
    events.iter().filter_map(outcome).collect()
}

#[test]
fn an_idle_player_is_warned_and_stood_and_the_next_gets_a_full_clock() {
    let (mut table, at) = seated("classic players=2", "9H TH 5C 6D 6S", 2);
    assert_eq!(table.deadline(), Some(at(20)));
    let warning = Notice::Clock { left: Duration::from_secs(10), fallback: Move::Stand };
    assert_eq!(
        must(&mut table, Input::Tick, at(20)),
        [Addressed { to: Some(ANN), event: Event::Notice(warning) }]
    );
    assert_eq!(table.deadline(), Some(at(30)));

    must(&mut table, Input::Tick, at(30));
    assert_eq!(table.choices()[0].action, Move::Stand);
    assert_eq!(table.open_turn(BOB, at(30)).unwrap().time, Some(Duration::from_secs(30)));
}

#[test]
fn only_a_legal_move_resets_the_clock() {
    let (mut table, at) = seated("classic players=2", "9H 2H 5C 3D 6S 4D", 2);
    assert!(table.apply(Input::Act(ANN, Action::Move(Move::Split, None)), at(5)).is_err());
    must(&mut table, Input::Act(ANN, Action::Cut("stall".parse().unwrap())), at(6));
    must(&mut table, Input::Sit(arrival(1)), at(7));
    assert_eq!(table.deadline(), Some(at(20)));
    must(&mut table, Input::Act(ANN, Action::Move(Move::Hit, None)), at(8));
    assert_eq!(table.deadline(), Some(at(28)));
}

#[test]
fn the_clock_runs_only_in_company() {
    let (mut table, at) = seated("classic", "9H TH 6D", 1);
    must(&mut table, Input::Act(ANN, Action::SeatHouse), at(0));
    assert_eq!(table.deadline(), None);
    must(&mut table, Input::Sit(arrival(2)), at(500));
    assert_eq!(table.open_turn(ANN, at(500)).unwrap().time, Some(Duration::from_secs(30)));
    must(&mut table, Input::Drop(BOB), at(510));
    assert_eq!(table.deadline(), None);
}

#[test]
fn a_lone_players_hand_is_held_for_two_minutes_and_then_stands() {
    let (mut table, at) = seated("classic", "9H TH KD 9C", 1);
    must(&mut table, Input::Drop(ANN), at(5));
    assert_eq!(table.deadline(), Some(at(125)));
    assert_eq!(must(&mut table, Input::Tick, at(124)), []);
    // 20 against 18.
    assert_eq!(outcomes(&must(&mut table, Input::Tick, at(125))), [Outcome::Win]);
}

#[test]
fn when_both_sides_of_a_war_drop_the_first_to_go_forfeits() {
    let (mut table, at) = seated("war", "", 2);
    must(&mut table, Input::Drop(BOB), at(1));
    must(&mut table, Input::Drop(ANN), at(2));
    assert_eq!(outcomes(&must(&mut table, Input::Tick, at(122))), [Outcome::Win, Outcome::Lose]);
}

#[test]
fn a_full_room_gives_away_the_seat_that_has_been_idle_for_ten_minutes() {
    let (mut table, at) = seated("casino seats=2", "", 2);
    must(&mut table, Input::Act(ANN, Action::Cut("awake".parse().unwrap())), at(300));
    assert!(matches!(table.apply(Input::Sit(arrival(3)), at(599)), Err(Refusal::RoomFull(_))));
    let events = must(&mut table, Input::Sit(arrival(3)), at(600));
    assert!(
        matches!(&events[0].event, Event::Left { who, reason: Departure::Idle, .. } if who.id == BOB)
    );
    assert_eq!(table.place_of(PlayerId::Person(3)).unwrap().0.to_string(), "2");
}

#[test]
fn a_dropped_players_seat_is_offered_last_for_two_minutes() {
    let (mut table, at) = seated("casino", "", 2);
    must(&mut table, Input::Drop(ANN), at(0));
    let seat_of =
        |table: &Table, number| table.place_of(PlayerId::Person(number)).unwrap().0.to_string();
    must(&mut table, Input::Sit(arrival(3)), at(119));
    assert_eq!(seat_of(&table, 3), "3");

    let mut later = table.clone();
    must(&mut table, Input::Sit(Arrival { back_to: Some(Seat::FIRST), ..arrival(1) }), at(119));
    must(&mut later, Input::Sit(arrival(4)), at(120));
    assert_eq!([seat_of(&table, 1), seat_of(&later, 4)], ["1", "1"]);
}
