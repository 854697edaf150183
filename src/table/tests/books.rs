//! An onlooker's books, kept from the events alone, to hold the table's own against.

use std::collections::HashMap;

use serde_json::Value;

/// Tenths of a chip, by player.
pub type Balances = HashMap<String, i64>;

#[derive(Default)]
pub struct Books {
    /// Results that were announced in this round.
    owed: Balances,
    /// The moves of each turn that has not been answered.
    pub offered: HashMap<String, Value>,
    in_round: bool,
}

fn tenths(chips: &Value) -> i64 {
    (10.0 * chips.as_f64().unwrap_or(0.0)).round() as i64
}

impl Books {
    pub fn read(&mut self, events: &[Value], chips: &mut Balances) {
        for event in events {
            let player = event["player"].as_str().unwrap_or_default().to_owned();
            match event["type"].as_str().unwrap() {
                "round" => {
                    assert!(!std::mem::replace(&mut self.in_round, true), "two rounds at once")
                }
                "reveal" => assert!(!self.in_round, "a shoe was revealed in mid-round"),
                "rebuy" => drop(chips.insert(player, tenths(&event["chips"]))),
                "turn" => drop(self.offered.insert(player, event["moves"].clone())),
                "move" => drop(self.offered.remove(&player)),
                "insurance" | "result" => {
                    *self.owed.entry(player).or_default() += tenths(&event["net"])
                }
                "round_end" => self.end_round(event["void"] == true, chips),
                _ => {}
            }
        }
    }

    fn end_round(&mut self, void: bool, chips: &mut Balances) {
        self.in_round = false;
        self.offered.clear();
        for (player, net) in self.owed.drain().filter(|_| !void) {
            if let Some(held) = chips.get_mut(&player) {
                *held += net;
                assert!(*held >= 0, "{player} lost more than they had");
            }
        }
    }
}
