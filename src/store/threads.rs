//! The threads that own the connections, and the jobs that they are sent.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use parking_lot::Mutex;
use rusqlite::Connection;
use tokio::sync::{mpsc, oneshot};
use tokio::time::Instant;

use super::database::at_one_moment;
use super::error::Failed;
use super::writer::{Shared, UPKEEP_EVERY, Write, Writer};

/// The most jobs that wait, and so the most in one commit. Senders wait for room.
const QUEUE: usize = 4096;

enum Job {
    Write(Box<dyn Write>),
    Read(Box<dyn FnOnce(&Connection) + Send>),
    Stop,
}

struct Change<T, F> {
    change: F,
    erases: bool,
    result: Option<T>,
    reply: oneshot::Sender<Result<T, Failed>>,
}

impl<T: Send, F: Fn(&Connection) -> rusqlite::Result<T> + Send> Write for Change<T, F> {
    fn apply(&mut self, db: &Connection) -> rusqlite::Result<()> {
        self.result = Some((self.change)(db)?);
        Ok(())
    }

    fn erases(&self) -> bool {
        self.erases
    }

    fn answer(self: Box<Self>, outcome: Result<(), Failed>) {
        let _ = self.reply.send(outcome.and(self.result.ok_or(Failed::Unchanged)));
    }
}

pub struct Thread {
    jobs: mpsc::Sender<Job>,
    running: Mutex<Option<JoinHandle<()>>>,
}

impl Thread {
    /// Commits whatever has queued up as one transaction.
    pub fn writer(writer: Writer) -> Self {
        Self::spawn("store-writer", move |queue| write(writer, queue))
    }

    pub fn reader(name: &str, db: Connection, shared: Arc<Shared>) -> Self {
        Self::spawn(name, move |mut queue| {
            while let Some(Job::Read(query)) = queue.blocking_recv() {
                let _reading = shared.reading.read();
                query(&db);
            }
        })
    }

    fn spawn(name: &str, work: impl FnOnce(mpsc::Receiver<Job>) + Send + 'static) -> Self {
        let (jobs, queue) = mpsc::channel(QUEUE);
        let thread = thread::Builder::new().name(name.to_owned()).spawn(move || work(queue));
        Self { jobs, running: Some(thread.expect("a thread can be started at start-up")).into() }
    }

    pub fn is_running(&self) -> bool {
        !self.jobs.is_closed()
    }

    pub async fn write<T: Send + 'static>(
        &self,
        change: impl Fn(&Connection) -> rusqlite::Result<T> + Send + 'static,
        erases: bool,
    ) -> Result<T, Failed> {
        let (reply, answer) = oneshot::channel();
        self.send(Job::Write(Box::new(Change { change, erases, result: None, reply }))).await?;
        wait_for(answer).await.unwrap_or(Err(Failed::Unknown))
    }

    pub async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failed> {
        let (reply, answer) = oneshot::channel();
        let job = move |db: &Connection| {
            if !reply.is_closed() {
                match at_one_moment(db, query) {
                    Ok(found) => _ = reply.send(found),
                    Err(error) => tracing::error!(%error, "cannot read the database"),
                }
            }
        };
        self.send(Job::Read(Box::new(job))).await?;
        wait_for(answer).await.ok_or(Failed::Unchanged)
    }

    async fn send(&self, job: Job) -> Result<(), Failed> {
        self.jobs.send(job).await.map_err(|_| Failed::Unchanged)
    }

    /// Blocks until the thread has finished what is queued, and closed its connection.
    pub fn stop(&self) {
        if let Some(thread) = self.running.lock().take() {
            let _ = self.jobs.blocking_send(Job::Stop);
            let _ = thread.join();
        }
    }
}

async fn wait_for<T: Send + 'static>(answer: oneshot::Receiver<T>) -> Option<T> {
    let is_clock_paused = || Instant::now().elapsed().is_zero();
    if cfg!(test) && is_clock_paused() {
        // A paused clock would run on meanwhile, and the thread's speed would order the tasks.
        tokio::task::yield_now().await;
        return std::thread::spawn(|| answer.blocking_recv()).join().ok()?.ok();
    }
    answer.await.ok()
}

fn write(mut writer: Writer, mut queue: mpsc::Receiver<Job>) {
    // Only for its timer: the queue has no blocking wait with a time limit.
    let timer = tokio::runtime::Builder::new_current_thread().enable_time().build();
    let timer = timer.expect("a runtime without sockets needs nothing of the system");
    let mut jobs = Vec::new();
    loop {
        let received = if queue.is_empty() && writer.needs_upkeep() {
            let next = queue.recv_many(&mut jobs, QUEUE);
            timer.block_on(async { tokio::time::timeout(UPKEEP_EVERY, next).await.ok() })
        } else {
            Some(queue.blocking_recv_many(&mut jobs, QUEUE))
        };
        if received == Some(0) {
            return writer.close();
        }
        let mut group = Vec::with_capacity(jobs.len());
        for job in jobs.drain(..) {
            match job {
                Job::Write(write) => group.push(write),
                Job::Read(query) => query(writer.connection()),
                Job::Stop => queue.close(),
            }
        }
        if !group.is_empty() {
            writer.commit(group);
        }
        writer.keep_up();
    }
}
