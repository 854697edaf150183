//! Who the operators are, what they have decided, and the connections that they oversee.

mod callers;
mod rulings;

use std::sync::Arc;

pub use callers::{Caller, Callers};
use parking_lot::Mutex;
pub use rulings::Rulings;
use tokio::sync;

use crate::records::Moderation;
use crate::store::{Decision, Failed, Store};

pub struct Operators {
    /// As on disk.
    rulings: Mutex<Arc<Rulings>>,
    deciding: sync::Mutex<()>,
    store: Arc<Store>,
    pub callers: Callers,
}

/// The right to change the rulings. One operator has it at a time, for a whole command.
pub struct Floor<'a> {
    operators: &'a Operators,
    _deciding: sync::MutexGuard<'a, ()>,
}

impl Operators {
    pub fn new(store: Arc<Store>, moderation: Moderation) -> Arc<Self> {
        let (rulings, (deciding, callers)) = (Rulings::new(moderation), Default::default());
        Arc::new(Self { rulings: Mutex::new(Arc::new(rulings)), deciding, store, callers })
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
