//! A thread for the arithmetic of handshakes, so that a burst of them waits its turn there and no
//! table waits behind it.

use std::io;
use std::panic::AssertUnwindSafe;

use futures::future::BoxFuture;
use futures::{FutureExt, StreamExt};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};

/// The thread ends once this is dropped and its work is done.
pub struct HandshakeThread {
    /// Each job holds a connection's permit, which bounds them.
    jobs: mpsc::UnboundedSender<BoxFuture<'static, ()>>,
}

impl HandshakeThread {
    pub fn start() -> io::Result<Self> {
        let (jobs, mut queue) = mpsc::unbounded_channel();
        // Sockets and timers stay with the server's runtime, where the connection goes on.
        let runtime = Handle::current();
        std::thread::Builder::new().name("ssh-handshakes".to_owned()).spawn(move || {
            let jobs = futures::stream::poll_fn(|cx| queue.poll_recv(cx));
            runtime.block_on(jobs.for_each_concurrent(None, |job| job));
        })?;
        Ok(Self { jobs })
    }

    /// Runs `work` there, and drops it if the caller stops waiting. `None` if it panicked.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Option<T> {
        let (mut reply, result) = oneshot::channel();
        let job = async move {
            tokio::select! {
                () = reply.closed() => {}
                Ok(value) = AssertUnwindSafe(work).catch_unwind() => drop(reply.send(value)),
            }
        };
        self.jobs.send(job.boxed()).ok()?;
        result.await.ok()
    }
}
