//! One bound on the memory that all unread output takes.

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::Notify;

use crate::server::limits::UNREAD_OUTPUT;

pub struct Budget {
    used: Gauge,
    exceeded: Notify,
}

impl Budget {
    pub fn new(used: Gauge) -> Self {
        Self { used, exceeded: Notify::new() }
    }

    pub(super) fn update(&self, before: usize, after: usize) {
        let change = after as i64 - before as i64;
        if self.used.inc_by(change) + change > UNREAD_OUTPUT as i64 {
            self.exceeded.notify_one();
        }
    }

    /// Waits until the budget is overspent.
    pub async fn exceeded(&self) {
        self.exceeded.notified().await;
    }

    /// Whether enough has been freed to last for a while.
    pub fn has_slack(&self) -> bool {
        self.used.get() <= UNREAD_OUTPUT as i64 / 4 * 3
    }
}
