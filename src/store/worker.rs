//! A thread that owns a connection, and commits whatever has queued up as one transaction.

use std::thread::{self, JoinHandle};

use rusqlite::{Connection, Transaction, TransactionBehavior};
use tokio::sync::{mpsc, oneshot};

use super::{Database, Registration, RowId, Update, accounts, history};

/// The most jobs that wait, and so the most in one commit. Senders wait for room.
const QUEUE: usize = 4096;

pub enum Change {
    Register(Box<Registration>),
    Save(Vec<Update>),
}

type Query = Box<dyn FnOnce(&Connection) -> rusqlite::Result<()> + Send>;
/// Dropped unanswered if the write fails.
type Reply = oneshot::Sender<Option<RowId>>;

pub enum Job {
    Write(Change, Reply),
    Read(Query),
    Stop,
}

pub fn spawn(name: &str, database: Database) -> (mpsc::Sender<Job>, JoinHandle<()>) {
    let (sender, queue) = mpsc::channel(QUEUE);
    let thread = thread::Builder::new().name(name.to_owned()).spawn(move || work(&database, queue));
    (sender, thread.expect("a thread can be started at start-up"))
}

fn work(database: &Database, mut queue: mpsc::Receiver<Job>) {
    let db = database.connection();
    let (mut jobs, mut changes, mut replies) = (Vec::new(), Vec::new(), Vec::new());
    while queue.blocking_recv_many(&mut jobs, QUEUE) > 0 {
        for job in jobs.drain(..) {
            match job {
                Job::Write(change, reply) => {
                    changes.push(change);
                    replies.push(reply);
                }
                Job::Read(query) => {
                    if let Err(error) = query(db) {
                        tracing::error!(%error, "cannot read the database");
                    }
                }
                Job::Stop => queue.close(),
            }
        }
        if changes.is_empty() {
            continue;
        }
        match commit(db, &changes) {
            Ok(rows) => replies.drain(..).zip(rows).for_each(|(reply, row)| _ = reply.send(row)),
            Err(error) => {
                tracing::error!(%error, changes = changes.len(), "cannot write to the database")
            }
        }
        replies.clear();
        changes.clear();
    }
}

fn commit(db: &Connection, changes: &[Change]) -> rusqlite::Result<Vec<Option<RowId>>> {
    let transaction = Transaction::new_unchecked(db, TransactionBehavior::Immediate)?;
    let rows = changes.iter().map(|change| apply(db, change)).collect::<Result<_, _>>()?;
    transaction.commit()?;
    Ok(rows)
}

fn apply(db: &Connection, change: &Change) -> rusqlite::Result<Option<RowId>> {
    match change {
        Change::Register(registration) => accounts::register(db, registration).map(Some),
        Change::Save(updates) => {
            for Update { player, game, account, round } in updates {
                accounts::save(db, *player, *game, account)?;
                if let Some(round) = round {
                    history::add(db, *player, round)?;
                }
            }
            Ok(None)
        }
    }
}
