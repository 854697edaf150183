//! What must hold of a table after every input.

use std::time::Instant;

use super::Room;
use super::books::Books;
use crate::engine::{CommandKind, MoveName, Order};
use crate::games::COMMANDS;
use crate::protocol::Action;
use crate::table::player::Presence;
use crate::table::{Input, Table, Task};

pub fn check(room: &Room, books: &Books, now: Instant) {
    room.table.game.check_cards(room.table.deal.is_some());
    seats_are_distinct(&room.table);
    offered_moves_are_the_accepted_ones(room, books, now);
    nobody_is_kept_waiting_for_ever(room);
    the_round_can_end(room.clone(), now);
}

pub fn all_moves() -> Vec<MoveName> {
    COMMANDS
        .iter()
        .copied()
        .flatten()
        .filter(|spec| matches!(spec.kind, CommandKind::Move))
        .map(|spec| spec.name)
        .collect()
}

fn seats_are_distinct(table: &Table) {
    let holders = table.players.iter().filter(|player| player.presence != Presence::Left);
    assert!(
        holders.map(|player| player.who.seat).is_sorted_by(|a, b| a < b),
        "two players hold one seat"
    );
    assert!(
        table.players.iter().all(|player| player.has_seat() || player.is_dealt_in()),
        "a ghost"
    );
}

/// A hand that wins in another room can make more moves affordable than the turn offered.
fn offered_moves_are_the_accepted_ones(room: &Room, books: &Books, now: Instant) {
    let mut trial = room.clone();
    for player in room
        .table
        .players
        .iter()
        .filter(|player| player.is_here() && !room.table.plays_itself(player))
    {
        let (id, name) = (player.who.id, player.who.name.as_str());
        let mut legal =
            room.table.prompt_for(player, &room.bank).map_or(Vec::new(), |prompt| prompt.moves);
        let offered = books.offered.get(name).filter(|_| room.task != Some(Task::Settle));
        let offered: Vec<MoveName> =
            offered.map_or(Vec::new(), |moves| serde_json::from_str(&moves.to_string()).unwrap());
        assert_eq!(offered.is_empty(), legal.is_empty(), "{name} was offered {offered:?}");
        assert!(
            offered.iter().all(|action| legal.contains(action)),
            "{name} was offered {offered:?}"
        );
        if legal == [MoveName::new("flip")] {
            legal.push(MoveName::new("hit"));
        }
        for action in all_moves() {
            let accepted =
                trial.apply(Input::Act(id, Action::Move(Order::plain(action), None)), now).is_ok();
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
    assert!(
        task.is_some() || !is_owed_a_deadline || table.deadline().is_some(),
        "a wait with no end"
    );
}

fn the_round_can_end(mut room: Room, mut now: Instant) {
    for _ in 0..100_000 {
        let table = &room.table;
        if table.deal.is_none() || room.task == Some(Task::Settle) {
            return;
        }
        let asked = table
            .players
            .iter()
            .filter(|p| p.is_here())
            .find_map(|p| Some((p.who.id, table.prompt_for(p, &room.bank)?)));
        let input = match asked {
            Some((id, prompt)) => {
                Input::Act(id, Action::Move(Order::plain(prompt.fallback.0), None))
            }
            None => {
                now = table.deadline().expect("a round that waits on nobody has a deadline");
                Input::Tick
            }
        };
        room.must(input, now);
    }
    panic!("the round does not end");
}
