//! An onlooker's books, kept from the events alone, to hold the table's own against.

use std::collections::HashMap;

use crate::game::{Chips, Moves, Net, Play};
use crate::table::{Addressed, Event, PlayerId, Table};

#[derive(Default)]
pub struct Books {
    pub chips: HashMap<PlayerId, Chips>,
    /// Results that were announced in this round.
    owed: HashMap<PlayerId, Net>,
    /// The moves of each turn that has not been answered.
    pub offered: HashMap<PlayerId, Moves>,
    in_round: bool,
}

impl Books {
    pub fn read(&mut self, events: &[Addressed]) {
        for Addressed { event, .. } in events {
            match event {
                Event::Round { .. } => {
                    assert!(!std::mem::replace(&mut self.in_round, true), "two rounds at once")
                }
                Event::Reveal(_) => assert!(!self.in_round, "a shoe was revealed in mid-round"),
                Event::Rebought { who, chips } => drop(self.chips.insert(who.id, *chips)),
                Event::Turn(turn) => drop(self.offered.insert(turn.who.id, turn.prompt.moves)),
                Event::Play { play, lineup, .. } => match play {
                    Play::Moved { spot, .. } => drop(self.offered.remove(&lineup.at(spot.seat).id)),
                    Play::Insurance { seat, net, .. } => {
                        *self.owed.entry(lineup.at(*seat).id).or_default() += *net
                    }
                    Play::Settled { spot, settlement, .. } => {
                        *self.owed.entry(lineup.at(spot.seat).id).or_default() += settlement.net;
                    }
                    _ => {}
                },
                Event::RoundEnd { void, .. } => self.end_round(*void),
                _ => {}
            }
        }
    }

    fn end_round(&mut self, void: bool) {
        self.in_round = false;
        self.offered.clear();
        for (id, net) in self.owed.drain().filter(|_| !void) {
            if let Some(chips) = self.chips.get_mut(&id) {
                let tenths = chips.tenths() + net.tenths();
                assert!(tenths >= 0, "{id:?} lost more than they had");
                *chips = Chips::from_tenths(tenths);
            }
        }
    }

    /// No chip has come or gone but by an announced result, and nobody stakes more than they have.
    pub fn check(&self, table: &Table) {
        for player in table.players.iter().filter(|player| !player.who.is_house()) {
            let (id, chips) = (player.who.id, player.purse.standing.chips);
            assert_eq!(chips, self.chips[&id], "the chips of {id:?}");
            assert!(table.stake(id) <= chips, "{id:?} has staked more than they have");
        }
    }
}
