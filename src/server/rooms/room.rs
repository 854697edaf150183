//! An open room, and the few steps that all its work is made of.

use std::sync::Arc;
use std::time::Instant;

use super::audience::Audience;
use super::books::Books;
use super::chronicle::{Chronicle, Story};
use super::directory::Directory;
use super::handle::RoomHandle;
use super::opening::Opening;
use crate::engine::PlayerId;
use crate::games::Preset;
use crate::protocol::{Action, Message, Ranking, Refusal, RoomConfig, Settings};
use crate::records::Charter;
use crate::server::clock;
use crate::server::connection::admission::Origin;
use crate::server::odds::PinnedOdds;
use crate::server::players::Player;
use crate::table::standings::Span;
use crate::table::{Context, HOLD, Input, Table, Task, To, standings};

pub struct Room {
    pub directory: Arc<Directory>,
    pub handle: RoomHandle,
    pub table: Table,
    /// What the table last asked to have done.
    pub task: Option<Task>,
    pub books: Books,
    pub audience: Audience,
    pub chronicle: Chronicle,
    /// What has been said, and not yet delivered.
    pub messages: Vec<(To, Message)>,
    /// How many of those lines are not play, and so are charged to whoever caused them.
    pub noise: usize,
    /// The table may have changed since it was last drawn.
    pub redraw: bool,
    /// Connections that have a place reserved, and have yet to enter.
    pub reserved: usize,
    pub stage: Stage,
    /// An operator has closed it, and it lasts only for the round in play.
    pub is_condemned: bool,
    /// Rules that wait for the round in play.
    pub next_config: Option<Arc<RoomConfig>>,
    /// Who has the owner's powers while they are away.
    pub stand_in: Option<PlayerId>,
    /// Until when the owner is expected back, and nobody stands in.
    pub owner_awaited: Option<Instant>,
    pub late: Late,
    /// What the directory shows: the seats taken, and whether it lists the room at all.
    pub listed: Option<(usize, bool)>,
    /// What the house players play by, if the cache might forget it.
    pub odds: Option<PinnedOdds>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Nobody has entered yet. With `true`, whoever does has made the room or its rules.
    Opening(bool),
    Open,
    /// The last to go came from here, and the table holds a seat for someone who may come back.
    Holding(Option<Origin>),
    /// The server is stopping, and lets the round in play finish.
    WindingDown,
    Halted,
    Closed,
}

/// What may be stored a moment after it is announced.
#[derive(Default)]
pub struct Late {
    pub due: Option<Instant>,
    /// Guests whose tallies have changed.
    pub guests: Vec<(Arc<Player>, Preset)>,
    /// The last round, if it is yet to be stored.
    pub story: Option<Box<Story>>,
}

impl Room {
    pub fn new(directory: &Arc<Directory>, handle: &RoomHandle, opening: Opening) -> Self {
        let Opening { mut record, config, is_new } = opening;
        // The last server ended before it could do these.
        if record.progress().is_closing {
            standings::close(&mut record);
        } else if config.settings.rounds.is_some_and(|rounds| record.progress().played >= rounds) {
            standings::finish_match(&mut record, &config);
        }
        record.confirm();
        let charter = record.charter();
        let usual =
            directory.config.public_settings(&config.name).filter(|_| charter.key.is_public());
        let table = directory.config.table(Arc::clone(&config), usual.as_ref());
        let mut table = table.carrying_on(record.progress(), charter.is_paused);
        standings::in_the_running(&record).for_each(|who| table.restore(who, clock::now()));
        let owner = charter.owner.and_then(|owner| record.member(owner.into()));
        let cut_off = charter.cut_off.filter(|_| owner.is_some_and(|owner| owner.access.is_inside));
        *handle.window.config.lock() = Arc::clone(&config);
        Self {
            directory: Arc::clone(directory),
            handle: handle.clone(),
            table,
            task: None,
            owner_awaited: cut_off
                .map(|at| clock::now() + HOLD.saturating_sub(clock::moment().since(at))),
            books: Books::new(record, config),
            audience: Audience::default(),
            chronicle: Chronicle::default(),
            messages: Vec::new(),
            noise: 0,
            redraw: false,
            reserved: 0,
            stage: Stage::Opening(is_new),
            is_condemned: false,
            next_config: None,
            stand_in: None,
            late: Late::default(),
            listed: None,
            odds: None,
        }
    }

    pub fn charter(&self) -> &Charter {
        self.books.record.charter()
    }

    pub fn settings(&self) -> &Settings {
        &self.table.config().settings
    }

    pub fn ranking(&self, span: Span) -> Ranking {
        standings::ranking(&self.books.record, self.table.config(), span)
    }

    pub fn is_playing(&self) -> bool {
        self.table.deal().is_some()
    }

    /// What a public room plays unless it is opened otherwise. `None` for any other.
    pub fn usual_settings(&self) -> Option<Settings> {
        let charter = self.charter();
        charter.key.is_public().then(|| self.directory.config.public_settings(&charter.name))?
    }

    /// Made for each line that is logged, because entering a span at every wake costs CPU.
    pub fn span(&self) -> tracing::Span {
        tracing::info_span!(parent: None, "room", name = %self.charter().name)
    }

    pub fn apply(&mut self, input: Input) -> Result<(), Refusal> {
        let said = self.messages.len();
        let mut cx = Context::new(clock::now(), &mut self.books, &mut self.messages);
        self.task = self.table.apply(input, &mut cx)?;
        self.noise += cx.noise;
        for id in cx.lapsed {
            let Some(listener) = self.audience.get_mut(id) else { continue };
            listener.lapsed_at = Some(clock::now());
        }
        self.books.record.confirm();
        self.redraw = true;
        for (to, message) in &self.messages[said..] {
            match *to {
                To::Story(only_for) => self.chronicle.note(only_for, message.clone()),
                To::Afterword => self.chronicle.afterwords.push((None, message.clone())),
                _ => {}
            }
        }
        Ok(())
    }

    /// For an input that the table has no reason to refuse.
    pub fn feed(&mut self, input: Input) {
        self.apply(input).expect("the table accepts this input");
    }

    pub fn tell(&mut self, id: PlayerId, message: Message) {
        self.messages.push((To::Player(id), message));
    }

    pub fn announce(&mut self, message: Message) {
        self.messages.push((To::All, message));
    }

    /// Plays the house's hands, settles what is finished, and delivers what was said.
    pub async fn conclude(&mut self) {
        loop {
            match &self.task {
                &Some(Task::HouseMove(id)) => {
                    self.feed(Input::Act(id, Action::Move(self.house_move(id), None)))
                }
                Some(Task::Settle) => self.settle().await,
                Some(Task::Step | Task::Rebuy(_)) | None => break,
            }
        }
        self.odds.take_if(|_| !self.table.has_house_players());
        self.deliver();
    }
}
