//! Keeps one command in flight in each of many rooms, from one thread.
//!
//! It does as little as it can. Under a slower driver, a server spends its time going to sleep and
//! waking up, which hides what a command costs.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use mio::{Events, Poll};

use crate::connection::{Connection, PATIENCE};

/// More connections than any room has.
const TOKENS_A_ROOM: usize = 8;

/// What the connections of one room say.
pub trait Script {
    /// Which connection sends what, or `None` if the room has finished.
    fn next_command(&self) -> Option<(usize, &str)>;
    /// Given all that the sender has read since it sent, moves on if that holds the whole reply.
    fn take_reply(&mut self, reply: &[u8]) -> Result<bool>;
    fn rounds(&self) -> u64;
}

pub struct Room<S> {
    connections: Vec<Connection>,
    script: S,
    /// Who awaits a reply, and since when.
    sent: Option<(usize, Instant)>,
    reply: Vec<u8>,
}

#[derive(Clone, Copy)]
pub enum Pace {
    /// Each room sends as soon as it is answered.
    FlatOut,
    /// The rooms take this many commands a second in rotation.
    PerSecond(u32),
}

#[derive(Default)]
pub struct Totals {
    pub seconds: f64,
    pub rounds: u64,
    /// Read by all connections.
    pub bytes: usize,
    /// Of every command, shortest first.
    reply_times: Vec<Duration>,
}

impl Totals {
    pub fn commands(&self) -> f64 {
        self.reply_times.len() as f64
    }

    pub fn reply_seconds(&self, percentile: usize) -> f64 {
        let time = self.reply_times.get(self.reply_times.len() * percentile / 100);
        time.map_or(f64::NAN, Duration::as_secs_f64)
    }
}

impl<S: Script> Room<S> {
    pub fn new(connections: Vec<Connection>, script: S) -> Self {
        Self { connections, script, sent: None, reply: Vec::new() }
    }

    /// Returns how many commands it sent: none if it awaits a reply or has finished.
    fn send(&mut self) -> Result<usize> {
        let next = self.script.next_command().filter(|_| self.sent.is_none());
        let Some((sender, command)) = next else { return Ok(0) };
        self.sent = Some((sender, Instant::now()));
        self.connections[sender].send(command)?;
        Ok(1)
    }

    /// Reads what one connection has been sent, and says whether that ended the command.
    fn receive(&mut self, reader: usize, buffer: &mut [u8], totals: &mut Totals) -> Result<bool> {
        let own_command = self.sent.filter(|&(sender, _)| sender == reader);
        self.connections[reader].drain(buffer, |bytes| {
            totals.bytes += bytes.len();
            if own_command.is_some() {
                self.reply.extend_from_slice(bytes);
            }
        })?;
        match own_command {
            Some((_, since)) if self.script.take_reply(&self.reply)? => {
                totals.reply_times.push(since.elapsed());
                self.reply.clear();
                self.sent = None;
                Ok(true)
            }
            _ => Ok(false),
        }
    }
}

/// Sends for `length`, or flat out until every room has finished, and awaits the last replies.
pub fn drive<S: Script>(rooms: &mut [Room<S>], pace: Pace, length: Duration) -> Result<Totals> {
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(1024));
    for (number, room) in rooms.iter().enumerate() {
        for (index, connection) in room.connections.iter().enumerate() {
            connection.register(&poll, number * TOKENS_A_ROOM + index)?;
        }
    }
    let rounds = |rooms: &[Room<S>]| rooms.iter().map(|room| room.script.rounds()).sum::<u64>();
    let (mut totals, rounds_before) = (Totals::default(), rounds(rooms));
    let (mut buffer, mut offered, mut awaited) = (vec![0; 1 << 16], 0, 0);
    let start = Instant::now();
    loop {
        let elapsed = start.elapsed();
        let (flat_out, sending) = (matches!(pace, Pace::FlatOut), elapsed < length);
        let due = match pace {
            Pace::FlatOut => rooms.len(),
            Pace::PerSecond(rate) => (elapsed.as_secs_f64() * f64::from(rate)) as usize,
        };
        while sending && offered < due {
            awaited += rooms[offered % rooms.len()].send()?;
            offered += 1;
        }
        if awaited == 0 && (flat_out || !sending) {
            break;
        }
        ensure!(elapsed < length + PATIENCE, "a reply never came");

        poll.poll(&mut events, Some(if flat_out { PATIENCE } else { Duration::from_millis(1) }))?;
        for token in events.iter().map(|event| event.token().0) {
            let room = &mut rooms[token / TOKENS_A_ROOM];
            if room.receive(token % TOKENS_A_ROOM, &mut buffer, &mut totals)? {
                awaited -= 1;
                if flat_out && sending {
                    awaited += room.send()?;
                }
            }
        }
    }
    (totals.seconds, totals.rounds) =
        (start.elapsed().as_secs_f64(), rounds(rooms) - rounds_before);
    totals.reply_times.sort_unstable();
    Ok(totals)
}
