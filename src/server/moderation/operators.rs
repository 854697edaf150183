//! What operators share: their rulings, and the right to change them.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync;

use super::callers::Callers;
use super::complaints::Complaints;
use super::rulings::Rulings;
use crate::records::Moderation;
use crate::server::limits;
use crate::server::throttle::Throttles;
use crate::store::{Decision, Failed, Store};

pub struct Operators {
    /// As on disk.
    rulings: Mutex<Arc<Rulings>>,
    deciding: sync::Mutex<()>,
    store: Arc<Store>,
    pub callers: Callers,
    pub complaints: Complaints,
    pub reporters: Throttles<{ limits::LOG_THROTTLES }>,
}

/// The right to change the rulings. One operator has it at a time, for a whole command.
pub struct Floor<'a> {
    operators: &'a Operators,
    _deciding: sync::MutexGuard<'a, ()>,
}

impl Operators {
    pub fn new(store: Arc<Store>, moderation: Moderation) -> Arc<Self> {
        Arc::new(Self {
            rulings: Mutex::new(Arc::new(Rulings::new(moderation))),
            deciding: sync::Mutex::default(),
            store,
            callers: Callers::default(),
            complaints: Complaints::default(),
            reporters: Throttles::new(limits::REPORTS_BY_ADDRESS),
        })
    }

    pub fn rulings(&self) -> Arc<Rulings> {
        Arc::clone(&self.rulings.lock())
    }

    pub async fn floor(&self) -> Floor<'_> {
        Floor { operators: self, _deciding: self.deciding.lock().await }
    }
}

impl Floor<'_> {
    /// It takes effect once it is on disk.
    pub async fn decide(&self, decision: Decision) -> Result<(), Failed> {
        let rulings = Rulings::new(self.operators.store.moderate(decision).await?);
        *self.operators.rulings.lock() = Arc::new(rulings);
        Ok(())
    }
}
