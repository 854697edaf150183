//! Keeps a busy server's writes together.

use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Poll;

#[derive(Default)]
pub struct Batch {
    /// The address of the table that played last.
    latest: AtomicUsize,
}

impl Batch {
    /// Lets the tables that are ready play first, so that their writes then come in one run. The
    /// game's code and the kernel's each stay in the CPU's cache, and a client with many sockets
    /// wakes once. A table that has the server to itself does not wait.
    pub fn after_the_others<T>(&self, table: &Arc<T>) -> impl Future<Output = ()> + use<T> {
        let table = Arc::as_ptr(table).addr();
        let mut must_wait = self.latest.swap(table, Relaxed) != table;
        // Tokio's own `yield_now` would also wait for the next look at the sockets.
        poll_fn(move |cx| {
            if !std::mem::take(&mut must_wait) {
                return Poll::Ready(());
            }
            cx.waker().wake_by_ref();
            Poll::Pending
        })
    }
}
