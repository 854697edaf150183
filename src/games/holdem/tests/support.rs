//! Hands that are set up in a line, or at random.

use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::cards::{Card, Seed, Seeds};
use crate::engine::{Audience, Chips, Forbidden, Name, PlayerId, Seat, Who};
use crate::games::holdem::commands;
use crate::games::holdem::deck::Deck;
use crate::games::holdem::events::{Event, Opening};
use crate::games::holdem::hand::{Hand, News};
use crate::games::holdem::moves::{Action, Position};
use crate::games::holdem::rotation::Rotation;
use crate::games::holdem::rules::{Rules, Stakes};
use crate::testing::cards;

pub type Random = Xoshiro256PlusPlus;

pub fn random(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

pub fn seed(number: u64) -> Seed {
    Seeds::repeatable(number, "holdem").draw()
}

pub fn deck(number: u64) -> Deck {
    Deck::shuffled(&mut seed(number).words(&[]))
}

pub fn seat(number: u8) -> Seat {
    Seat::all(number).last().unwrap()
}

/// The player whose usual seat this is.
pub fn player(number: u8) -> Who {
    let name = ["ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ivy"][number as usize - 1];
    Who { id: PlayerId::Person(number.into()), name: Name::trusted(name), seat: seat(number) }
}

pub fn whole(chips: Chips) -> u32 {
    assert_eq!(chips, chips.whole_part());
    (chips.tenths() / 10) as u32
}

pub fn rules([small, big, ante]: [u32; 3]) -> Rules {
    let [small, big, ante] = [small, big, ante].map(Chips::whole);
    Rules { stakes: Stakes { small, big, ante }, ..Rules::DEFAULT }
}

/// A table's first hand, so seat 1 is on the button's left.
pub fn opening(stakes: [u32; 3], stacks: &[u32]) -> Opening {
    let players: Vec<_> =
        (1..).zip(stacks).map(|(n, &chips)| (player(n), Chips::whole(chips))).collect();
    Rotation::default().open(&rules(stakes), &players, Duration::ZERO)
}

/// A few hands into a game that people come to and go from, with stacks that are often short.
pub fn random_opening(rng: &mut Random) -> Opening {
    let rules = rules([[1, 2, 0], [5, 10, 0], [5, 10, 3], [10, 10, 1]][rng.random_range(0..4)]);
    let (mut rotation, seats, mut openings) =
        (Rotation::default(), rng.random_range(2..=9), vec![]);
    while openings.len() < 3 {
        let players = (1..=seats).filter_map(|number| {
            let most = [12, 60, 400][rng.random_range(0..3)];
            rng.random_ratio(4, 5)
                .then(|| (player(number), Chips::whole(rng.random_range(1..most))))
        });
        let players: Vec<_> = players.collect();
        if players.len() > 1 {
            openings.push(rotation.open(&rules, &players, Duration::ZERO));
        }
    }
    openings.pop().unwrap()
}

pub fn random_action(turn: &Position, rng: &mut Random) -> Action {
    match (rng.random_range(0..12), turn.min.zip(turn.max)) {
        (0..3, _) => turn.check_or_fold(),
        (3, Some((min, _))) => Action::Raise(min),
        (4, Some((min, max))) => {
            Action::Raise(Chips::whole(rng.random_range(whole(min)..=whole(max))))
        }
        _ => turn.check_or_call(),
    }
}

pub struct Play {
    pub hand: Hand,
    pub news: News,
}

impl Play {
    pub fn deal(opening: Opening, deck: Deck) -> Self {
        let mut news = News::new();
        Self { hand: Hand::deal(opening, deck, &mut news), news }
    }

    pub fn with_any_cards(stakes: [u32; 3], stacks: &[u32]) -> Self {
        Self::deal(opening(stakes, stacks), deck(0))
    }

    /// `holes` has each player's two cards in turn.
    pub fn with_cards(stakes: [u32; 3], stacks: &[u32], holes: &[Card], board: &[Card]) -> Self {
        let round = |first| holes.iter().skip(first).step_by(2);
        let mut deck = deck(0);
        deck.stack(&round(0).chain(round(1)).chain(board).copied().collect::<Vec<_>>());
        Self::deal(opening(stakes, stacks), deck)
    }

    pub fn at_5_10(stacks: &[u32], holes: &str, board: &str) -> Self {
        Self::with_cards([5, 10, 0], stacks, &cards(holes), &cards(board))
    }

    pub fn try_move(&mut self, line: &str) -> Result<(), Forbidden> {
        self.hand.play(commands::read(line).unwrap().0, false, &mut self.news).map(drop)
    }

    /// Moves as they are typed, with commas between them.
    pub fn after(mut self, moves: &str) -> Self {
        moves.split(", ").for_each(|line| self.try_move(line).unwrap());
        self
    }

    pub fn finish(mut self, mut choose: impl FnMut(&Position) -> Action) -> Self {
        while let Some(turn) = self.hand.position() {
            self.hand.play(choose(&turn).into(), false, &mut self.news).unwrap();
        }
        self
    }

    pub fn checked_down(self) -> Self {
        self.finish(Position::check_or_call)
    }

    /// Who is to act, what a call costs them, and the bounds of a raise.
    pub fn prompt(&self) -> (&str, u32, Option<(u32, u32)>) {
        let turn = self.hand.position().unwrap();
        let bounds = turn.min.map(whole).zip(turn.max.map(whole));
        (self.hand.actor().unwrap().name.as_str(), whole(turn.call), bounds)
    }

    pub fn final_stacks(&self) -> Vec<u32> {
        assert!(self.hand.is_over());
        self.hand.betting.players.iter().map(|stack| whole(stack.behind)).collect()
    }

    pub fn events_for(&self, reader: PlayerId) -> Vec<&Event> {
        let hears = |to: &Audience| [Audience::Everyone, Audience::Only(reader)].contains(to);
        self.news.iter().filter(|(to, _)| hears(to)).map(|(_, event)| event).collect()
    }

    /// The public events of these types, each as its type and its player.
    pub fn outline(&self, types: &[&str]) -> String {
        let events = self.events_for(PlayerId::Unknown).into_iter().map(json);
        let events = events.filter(|event| types.contains(&event["type"].as_str().unwrap()));
        let words = events.map(|event| match event["player"].as_str() {
            Some(name) => format!("{} {name}", event["type"].as_str().unwrap()),
            None => event["type"].as_str().unwrap().to_owned(),
        });
        words.collect::<Vec<_>>().join(", ")
    }
}

pub fn json(value: impl serde::Serialize) -> Value {
    serde_json::to_value(value).unwrap()
}
