//! What lasts from hand to hand: where the button and blinds are, who owes one, and the level.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::events::Opening;
use super::rules::{LevelLength, Rules};
use crate::engine::{Chips, PlayerId, Seat, Who};

/// Of those who have gone, the ones who went longest ago are forgotten beyond this.
const MOST_REMEMBERED: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rotation {
    /// Where the last hand had them.
    places: Option<Places>,
    /// Those dealt in most lately come first.
    dues: Vec<Due>,
    hands: u32,
    played: Duration,
}

/// The button and the small blind are dead where their seat is not dealt in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Places {
    button: Seat,
    small: Seat,
    big: Seat,
}

/// When a player's next big blind falls due.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Due {
    player: PlayerId,
    /// Where they posted the last, or first sat. So a change of seat puts nothing off.
    seat: Seat,
    /// The big blind has reached that seat since.
    is_owed: bool,
}

/// How far a tournament has got.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    pub level: u32,
    pub next_blinds: [Chips; 2],
    /// What was left of the level, once the latest hand was dealt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_hands: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_seconds: Option<u64>,
}

impl Rotation {
    /// Of the latest hand.
    pub fn button(&self) -> Option<Seat> {
        Some(self.places?.button)
    }

    pub fn schedule(&self, rules: &Rules) -> Option<Schedule> {
        let (level, length) = (self.level(rules), rules.levels?);
        let next = rules.stakes_at(level + 1);
        let (level_hands, level_seconds) = match length {
            LevelLength::Hands(each) => (Some((level * each).saturating_sub(self.hands)), None),
            LevelLength::Seconds(each) => {
                (None, Some(u64::from(level * each).saturating_sub(self.played.as_secs())))
            }
        };
        Some(Schedule { level, next_blinds: [next.small, next.big], level_hands, level_seconds })
    }

    /// The level of the latest hand, or before any, of the first.
    pub fn level(&self, rules: &Rules) -> u32 {
        rules.level(self.hands.saturating_sub(1), self.played)
    }

    /// Moves on to a hand for two or more `players`, who are in seat order and all have chips.
    /// `elapsed` is the playing time since the last deal.
    pub fn open(&mut self, rules: &Rules, players: &[(Who, Chips)], elapsed: Duration) -> Opening {
        let seats: Vec<Seat> = players.iter().map(|(who, _)| who.seat).collect();
        let places = Places::after(self.places, &seats);
        if let Some(last) = self.places.replace(places) {
            self.played = self.played.saturating_add(elapsed);
            for due in &mut self.dues {
                due.is_owed |= due.seat == places.big || is_between(last.big, due.seat, places.big);
            }
        }
        self.hands = self.hands.saturating_add(1);

        let mut order: Vec<Who> = players.iter().map(|(who, _)| who.clone()).collect();
        order.sort_by_key(|who| clockwise_from(places.button, who.seat));
        let owing = order.iter().filter(|who| self.collect(who, places.big));
        let owing = owing.map(|who| who.seat).collect();
        self.dues.truncate(MOST_REMEMBERED);

        let level = self.level(rules);
        let stakes = rules.stakes_at(level);
        Opening {
            button: places.button,
            blinds: [stakes.small, stakes.big],
            ante: stakes.ante,
            stacks: players.iter().map(|(who, chips)| (who.name.clone(), *chips)).collect(),
            order,
            small_blind: seats.contains(&places.small).then_some(places.small),
            big_blind: places.big,
            owing,
            level: rules.is_tournament().then_some(level),
        }
    }

    /// Notes that `who` is dealt in. True if they post a big blind that they missed.
    fn collect(&mut self, who: &Who, big: Seat) -> bool {
        let fresh = Due { player: who.id, seat: who.seat, is_owed: false };
        let known = self.dues.iter().position(|due| due.player == who.id);
        let due = known.map_or(fresh, |index| self.dues.remove(index));
        self.dues.insert(0, if due.is_owed || who.seat == big { fresh } else { due });
        due.is_owed && who.seat != big
    }
}

impl Places {
    fn after(last: Option<Self>, seats: &[Seat]) -> Self {
        let around = |from: Seat| {
            let (up_to, beyond) = seats.split_at(seats.partition_point(|&seat| seat <= from));
            beyond.iter().chain(up_to).copied().filter(move |&seat| seat != from)
        };
        let next = |from| around(from).next().unwrap_or(from);
        let previous = |from| around(from).next_back().unwrap_or(from);
        let end = seats[seats.len() - 1];
        match (last, seats.len()) {
            (_, 2) => {
                let big = next(last.map_or(end, |last| last.big));
                Self { button: next(big), small: next(big), big }
            }
            (None, _) => Self { button: end, small: seats[0], big: seats[1] },
            (Some(last), _) => {
                let (small, big) = (last.big, next(last.big));
                // When two players become three, the big blind may catch up with the button.
                let follows = is_between(big, last.small, small);
                Self { button: if follows { last.small } else { previous(small) }, small, big }
            }
        }
    }
}

/// Sorts seats from the one on the left of `start` round to `start` itself.
pub(super) fn clockwise_from(start: Seat, seat: Seat) -> impl Ord {
    (seat <= start, seat)
}

fn is_between(start: Seat, seat: Seat, end: Seat) -> bool {
    clockwise_from(start, seat) < clockwise_from(start, end)
}
