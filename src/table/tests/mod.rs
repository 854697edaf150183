//! Tests of the table alone, which can jump time. tests/transcripts has the rules, over TCP.

mod books;
mod holdem;
mod invariants;
mod simulation;
mod time;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use serde_json::Value;

use super::{Arrival, Bank, Context, Input, Table, TableId, Task, Wallet};
use crate::cards::Seeds;
use crate::engine::{Chips, MoveName, Name, Order, PlayerId, Standing, Who};
use crate::games::Preset;
use crate::protocol::{self, Action, Command, Mode, Refusal, RoomCommand, RoomConfig};
use crate::testing::{cards, preset};

/// A table, and as much of a room as it needs.
#[derive(Clone, Debug, PartialEq)]
struct Room {
    table: Table,
    bank: Wallets,
    task: Option<Task>,
}

/// Everyone's wallet, as one table sees them.
#[derive(Clone, Debug, PartialEq)]
struct Wallets {
    wallets: BTreeMap<PlayerId, Wallet>,
    table: TableId,
    game: Preset,
}

impl Bank for Wallets {
    fn standing(&self, id: PlayerId) -> Standing {
        self.wallets.get(&id).map_or(Standing::NEW, |wallet| wallet.account(self.game).standing)
    }

    fn available(&self, id: PlayerId) -> Chips {
        let wallet = self.wallets.get(&id);
        wallet.map_or(Chips::BUY_IN, |wallet| wallet.available(self.game, self.table))
    }

    fn set_stake(&mut self, id: PlayerId, stake: Option<Chips>) {
        self.wallets.entry(id).or_default().set_stake(self.game, self.table, stake);
    }

    fn top_up(&mut self, house: &Who) {
        self.change(house.id, Standing::rebought);
    }
}

impl Wallets {
    fn change(&mut self, id: PlayerId, change: impl FnOnce(Standing) -> Standing) {
        let wallet = self.wallets.entry(id).or_default();
        let mut account = wallet.account(self.game);
        account.standing = change(account.standing);
        wallet.set_account(self.game, account);
    }
}

impl Room {
    fn new(settings: &str, seed: u64, stack: &str) -> Self {
        let config = config(settings, true);
        let (table, game) = (TableId::unique(), config.settings.rules.game());
        Self {
            table: Table::new(config, Seeds::repeatable(seed, "test"), cards(stack)),
            bank: Wallets { wallets: BTreeMap::new(), table, game },
            task: None,
        }
    }

    /// Returns what the table said, as JSON, so that the tests read it as a client would.
    fn apply(&mut self, input: Input, now: Instant) -> Result<Vec<Value>, Refusal> {
        let (mut messages, mut json) = (Vec::new(), Vec::new());
        let mut cx = Context::new(now, &mut self.bank, &mut messages);
        let outcome = self.table.apply(input, &mut cx);
        assert!(outcome.is_ok() || messages.is_empty(), "a refusal came with {messages:?}");
        self.task = outcome?;
        messages.iter().for_each(|(_, message)| {
            protocol::render(message, Mode::Json, None, &mut Default::default(), &mut json)
        });
        Ok(serde_json::Deserializer::from_slice(&json).into_iter().map(Result::unwrap).collect())
    }

    /// Applies an input that must be accepted.
    fn must(&mut self, input: Input, now: Instant) -> Vec<Value> {
        self.apply(input.clone(), now)
            .unwrap_or_else(|refusal| panic!("{input:?} was refused: {refusal}"))
    }
}

fn config(settings: &str, rated: bool) -> Arc<RoomConfig> {
    Arc::new(RoomConfig { name: Name::trusted("test"), settings: settings.parse().unwrap(), rated })
}

fn plain_move(id: PlayerId, name: MoveName) -> Input {
    Input::Act(id, Action::Move(Order::plain(name), None))
}

fn one_of<T: Clone>(choices: &[T], rng: &mut StdRng) -> T {
    choices.choose(rng).unwrap().clone()
}

/// A command of the game's, or of the table's.
fn typed(line: &str, game: &str) -> Action {
    match Command::parse(line, preset(game).rules()) {
        Ok((_, Command::Room(RoomCommand::Play(action)))) => action,
        other => panic!("{line} is {other:?}"),
    }
}

fn arrival(number: u64) -> Arrival {
    Arrival {
        id: PlayerId::Person(number),
        name: Name::trusted(&format!("p{number}")),
        agreed: Default::default(),
        back_to: None,
        is_quiet: false,
    }
}
