//! Keeps a busy server's writes together.

use std::future::poll_fn;
use std::task::Poll;

/// Lets the tables that are ready play first, so that their writes then come in one run. The game's
/// code and the kernel's each stay in the CPU's cache, and a client with many sockets wakes once.
/// Tokio's own `yield_now` would also wait for the next look at the sockets.
pub async fn after_the_other_tables() {
    let mut has_waited = false;
    poll_fn(|cx| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        cx.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}
