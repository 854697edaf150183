//! Random players who join, leave, stall and send nonsense, under random rules.
//!
//! `SIMULATION_STEPS=10000000` makes it run long, and `SIMULATION_SEED` picks the first table.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::books::Books;
use super::{arrival, invariants, table};
use crate::game::{Chips, Move, Seat};
use crate::table::{Action, Arrival, Input, PlayerId, Table, TurnId};

const STEPS_A_TABLE: u64 = 500;
const PEOPLE: u64 = 9;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a number"))
}

#[test]
fn random_play_breaks_nothing() {
    let (first, tables) =
        (setting("SIMULATION_SEED", 0), setting("SIMULATION_STEPS", 100_000) / STEPS_A_TABLE);
    let mut rounds = 0;
    for seed in first..first + tables {
        let mut world = World::new(seed);
        let run =
            panic::catch_unwind(AssertUnwindSafe(|| (0..STEPS_A_TABLE).for_each(|_| world.step())));
        assert!(
            run.is_ok(),
            "failed with SIMULATION_SEED={seed}, playing {}",
            world.table.venue.settings
        );
        rounds += world.table.rounds();
    }
    println!("{} steps, {rounds} rounds", tables * STEPS_A_TABLE);
    assert!(rounds > 5 * tables, "only {rounds} rounds were dealt, so little was tried");
}

struct World {
    rng: StdRng,
    table: Table,
    books: Books,
    now: Instant,
}

fn random_settings(rng: &mut StdRng) -> String {
    const ANY: &[&str] = &[
        "decks=1|1|2|8",
        "reshuffle=0|1|11|20|always",
        "ties=push|player|dealer",
        "soft17=stand|hit",
        "seats=2|3|7",
    ];
    const PLAIN: &[&str] = &["aces=soft|11|1", "naturals=yes|no"];
    const CASINO: &[&str] = &[
        "double=any|9-11|10-11|no",
        "das=yes|no",
        "hands=1|2|3|4",
        "resplit-aces=yes|no",
        "surrender=yes|no",
        "pays=3:2|6:5|1:1",
        "min=1|10|333",
        "max=333|1000",
    ];
    const ROOM: &[&str] = &["players=1|2", "turn=0|0.5|30", "wait=0|1|10"];
    let (game, options) = match rng.random_range(0..12) {
        0 => ("war", [&["aces=high|low"][..], ROOM].concat()),
        1 | 2 => ("classic", [ANY, PLAIN, ROOM].concat()),
        3 | 4 => ("simple", [ANY, PLAIN, ROOM].concat()),
        _ => ("casino", [ANY, CASINO, ROOM].concat()),
    };
    options.into_iter().fold(game.to_owned(), |text, option| {
        let (key, values) = option.split_once('=').unwrap();
        let value = values.split('|').collect::<Vec<_>>().choose(rng).copied().unwrap();
        if rng.random_bool(0.7) { format!("{text} {key}={value}") } else { text }
    })
}

impl World {
    fn new(seed: u64) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let table = table(&random_settings(&mut rng), seed, "");
        Self { rng, table, books: Books::default(), now: Instant::now() }
    }

    fn step(&mut self) {
        let input = self.choose_input();
        if let Input::Sit(Arrival { id, purse, .. }) = &input
            && !self.table.knows(*id)
        {
            self.books.chips.insert(*id, purse.standing.chips);
        }
        let before = self.table.clone();
        match self.table.apply(input.clone(), self.now) {
            Ok(events) => self.books.read(&events),
            Err(refusal) => assert!(
                self.table == before,
                "{input:?} was refused ({refusal}), but changed the table"
            ),
        }
        invariants::check(&self.table, &self.books, self.now);
    }

    fn choose_input(&mut self) -> Input {
        if self.table.finished().is_some() {
            return Input::Settle { counted: self.rng.random_bool(0.95) };
        }
        let number = self.rng.random_range(0..PEOPLE);
        let seated: Vec<_> = self.table.people().map(|player| player.who.id).collect();
        let id = seated.choose(&mut self.rng).copied().filter(|_| self.rng.random_bool(0.95));
        let id = id.unwrap_or(PlayerId::Person(number));
        match self.rng.random_range(0..100) {
            0..8 => Input::Sit(self.newcomer(number)),
            8..10 => Input::Act(id, Action::Leave),
            10..12 => Input::Drop(id),
            12 => Input::EndHolds,
            13..18 => self.stall(),
            18..33 => Input::Act(id, self.anything()),
            33..50 if self.table.wants_step() => Input::Step,
            _ => self.something_sensible(id),
        }
    }

    fn newcomer(&mut self, number: u64) -> Arrival {
        let mut arrival = arrival(number);
        let tenths = *[0, 95, 100, 155, 250, 3335, 10_000, 10_000].choose(&mut self.rng).unwrap();
        arrival.purse.standing.chips = Chips::from_tenths(tenths);
        arrival.back_to =
            Seat::all(self.table.venue.settings.seats).nth(self.rng.random_range(0..20));
        arrival
    }

    fn stall(&mut self) -> Input {
        let later =
            self.now + Duration::from_secs(*[0, 1, 1, 25, 700].choose(&mut self.rng).unwrap());
        self.now =
            self.table.deadline().filter(|_| self.rng.random()).unwrap_or(later).max(self.now);
        Input::Tick
    }

    fn anything(&mut self) -> Action {
        let turn = self
            .rng
            .random_bool(0.3)
            .then(|| TurnId(self.table.last_turn.0.saturating_sub(self.rng.random_range(0..2))));
        match self.rng.random_range(0..16) {
            0 => Action::Auto,
            1 => Action::Again,
            2 => Action::Deal,
            3 | 4 => Action::Rebuy,
            5 => Action::Cut("word".parse().unwrap()),
            6 => Action::SeatHouse,
            7 => Action::DismissHouse,
            8 => Action::Bet(
                [None, Some(Chips::ZERO), Some(Chips::whole(u32::MAX))]
                    [self.rng.random_range(0..3)],
            ),
            9 | 10 => Action::Bet(Some(Chips::whole(self.rng.random_range(1..1000)))),
            _ => Action::Move(*Move::ALL.choose(&mut self.rng).unwrap(), turn),
        }
    }

    /// A legal move by whoever is asked for one, with a taste for splits, or else getting ready.
    fn something_sensible(&mut self, id: PlayerId) -> Input {
        let here = self.table.players.iter().filter(|player| player.is_here());
        let Some((asked, prompt)) =
            here.filter_map(|p| Some((p.who.id, self.table.prompt_for(p)?))).next_back()
        else {
            let unready = self.table.people().find(|player| player.ready.is_none());
            return Input::Act(
                unready.filter(|_| self.rng.random()).map_or(id, |player| player.who.id),
                Action::Again,
            );
        };
        let moves: Vec<_> = prompt.moves.iter().collect();
        let split = prompt.moves.contains(Move::Split) && self.rng.random_bool(0.7);
        Input::Act(
            asked,
            Action::Move(
                if split { Move::Split } else { *moves.choose(&mut self.rng).unwrap() },
                None,
            ),
        )
    }
}
