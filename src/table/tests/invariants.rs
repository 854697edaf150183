//! What must hold of a table after every input.

use std::time::Instant;

use super::books::Books;
use super::{Room, plain_move};
use crate::engine::{CommandKind, MoveName, PlayerId, Prompt};
use crate::games::{COMMANDS, Position};
use crate::table::{Input, Table, Task};

pub fn check(room: &Room, books: &Books, now: Instant) {
    room.table.game.check_cards(room.table.deal.is_some());
    seats_are_distinct(&room.table);
    offered_moves_are_the_accepted_ones(room, books, now);
    nobody_is_kept_waiting_for_ever(room);
    the_round_can_end(room.clone(), now);
}

pub fn all_moves() -> Vec<MoveName> {
    let specs = COMMANDS.iter().copied().flatten();
    specs.filter(|spec| matches!(spec.kind, CommandKind::Move)).map(|spec| spec.name).collect()
}

pub fn seats_are_distinct(Table { players, .. }: &Table) {
    let seats = players.iter().filter(|player| player.has_seat()).map(|player| player.who.seat);
    assert!(seats.is_sorted_by(|a, b| a < b), "two players hold one seat");
    assert!(players.iter().all(|player| player.has_seat() || player.is_dealt_in()), "a ghost");
}

/// A hand that wins in another room can make more moves affordable than the turn offered.
fn offered_moves_are_the_accepted_ones(room: &Room, books: &Books, now: Instant) {
    let (mut trial, table) = (room.clone(), &room.table);
    for player in table.players.iter().filter(|p| p.is_here() && !table.plays_itself(p)) {
        let (id, name) = (player.who.id, player.who.name.as_str());
        let mut legal =
            table.prompt_for(player, &room.bank).map_or(Vec::new(), |prompt| prompt.moves);
        let offered = books.offered.get(name).filter(|_| room.task != Some(Task::Settle));
        let offered: Vec<MoveName> =
            offered.map_or(Vec::new(), |moves| serde_json::from_str(&moves.to_string()).unwrap());
        let is_honest =
            offered.is_empty() == legal.is_empty() && offered.iter().all(|m| legal.contains(m));
        assert!(is_honest, "{name} was offered {offered:?}");
        if legal == [MoveName::new("flip")] {
            legal.push(MoveName::new("hit"));
        }
        for action in all_moves() {
            let accepted = trial.apply(plain_move(id, action), now).is_ok();
            assert_eq!(accepted, legal.contains(&action), "{action} by {name}, who may {legal:?}");
            if accepted {
                trial = room.clone();
            }
        }
    }
    assert!(trial == *room, "a refused move changed the table");
}

/// Whenever one person waits on another, or a hand on nobody, something is due to end the wait.
fn nobody_is_kept_waiting_for_ever(Room { table, task, .. }: &Room) {
    let is_owed_a_deadline = match (table.deal.is_some(), table.active_people().count()) {
        (false, _) if table.paused => false,
        (true, 0) => true,
        (true, 1) => false,
        (true, _) => table.config.settings.turn.is_some(),
        (false, _) => {
            table.people().any(|player| player.ready.is_some()) && table.players_lacking() == 0
        }
    };
    let has_an_end = task.is_some() || table.deadline().is_some();
    assert!(has_an_end || !is_owed_a_deadline, "a wait with no end");
}

/// Those who are here and have a move to make, each with their prompt.
pub fn asked(room: &Room) -> impl Iterator<Item = (PlayerId, Prompt<Position>)> {
    let here = room.table.players.iter().filter(|player| player.is_here());
    here.filter_map(|player| Some((player.who.id, room.table.prompt_for(player, &room.bank)?)))
}

fn the_round_can_end(mut room: Room, mut now: Instant) {
    for _ in 0..100_000 {
        let table = &room.table;
        if table.deal.is_none() || room.task == Some(Task::Settle) {
            return;
        }
        let input = match asked(&room).next() {
            Some((id, prompt)) => plain_move(id, prompt.fallback.0),
            None => {
                now = table.deadline().expect("a round that waits on nobody has a deadline");
                Input::Tick
            }
        };
        room.must(input, now);
    }
    panic!("the round does not end");
}
