use std::sync::{Arc, OnceLock};

use tokio::sync::Notify;
use tokio_util::task::TaskTracker;

use crate::classroom::Terms;
use crate::server::config::Config;
use crate::server::connection::admission::Admission;
use crate::server::contests::Contest;
use crate::server::limits;
use crate::server::moderation::Operators;
use crate::server::monitoring::metrics::Metrics;
use crate::server::monitoring::refusals::RefusalLog;
use crate::server::odds::OddsCache;
use crate::server::players::Players;
use crate::server::rooms::Directory;
use crate::server::sharing::{Boards, Turns};
use crate::store::{Loaded, Store};

/// What connections share. Rooms are given only their part of it, through the directory.
pub struct Services {
    pub(super) config: Arc<Config>,
    pub(super) store: Arc<Store>,
    pub(super) admission: Arc<Admission>,
    pub(super) players: Arc<Players>,
    pub(super) operators: Arc<Operators>,
    pub(super) directory: Arc<Directory>,
    pub(super) odds: Arc<OddsCache>,
    pub(super) boards: Boards,
    pub(super) histories: Turns,
    /// Each takes a core and 19 MB.
    pub(super) passwords: Turns,
    /// A QR code costs as much as hundreds of moves.
    pub(super) invitations: Turns,
    pub(super) contest: OnceLock<Contest>,
    pub(super) metrics: Arc<Metrics>,
    pub(super) refusals: RefusalLog,
    pub(super) connections: TaskTracker,
    /// A player has gone, so the store may have too many guests or rooms.
    pub(super) departed: Notify,
}

impl Services {
    pub fn new(config: Config, store: Arc<Store>, loaded: Loaded) -> Arc<Self> {
        let (config, metrics) = (Arc::new(config), Arc::new(Metrics::new()));
        let odds = Arc::new(OddsCache::new(config.rated_rules()));
        let operators = Operators::new(store.clone(), loaded.moderation);
        Arc::new(Self {
            admission: Admission::new(&config, &metrics),
            players: Players::new(store.clone(), metrics.clone(), loaded.players),
            directory: Directory::new(
                config.clone(),
                store.clone(),
                odds.clone(),
                metrics.clone(),
                operators.clone(),
            ),
            operators,
            refusals: RefusalLog::new(),
            boards: Boards::default(),
            histories: Turns::new(limits::WAITING_REQUESTS),
            passwords: Turns::new(limits::WAITING_PASSWORDS),
            invitations: Turns::new(limits::WAITING_REQUESTS),
            contest: OnceLock::new(),
            connections: TaskTracker::new(),
            departed: Notify::new(),
            config,
            store,
            odds,
            metrics,
        })
    }

    pub async fn open_contest(&self, terms: Terms) -> anyhow::Result<()> {
        let contest = Contest::open(&self.store, terms, &self.config.settings).await?;
        self.contest.get_or_init(|| contest);
        Ok(())
    }
}
