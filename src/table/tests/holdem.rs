//! Random hold'em in a room that keeps a record, with drops, kicks, breaks and crashes. The same
//! variables as in `simulation` steer it.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::simulation::{random_settings, setting};
use super::{arrival, config, invariants, one_of, typed};
use crate::cards::Seeds;
use crate::engine::{Chips, Economy, Name, Net, PlayerId, Standing, Who};
use crate::protocol::{Action, Message, Ranking, RoomConfig};
use crate::records::{Charter, RoomKey, RoomRecord};
use crate::table::{Bank, Context, Input, Table, Task, To, Verdict, standings};

const STEPS_A_WORLD: u64 = 1000;
const PEOPLE: u64 = 7;
const LINES: &str = "fold|fold|check|c|c|c|c|c|min|pot|half|raise 37|raise 0|all in|call?|hit";
const REQUESTS: &str = "again|again|again|again|sitout|rebuy|rebuy|show|deal|bot|bot off|cut word";

#[test]
fn random_holdem_breaks_nothing() {
    let first = setting("SIMULATION_SEED", 0);
    let (worlds, mut hands) = (setting("SIMULATION_STEPS", 25_000) / STEPS_A_WORLD, 0);
    for seed in first..first + worlds {
        let mut world = World::new(seed);
        let run = panic::catch_unwind(AssertUnwindSafe(|| {
            (0..STEPS_A_WORLD).for_each(|_| world.step());
            world.check_that_play_goes_on();
        }));
        let settings = &world.books.config.settings;
        assert!(run.is_ok(), "failed with SIMULATION_SEED={seed}, playing {settings}");
        hands += world.table.rounds;
    }
    assert!(hands > 30 * worlds, "only {hands} hands were dealt, so little was tried");
}

#[derive(Clone)]
struct Books {
    record: RoomRecord,
    config: Arc<RoomConfig>,
}

impl Bank for Books {
    fn standing(&self, id: PlayerId) -> Standing {
        standings::standing(&self.record, id, &self.config.settings)
    }

    fn available(&self, id: PlayerId) -> Chips {
        self.standing(id).chips
    }

    fn set_stake(&mut self, _: PlayerId, _: Option<Chips>) {}

    fn top_up(&mut self, house: &Who) {
        standings::rebuy(&mut self.record, house.id, &self.config.settings);
    }

    fn played(&self) -> u32 {
        self.record.progress().played
    }
}

struct World {
    rng: StdRng,
    table: Table,
    books: Books,
    now: Instant,
    /// The public events of the hand in play.
    told: Vec<Value>,
    /// The hands that each has been dealt since they last posted a big blind.
    free_hands: BTreeMap<PlayerId, u8>,
}

impl World {
    fn new(seed: u64) -> Self {
        let (mut rng, name) = (StdRng::seed_from_u64(seed), Name::trusted("test"));
        let typed = random_settings("holdem", &mut rng);
        let config = config(&typed, false);
        let mut record = RoomRecord::new(Charter::new(RoomKey::public(&name, ""), name, typed));
        (0..PEOPLE).map(arrival).for_each(|person| record.enrol(person.id, &person.name));
        let table = Table::new(Arc::clone(&config), Seeds::repeatable(seed, "test"), Vec::new());
        let (books, now) = (Books { record, config }, Instant::now());
        Self { rng, table, books, now, told: Vec::new(), free_hands: BTreeMap::new() }
    }

    fn step(&mut self) {
        let number = self.rng.random_range(0..PEOPLE);
        let seated = self.table.people().map(|player| player.who.id).choose(&mut self.rng);
        let id = seated.unwrap_or(PlayerId::Person(number));
        let actor = self.table.people().find(|p| self.table.waits_on(p)).map(|p| p.who.id);
        let mut any =
            |lines: &str| typed(lines.split('|').choose(&mut self.rng).unwrap(), "holdem");
        let (line, request) = (any(LINES), any(REQUESTS));
        let input = match self.rng.random_range(0..200) {
            0..16 if self.table.check_admission(arrival(number).id, &self.books).is_ok() => {
                Input::Sit(arrival(number))
            }
            16..18 => Input::Leave(id),
            18..21 => Input::Drop(id),
            21 => Input::Kick(id),
            22 => return self.crash(),
            23 => one_of(&[Input::EndHolds, Input::MakeWay], &mut self.rng),
            24..70 => Input::Act(id, request),
            70..76 => Input::Act(id, line),
            76..196 if let Some(actor) = actor => Input::Act(actor, line),
            _ => self.wait(),
        };
        self.apply(input);
    }

    fn wait(&mut self) -> Input {
        self.now = self.table.deadline().unwrap_or(self.now + Duration::from_secs(1)).max(self.now);
        Input::Tick
    }

    /// Only the record is left, and the hand in play never counted.
    fn crash(&mut self) {
        let (config, seeds) =
            (Arc::clone(&self.books.config), Seeds::repeatable(self.rng.random(), "test"));
        self.table =
            Table::new(config, seeds, Vec::new()).carrying_on(self.books.record.progress(), false);
        standings::in_the_running(&self.books.record)
            .for_each(|who| self.table.restore(who, self.now));
        self.told.clear();
    }

    fn apply(&mut self, input: Input) {
        let (before, mut messages) = (self.table.clone(), Vec::new());
        let cx = &mut Context::new(self.now, &mut self.books, &mut messages);
        let Ok(task) = self.table.apply(input.clone(), cx) else {
            return assert!(self.table == before && messages.is_empty(), "{input:?} was refused");
        };
        for (to, message) in messages {
            if let (To::Story(None), Message::Game(event)) = (to, message) {
                self.told.push(json!(event));
            }
        }
        match task {
            Some(Task::HouseMove(id)) => {
                let order = self.table.house_move(id, None, &self.books).unwrap();
                self.apply(Input::Act(id, Action::Move(order, None)));
            }
            Some(Task::Rebuy(id)) => {
                standings::rebuy(&mut self.books.record, id, &self.books.config.settings);
                self.apply(Input::Rebought(id));
            }
            Some(Task::Settle) => self.settle(),
            Some(Task::Step) | None => self.check_table(),
        }
    }

    fn settle(&mut self) {
        let (told, config) = (std::mem::take(&mut self.told), Arc::clone(&self.books.config));
        if self.rng.random_ratio(1, 30) {
            self.apply(Input::Settle(Verdict::Void));
            return self.apply(Input::Tick);
        }
        for who in &self.table.deal().unwrap().lineup.0 {
            let own = |kind: &'static str| {
                told.iter()
                    .filter(move |event| event["type"] == kind && event["seat"] == json!(who.seat))
            };
            let free = self.free_hands.entry(who.id).or_default();
            let stack = json!(self.books.standing(who.id).chips);
            let is_all_in_on_the_ante =
                |post: &Value| post["kind"] == "ante" && post["amount"] == stack;
            let has_paid =
                own("post").any(|post| post["kind"] == "big" || is_all_in_on_the_ante(post));
            *free = if has_paid { 0 } else { *free + 1 };
            assert!(*free <= config.settings.seats, "{} dodges the big blind", who.name);

            let result = self.table.game.result(who.seat);
            let chips = self.books.standing(who.id).chips.after(result.net);
            let announced: Vec<_> = own("result").map(|event| &event["chips"]).collect();
            assert_eq!(announced, [&json!(chips)]);
            self.books.record.enrol(who.id, &who.name);
            standings::count(&mut self.books.record, who, result, chips, &config.settings);
        }
        let scores = self.table.final_scores(&self.books);
        let last = standings::end_round(&mut self.books.record, &self.table, &scores);
        if let Some(Ranking { players, .. }) = &last {
            if config.settings.economy() == Economy::Knockout && config.settings.rounds.is_none() {
                assert!(players[0].went_out.is_none() && players[1].went_out.is_some());
            }
            self.free_hands.clear();
        }
        self.books.record.confirm();
        self.apply(Input::Settle(Verdict::Counted(scores, last.map(Box::new))));
        self.apply(Input::Tick);
    }

    fn check_table(&self) {
        let (table, members) = (&self.table, self.books.record.members().iter());
        assert_eq!(members.map(|own| own.results.now.tally.net).sum::<Net>(), Net::ZERO);
        invariants::seats_are_distinct(table);
        for who in standings::in_the_running(&self.books.record) {
            assert!(table.players.iter().any(|p| p.who.id == who.id), "{} has no seat", who.name);
        }
        let is_asked = table.people().any(|player| player.turn.is_some());
        let is_stuck = table.deal.is_some() && !is_asked && table.deadline().is_none();
        assert!(!is_stuck, "the hand is stuck");
    }

    /// Two who have chips and ask to play are soon dealt a hand, whatever went before.
    fn check_that_play_goes_on(&mut self) {
        let goal = self.table.rounds + 2;
        for _ in 0..500 {
            let people: Vec<_> = self.table.people().map(|player| player.who.id).collect();
            for line in ["c", "again", "deal"] {
                people.iter().for_each(|&id| self.apply(Input::Act(id, typed(line, "holdem"))));
            }
            let tick = self.wait();
            self.apply(tick);
            let able = self.table.people().filter(|player| {
                let standing = self.books.standing(player.who.id);
                !standing.chips.is_zero()
                    && (standing.rounds > 0 || self.table.game.admits_newcomers())
            });
            if self.table.rounds >= goal || able.count() < 2 {
                return;
            }
        }
        panic!("the table is stuck");
    }
}
