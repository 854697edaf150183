//! How long ordinary players wait beside connections that never stop sending.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use memchr::memchr_iter;
use mio::{Events, Poll};

use crate::connection::{Connection, lone_players};
use crate::driver::{Pace, drive};
use crate::report::Sides;
use crate::server::Server;
use crate::settings::Settings;
use crate::table::Seating;

const PIPERS: usize = 256;
/// A piper keeps between one and two batches of commands unanswered.
const BATCH: usize = 1000;
/// In JSON, `PING` and `ROOMS` each bring one message and an `ok`.
const LINES_A_REPLY: usize = 2;
const LINES_A_BATCH: usize = BATCH * LINES_A_REPLY;
const BYSTANDERS: Seating = Seating::alone(100);

pub fn bystanders(settings: &Settings, command: &str, open_rooms: usize) -> Result<Sides> {
    settings.beside_baseline(|program| {
        let server = Server::cardroom(program)?;
        let connect = || Connection::json(server.address);
        let _crowd = lone_players(server.address, open_rooms)?;
        let mut tables = BYSTANDERS.seat(connect)?;
        let mut pipers: Vec<_> = (0..PIPERS).map(|_| connect()).collect::<Result<_>>()?;

        let done = AtomicBool::new(false);
        let (waits, piped) = thread::scope(|scope| {
            let piping = scope.spawn(|| keep_piping(&mut pipers, command, &done));
            let waits = drive(&mut tables, Pace::PerSecond(200), settings.length);
            done.store(true, Relaxed);
            (waits, piping.join().expect("the pipers do not panic"))
        });
        let (p99, piped_a_second) = (waits?.reply_seconds(99), piped?);
        Ok(vec![
            ("p99, in commands of each", p99 * piped_a_second / PIPERS as f64),
            ("p99 reply, ms", 1e3 * p99),
            ("piped commands a second", piped_a_second),
        ])
    })
}

/// Returns how many commands a second were answered.
fn keep_piping(pipers: &mut [Connection], command: &str, done: &AtomicBool) -> Result<f64> {
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(PIPERS));
    let (batch, mut buffer, mut lines) = (command.repeat(BATCH), vec![0; 1 << 20], [0; PIPERS]);
    let start = Instant::now();
    for (number, piper) in pipers.iter_mut().enumerate() {
        piper.send(&batch.repeat(2))?;
        piper.register(&poll, number)?;
    }
    while !done.load(Relaxed) {
        poll.poll(&mut events, Some(Duration::from_millis(10)))?;
        for number in events.iter().map(|event| event.token().0) {
            let (piper, lines) = (&mut pipers[number], &mut lines[number]);
            let batches_before = *lines / LINES_A_BATCH;
            piper.drain(&mut buffer, |bytes| *lines += memchr_iter(b'\n', bytes).count())?;
            for _ in batches_before..*lines / LINES_A_BATCH {
                piper.send(&batch)?;
            }
        }
    }
    let answered = lines.iter().sum::<usize>() / LINES_A_REPLY;
    Ok(answered as f64 / start.elapsed().as_secs_f64())
}
