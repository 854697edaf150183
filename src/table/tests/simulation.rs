//! Random players who move between rooms, stall and send nonsense, under random rules.
//!
//! `SIMULATION_STEPS=10000000` makes it run long, and `SIMULATION_SEED` picks the first world.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::books::{Balances, Books};
use super::{Room, arrival, invariants, one_of, plain_move, typed};
use crate::engine::{Chips, MoveName, Order, PlayerId, Seat, Standing, TurnId};
use crate::protocol::Action;
use crate::records::Place;
use crate::table::{Arrival, Bank, Input, Task, Verdict};

const STEPS_A_WORLD: u64 = 1000;
/// They share each player's chips.
const ROOMS: usize = 3;
const PEOPLE: u64 = 9;

pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().expect("a number"))
}

#[test]
fn random_play_breaks_nothing() {
    let (first, worlds) =
        (setting("SIMULATION_SEED", 0), setting("SIMULATION_STEPS", 100_000) / STEPS_A_WORLD);
    let mut rounds = 0;
    for seed in first..first + worlds {
        let mut world = World::new(seed);
        let run =
            panic::catch_unwind(AssertUnwindSafe(|| (0..STEPS_A_WORLD).for_each(|_| world.step())));
        let settings = &world.room().table.config.settings;
        assert!(run.is_ok(), "failed with SIMULATION_SEED={seed}, playing {settings}");
        rounds += world.rooms.iter().map(|(room, _)| room.table.rounds()).sum::<u64>();
    }
    println!("{} steps, {rounds} rounds", worlds * STEPS_A_WORLD);
    assert!(rounds > 10 * worlds, "only {rounds} rounds were dealt, so little was tried");
}

struct World {
    rng: StdRng,
    rooms: Vec<(Room, Books)>,
    /// The room that is taking inputs, and holds the wallets meanwhile.
    current: usize,
    /// What the books say that everyone has.
    chips: Balances,
    now: Instant,
}

pub fn random_settings(game: &str, rng: &mut StdRng) -> String {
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
        "min=1|10|333|333",
        "max=333|1000",
    ];
    const ROOM: &[&str] = &["players=1|2", "turn=0|0.5|30", "wait=0|1|10"];
    let options = match game {
        "war" => [&["aces=high|low", "battles=3|40"][..], ROOM].concat(),
        "holdem" => {
            let own = ["blinds=1/2|5/10|10/10", "ante=0|0|2", "stack=7|60|300", "seats=2|4|9"];
            [&own[..], &["levels=none|none|3|20s", "rebuys=none|0|2", "rounds=none|none|9"], ROOM]
                .concat()
        }
        "casino" => [ANY, CASINO, ROOM].concat(),

        _ => [ANY, PLAIN, ROOM].concat(),
    };
    options.into_iter().fold(game.to_owned(), |text, option| {
        let (key, values) = option.split_once('=').unwrap();
        let value = one_of(&Vec::from_iter(values.split('|')), rng);
        if rng.random_bool(0.7) { format!("{text} {key}={value}") } else { text }
    })
}

impl World {
    fn new(seed: u64) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let games = ["war", "classic", "simple", "casino", "casino", "casino", "casino"];
        let game = games.choose(&mut rng).unwrap();
        let open = |_| (Room::new(&random_settings(game, &mut rng), seed, ""), Books::default());
        let rooms = (0..ROOMS).map(open).collect();
        let mut world =
            Self { rng, rooms, current: 0, chips: Default::default(), now: Instant::now() };
        for Arrival { id, name, .. } in (0..PEOPLE).map(arrival) {
            let chips = world.some_chips();
            world.rooms[0].0.bank.change(id, |new| Standing { chips, ..new });
            world.chips.insert(name.to_string(), chips.tenths());
        }
        world
    }

    fn room(&self) -> &Room {
        &self.rooms[self.current].0
    }

    fn some_chips(&mut self) -> Chips {
        Chips::from_tenths(one_of(&[0, 95, 100, 155, 250, 3335, 10_000, 10_000], &mut self.rng))
    }

    fn turn_to(&mut self, index: usize) {
        let wallets = std::mem::take(&mut self.rooms[self.current].0.bank.wallets);
        (self.rooms[index].0.bank.wallets, self.current) = (wallets, index);
    }

    fn step(&mut self) {
        let index = self.rng.random_range(0..ROOMS);
        self.turn_to(index);
        let input = self.choose_input();
        if let Input::Sit(Arrival { id, .. }) = &input {
            // A connection is in one room at a time, but its hands stay behind.
            for other in (0..ROOMS).filter(|&other| other != index) {
                self.turn_to(other);
                self.apply(Input::Leave(*id));
            }
            self.turn_to(index);
        }
        self.apply(input);
    }

    /// Gives the current room an input, and then does what it asks of the bank.
    fn apply(&mut self, input: Input) {
        let (room, books) = &mut self.rooms[self.current];
        let before = room.clone();
        match room.apply(input.clone(), self.now) {
            Ok(events) => books.read(&events, &mut self.chips),
            Err(refusal) => {
                return assert!(*room == before, "{input:?} ({refusal}) changed the table");
            }
        }
        if let Some(Task::Rebuy(id)) = room.task {
            room.bank.change(id, Standing::rebought);
            return self.apply(Input::Rebought(id));
        }
        // Until the next input, a table that has just settled deals nothing.
        if !matches!(input, Input::Settle(_)) {
            invariants::check(room, books, self.now);
        }
        self.check_chips();

        let room = &mut self.rooms[self.current].0;
        if let Some(deal) = room.table.deal().filter(|_| room.task == Some(Task::Settle)) {
            let counted = self.rng.random_bool(0.95);
            for who in deal.lineup.0.iter().filter(|_| counted) {
                room.bank
                    .change(who.id, |standing| standing.after(room.table.game.result(who.seat)));
            }
            let scores = room.table.final_scores(&room.bank);
            let verdict = if counted { Verdict::Counted(scores, None) } else { Verdict::Void };
            self.apply(Input::Settle(verdict));
            self.apply(Input::Tick);
        }
    }

    /// No chip has come or gone but by an announced result, and nobody stakes more than they have.
    fn check_chips(&self) {
        let Room { table, bank, .. } = self.room();

        for player in table.players.iter().filter(|player| !player.who.is_house()) {
            let (name, chips) = (player.who.name.as_str(), bank.standing(player.who.id).chips);
            assert_eq!(chips.tenths(), self.chips[name], "the chips of {name}");
            let tables = self.rooms.iter().map(|(room, _)| &room.table);
            let stakes = tables.filter_map(|table| {
                Some(table.stake(table.players.iter().find(|other| other.who.id == player.who.id)?))
            });
            assert!(stakes.sum::<Chips>() <= chips, "{name} has staked more than they have");
        }
    }

    fn choose_input(&mut self) -> Input {
        let number = self.rng.random_range(0..PEOPLE);
        let seated: Vec<_> = self.room().table.people().map(|player| player.who.id).collect();
        let id = seated.choose(&mut self.rng).copied().filter(|_| self.rng.random_bool(0.95));
        let anyone = PlayerId::Person(number);
        let id = id.unwrap_or(anyone);
        match self.rng.random_range(0..100) {
            0..12 => Input::Sit(self.newcomer(number)),
            12 => Input::Leave(id),
            13 => Input::Drop(id),
            14 => one_of(&[Input::EndHolds, Input::MakeWay, Input::EndHold(anyone)], &mut self.rng),
            15..18 => self.stall(),
            18 => match self.rng.random_range(0..8) {
                0 => Input::Pause(true),
                1 | 2 => Input::Kick(id),
                3 => Input::Chatted(id),
                _ => Input::Pause(false),
            },
            19..33 => Input::Act(id, self.anything()),
            33..50 if self.room().task == Some(Task::Step) => Input::Step,
            _ => self.something_sensible(id),
        }
    }

    fn newcomer(&mut self, number: u64) -> Arrival {
        let seat =
            Seat::all(self.room().table.config.settings.seats).nth(self.rng.random_range(0..10));

        Arrival {
            back_to: seat.map(|seat| Place {
                seat: Some(seat).filter(|_| self.rng.random_bool(0.8)),
                sitting_out: self.rng.random_bool(0.1),
                agreed: Default::default(),
            }),
            ..arrival(number)
        }
    }

    fn stall(&mut self) -> Input {
        let later = self.now + Duration::from_secs(one_of(&[0, 1, 1, 25, 700], &mut self.rng));
        let deadline = self.room().table.deadline().filter(|_| self.rng.random());
        self.now = deadline.unwrap_or(later).max(self.now);
        Input::Tick
    }

    fn anything(&mut self) -> Action {
        let turn = self.rng.random_bool(0.3).then(|| {
            TurnId(self.room().table.last_turn.0.saturating_sub(self.rng.random_range(0..2)))
        });
        match self.rng.random_range(0..18) {
            0 => typed("auto", "war"),
            1 => Action::AGAIN,
            2 => Action::Deal,
            3 | 4 => Action::Rebuy,
            5 => Action::Cut("word".parse().unwrap()),
            6 => Action::SeatHouse,
            7 => Action::DismissHouse,
            8 => {
                let odd = ["0", "4294967295", "lots", "half", "all"].choose(&mut self.rng).unwrap();
                typed(&format!("bet {odd}"), "casino")
            }
            9 | 10 => typed(&format!("bet {}", self.rng.random_range(1..1000)), "casino"),
            11 => Action::SitOut,
            12 => typed("auto off", "war"),
            13 if self.rng.random() => typed("bet off", "casino"),
            _ => Action::Move(Order::plain(one_of(&invariants::all_moves(), &mut self.rng)), turn),
        }
    }

    /// A legal move by whoever is asked for one, with a taste for splits, or else getting ready.
    fn something_sensible(&mut self, id: PlayerId) -> Input {
        let Some((asked, prompt)) = invariants::asked(self.room()).last() else {
            let unready = self.room().table.people().find(|player| player.ready.is_none());
            let unready = unready.map(|player| player.who.id).filter(|_| self.rng.random());
            return Input::Act(unready.unwrap_or(id), Action::AGAIN);
        };
        let split = MoveName::new("split");
        let splits = prompt.moves.contains(&split) && self.rng.random_bool(0.7);
        plain_move(asked, if splits { split } else { one_of(&prompt.moves, &mut self.rng) })
    }
}
