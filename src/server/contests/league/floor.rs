//! Every bot that has entered, and every match under way. One lock holds it all, so that a bot that
//! comes or goes is never half in a match.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::Notify;
use tokio::time::Instant;

use super::bot::Bot;
use super::bout::{Bout, Happening, Progress, no_such_turn};
use super::schedule::Pair;
use super::telling::Teller;
use crate::classroom::{Competitor, Margin};
use crate::engine::{Order, TurnId};
use crate::protocol::{Error, Message};
use crate::records::RowId;

#[derive(Default)]
pub struct Floor {
    pub bots: HashMap<RowId, Bot>,
    /// Each with the bell that wakes its referee.
    bouts: HashMap<Pair, (Bout, Arc<Notify>)>,
    turns: TurnId,
}

impl Floor {
    pub fn is_here(&self, player: Competitor) -> bool {
        player.row().is_none_or(|row| self.bots.get(&row).is_some_and(Bot::is_here))
    }

    /// Of the matches under way.
    pub fn hands_played(&self) -> u32 {
        self.bouts.values().map(|(bout, _)| bout.hand - 1).sum()
    }

    /// Seats the bots, and returns the referee's bell.
    pub fn begin(&mut self, pair: Pair, mut bout: Bout) -> Arc<Notify> {
        for side in 0..2 {
            let Some(row) = bout.sides[side].player.row() else { continue };
            let Some(bot) = self.bots.get_mut(&row) else {
                bout.put_out(side);
                continue;
            };
            (bot.pair, bout.sides[side].was_silent) = (Some(pair), bot.is_silent);
            bot.queue([Teller::new(&bout, side, &bot.name).joined(false)]);
        }
        Arc::clone(&self.bouts.entry(pair).insert_entry((bout, Arc::default())).get().1)
    }

    /// Plays a match on, and tells its bots.
    pub fn advance(&mut self, pair: Pair) -> Option<Progress> {
        let ((bout, _), now) = (self.bouts.get_mut(&pair)?, Instant::now());
        let rows = bout.sides.each_ref().map(|side| side.player.row());
        let bots = rows.map(|row| self.bots.get(&row?).filter(|bot| bot.pair == Some(pair)));
        let is_gone = bots.map(|bot| bot.is_some_and(|bot| bot.is_gone(now)));
        let progress = bout.advance(now, is_gone, &mut self.turns);
        for (side, bot) in bots.into_iter().enumerate().filter(|_| !bout.untold.is_empty()) {
            let Some(bot) = bot else { continue };
            let teller = Teller::new(bout, side, &bot.name);
            bot.queue(bout.untold.iter().filter_map(|told| teller.tell(told)));
        }
        bout.untold.clear();
        Some(progress)
    }

    pub fn play(&mut self, row: RowId, order: Order, turn: Option<TurnId>) -> Result<(), Error> {
        let (pair, side) = self.seat_of(row).ok_or_else(|| no_such_turn(turn))?;
        if let Some((bout, _)) = self.bouts.get_mut(&pair) {
            bout.play(side, (order, turn), Instant::now())?;
        }
        if !matches!(self.advance(pair), Some(Progress::Waiting)) {
            self.bouts.get(&pair).inspect(|(_, bell)| bell.notify_one());
        }
        Ok(())
    }

    /// Tells a bot something of the match that it is in. `None` if it is in none.
    pub fn show(&self, row: RowId, what: impl FnOnce(Teller<'_>) -> Vec<Message>) -> Option<()> {
        let ((pair, side), bot) = (self.seat_of(row)?, self.bots.get(&row)?);
        bot.queue(what(Teller::new(&self.bouts.get(&pair)?.0, side, &bot.name)));
        Some(())
    }

    /// The bot gives up its match, and is no longer entered.
    pub fn withdraw(&mut self, row: RowId) {
        let seat = self.seat_of(row);
        self.bots.remove(&row);
        if let Some((pair, side)) = seat
            && let Some((bout, bell)) = self.bouts.get_mut(&pair)
        {
            bout.put_out(side);
            bell.notify_one();
        }
    }

    /// Once the match is stored.
    pub fn end(&mut self, pair: Pair, margin: Margin) {
        let Some((bout, _)) = self.bouts.remove(&pair) else { return };
        let last_end = (bout.hand, Happening::HandEnd(bout.scores()));
        for (index, margin) in [(0, margin), (1, margin.reversed())] {
            let side = &bout.sides[index];
            let bot = side.player.row().and_then(|row| self.bots.get_mut(&row));
            let Some(bot) = bot.filter(|bot| bot.pair == Some(pair)) else { continue };
            bot.pair = None;
            bot.is_silent = bot.is_here() && side.out_since.is_some() && !side.has_moved;
            let teller = Teller::new(&bout, index, &bot.name);
            bot.queue(teller.tell(&last_end).into_iter().chain([teller.outcome(margin)]));
        }
    }

    /// Drops every match under way, and tells the bots why.
    pub fn clear(&mut self, why: &Message) {
        self.bouts.clear();
        for bot in self.bots.values_mut() {
            bot.pair = None;
            bot.queue([why.clone()]);
        }
    }

    fn seat_of(&self, row: RowId) -> Option<(Pair, usize)> {
        let pair = self.bots.get(&row)?.pair?;
        let sides = &self.bouts.get(&pair)?.0.sides;
        Some((pair, sides.iter().position(|side| side.player.row() == Some(row))?))
    }
}
