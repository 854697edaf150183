//! What bots and operators can ask of the league.

use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use parking_lot::Mutex;
use tokio::task::AbortHandle;
use tokio::time::Instant;

use super::bot::{Bot, Link};
use super::bout::Conditions;
use super::running::Venue;
use crate::classroom::{Activity, Competitor, League, MOST_BOTS, Terms};
use crate::engine::Name;
use crate::engine::page::counted;
use crate::games::league;
use crate::protocol::{
    Action, Code, Error, Farewell, Message, NoticeCode, RoomCommand, RoomConfig, Settings,
};
use crate::records::RowId;
use crate::server::connection::{CloseReason, Outbox};
use crate::server::contests::paper::ROOM;
use crate::server::contests::rankings::Rankings;
use crate::server::refusing::{not_allowed, require};

pub struct Hall {
    venue: Arc<Venue>,
    running: Mutex<Option<AbortHandle>>,
}

/// For bots.
impl Hall {
    pub fn new(
        rules: league::Rules,
        host: &Settings,
        terms: Terms,
        rankings: Arc<Rankings>,
    ) -> anyhow::Result<Self> {
        let has_finals = terms.finals > 0;
        ensure!(!has_finals, "a league has no finals. Run LEAGUE again: the latest counts");
        let Terms { rounds: hands, names: shows_names, .. } = terms;
        let clock = Duration::from_secs(terms.clock().into());
        let settings = Settings {
            seats: 2,
            turn: None,
            wait: Duration::ZERO,
            rounds: Some(hands),
            rebuys: None,
            ..host.clone()
        };
        let stack = host.buy_in();
        let room = Arc::new(RoomConfig { name: Name::trusted(ROOM), settings, rated: false });
        let conditions = Arc::new(Conditions { room, rules, stack, hands });
        let venue = Venue { floor: Mutex::default(), conditions, rankings, clock, shows_names };
        Ok(Self { venue: Arc::new(venue), running: Mutex::default() })
    }

    pub fn has(&self, row: RowId) -> bool {
        self.venue.floor.lock().bots.contains_key(&row)
    }

    /// A bot that is entered already stays where it is.
    pub fn enter(
        &self,
        (row, name): (RowId, Name),
        is_benchmark: bool,
        outbox: &Arc<Outbox>,
    ) -> Result<(), Error> {
        let bots = &mut self.venue.floor.lock().bots;
        let here = bots.values().filter(|bot| bot.is_here());
        let has_room = bots.contains_key(&row) || here.count() < MOST_BOTS;
        let full = format_args!("a league takes {MOST_BOTS} bots, and this one is full");
        require(has_room, Code::NotAllowed, full)?;
        let (id, link) = (row.into(), Link::Here(Arc::clone(outbox)));
        let new = Bot { id, name, is_benchmark, link, pair: None, is_silent: false, unheard: None };
        let bot = bots.entry(row).or_insert(new);
        (bot.is_benchmark, bot.is_silent) = (is_benchmark, false);
        let words = "You are entered in the league. Stay connected: your teacher starts it.";
        bot.queue([NoticeCode::Contest.saying(words)]);
        Ok(())
    }

    pub fn leave(&self, row: RowId) {
        self.venue.floor.lock().withdraw(row);
    }

    /// The bot's connection has gone.
    pub fn hold(&self, row: RowId, outbox: &Outbox) {
        // Nobody is to lose a match because the server is stopping.
        if outbox.closed() == Some(CloseReason::Bye(Farewell::Shutdown)) {
            self.stop();
        }
        if let Some(bot) = self.venue.floor.lock().bots.get_mut(&row) {
            bot.link = Link::Dropped(Instant::now());
        }
    }

    /// Shows a new connection its hand so far, or the result that it missed.
    pub fn come_back(&self, row: RowId, outbox: &Arc<Outbox>) {
        let floor = &mut self.venue.floor.lock();
        let Some(bot) = floor.bots.get_mut(&row) else { return };
        // A bot that is started much later has come for the next league.
        let missed = bot.unheard.take().filter(|_| !bot.is_gone(Instant::now()));
        bot.link = Link::Here(Arc::clone(outbox));
        if let Some(placing) = missed {
            bot.announce(placing);
        }
        floor.show(row, |teller| teller.catch_up());
    }

    pub fn run(&self, row: RowId, command: RoomCommand, outbox: &Outbox) -> Result<(), Error> {
        let floor = &mut self.venue.floor.lock();
        let between = || Error::new(Code::NotSeated, "you are in no match just now. Wait for one");
        match command {
            RoomCommand::Play(Action::Move(order, turn)) => floor.play(row, order, turn),
            // A bot that is written for open play sends these.
            RoomCommand::Play(Action::AGAIN | Action::Rebuy) => Ok(()),
            RoomCommand::Look => floor.show(row, |teller| teller.look()).ok_or_else(between),
            RoomCommand::Score => floor.show(row, |teller| teller.score()).ok_or_else(between),
            RoomCommand::Rules => {
                outbox.reply(&Message::Rules(Arc::clone(&self.venue.conditions.room)));
                Ok(())
            }
            RoomCommand::Ask(_) => Err(Error::new(Code::NoHints, "a league has no hints")),
            _ => Err(not_allowed(
                "a league takes only moves, LOOK, SCORE and RULES. LEAVE withdraws",
            )),
        }
    }
}

/// For operators, who give one command at a time.
impl Hall {
    /// Goes on with the unfinished league, or begins one for all who are waiting.
    pub async fn start(&self) -> Result<String, Error> {
        if self.is_running() {
            return Err(not_allowed("the league is being played. TOP contest follows it"));
        }
        let (store, waiting) = (&self.venue.rankings.store, self.waiting());
        let nobody = "no bot is waiting. Each enters with its student's key, and ATTEMPT";
        let league = match store.unfinished_league().await? {
            _ if waiting.is_empty() => return Err(not_allowed(nobody)),
            Some(league) => league,
            None => store.begin_league([&waiting[..], &Competitor::HOUSE].concat()).await?,
        };
        let report = self.report(&league);
        self.venue.floor.lock().bots.values_mut().for_each(|bot| bot.unheard = None);
        let task = tokio::spawn(Arc::clone(&self.venue).run(league));
        *self.running.lock() = Some(task.abort_handle());
        Ok(report)
    }

    pub async fn cancel(&self) -> Result<String, Error> {
        if !self.venue.rankings.store.cancel_league().await? {
            return Err(not_allowed("no league is unfinished. LEAGUE starts one"));
        }
        self.stop();
        let news = NoticeCode::Contest.saying("The league is cancelled. You are still entered.");
        self.venue.floor.lock().clear(&news);
        Ok("The unfinished league is cancelled. LEAGUE starts a new one.".to_owned())
    }

    pub fn activity(&self) -> Activity {
        let (is_running, floor) = (self.is_running(), self.venue.floor.lock());
        let waiting = floor.bots.values().filter(|bot| bot.is_here()).count();
        Activity { is_running, bots: waiting, hands: floor.hands_played() }
    }

    fn is_running(&self) -> bool {
        self.running.lock().as_ref().is_some_and(|task| !task.is_finished())
    }

    fn stop(&self) {
        self.running.lock().take().inspect(AbortHandle::abort);
    }

    fn waiting(&self) -> Vec<Competitor> {
        let floor = self.venue.floor.lock();
        let here = floor.bots.iter().filter(|(_, bot)| bot.is_here());
        here.map(|(&row, bot)| Competitor::Entrant { row, is_benchmark: bot.is_benchmark })
            .collect()
    }

    fn report(&self, league: &League) -> String {
        let floor = self.venue.floor.lock();
        let bots = counted(league.players.len() - Competitor::HOUSE.len(), "bot", "bots");
        let left = counted(league.pairs() - league.matches.len(), "match", "matches");
        let hands = counted(self.venue.conditions.hands, "hand", "hands");
        let report = format!(
            "League {}, of {bots} and the house, has {left} of {hands} to play.",
            league.number
        );
        match league.players.iter().filter(|&&player| !floor.is_here(player)).count() {
            0 => report,
            away => format!(
                "{report}\nNot connected: {away}. They play last, and check or fold unless they are back."
            ),
        }
    }
}
