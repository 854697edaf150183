//! Plays by searching the server's bytes, without parsing them. Everyone always stands, or calls.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use memchr::memmem::{self, Finder};

use crate::connection::{Connection, ERROR, OK};
use crate::driver::{Room, Script};

static ACCEPTED: LazyLock<Finder> = LazyLock::new(|| Finder::new(OK));
static TURN: LazyLock<Finder> = LazyLock::new(|| Finder::new(r#""moves""#));
static ROUND_END: LazyLock<Finder> = LazyLock::new(|| Finder::new(r#""round_end""#));

#[derive(Clone, Copy)]
pub struct Seating {
    pub connections: usize,
    pub per_room: usize,
    pub game: &'static str,
    pub registered: bool,
}

impl Seating {
    pub const fn alone(connections: usize) -> Self {
        Self { connections, per_room: 1, game: "classic", registered: false }
    }

    /// In `casino` even getting ready is told to the whole room, as each `PUBLISH` is in Redis.
    pub const fn in_fives(connections: usize) -> Self {
        Self { connections, per_room: 5, game: "casino", registered: false }
    }

    pub fn rooms(self) -> usize {
        self.connections / self.per_room
    }

    pub fn seat(self, connect: impl Fn() -> Result<Connection>) -> Result<Vec<Room<Table>>> {
        let open = |room| {
            let (mut connections, mut table) = (Vec::new(), Table::new(self.per_room));
            for seat in 0..self.per_room {
                let mut connection = connect()?;
                let join = format!("JOIN p{room}s{seat} room{room} {}\n", self.game);
                table.follow(connection.ask(&join)?.as_bytes())?;
                if self.registered {
                    connection.ask("REGISTER\n")?;
                }
                connections.push(connection);
            }
            Ok(Room::new(connections, table))
        };
        (0..self.rooms()).map(open).collect()
    }
}

/// Seats are counted from 0.
#[derive(Clone, Copy)]
enum Next {
    Again(usize),
    Rebuy(usize),
    Stand(usize),
    Decline(usize),
    Call(usize),
}

pub struct Table {
    seats: usize,
    next: Next,
    rounds: u64,
}

impl Table {
    pub fn new(seats: usize) -> Self {
        Self { seats, next: Next::Again(0), rounds: 0 }
    }

    /// Acts on the latest turn or end of a round, and says whether there was one.
    pub fn follow(&mut self, bytes: &[u8]) -> Result<bool> {
        let (turn, end) = (TURN.find_iter(bytes).last(), ROUND_END.find_iter(bytes).last());
        if let Some(at) = turn.filter(|_| turn > end) {
            let seat = if self.seats == 1 { 0 } else { seat_in_line(bytes, at)? };
            let moves = bytes[at..].split(|&byte| byte == b']').next().unwrap_or_default();
            let offers = |word: &str| memmem::find(moves, word.as_bytes()).is_some();
            self.next = if offers("stand") {
                Next::Stand(seat)
            } else if offers("decline") {
                Next::Decline(seat)
            } else {
                Next::Call(seat)
            };
        } else if end.is_some() {
            (self.next, self.rounds) = (Next::Again(0), self.rounds + 1);
        }
        Ok(turn.or(end).is_some())
    }
}

fn seat_in_line(bytes: &[u8], within: usize) -> Result<usize> {
    const FIELD: &[u8] = br#""seat":"#;
    let line = &bytes[memchr::memrchr(b'\n', &bytes[..within]).unwrap_or(0)..];
    let at = memmem::find(line, FIELD).context("a turn has no seat")?;
    Ok(usize::from(line[at + FIELD.len()] - b'1'))
}

impl Script for Table {
    fn next_command(&self) -> Option<(usize, &str)> {
        Some(match self.next {
            Next::Again(seat) => (seat, "AGAIN\n"),
            Next::Rebuy(seat) => (seat, "REBUY\n"),
            Next::Stand(seat) => (seat, "STAND\n"),
            Next::Decline(seat) => (seat, "DECLINE\n"),
            Next::Call(seat) => (seat, "C\n"),
        })
    }

    fn take_reply(&mut self, reply: &[u8]) -> Result<bool> {
        if ACCEPTED.find(reply).is_none() {
            let reply = String::from_utf8_lossy(reply);
            match self.next {
                _ if !reply.contains(ERROR) => return Ok(false),
                Next::Again(seat) if reply.contains("no_chips") => self.next = Next::Rebuy(seat),
                _ => bail!("a command was refused: {reply}"),
            }
            return Ok(true);
        }
        match self.next {
            Next::Rebuy(seat) => self.next = Next::Again(seat),
            Next::Again(seat) if seat + 1 < self.seats => self.next = Next::Again(seat + 1),
            _ => return self.follow(reply),
        }
        Ok(true)
    }

    fn rounds(&self) -> u64 {
        self.rounds
    }
}

/// One seat of a table that has a script for each. Like a real bot, it acts on what it reads itself,
/// so the table's bets arrive together.
pub struct Bot {
    seat: usize,
    table: Table,
    last_round: u64,
}

impl Bot {
    pub fn new(seat: usize, seats: usize, last_round: u64) -> Self {
        Self { seat, table: Table { seats, next: Next::Again(seat), rounds: 0 }, last_round }
    }
}

impl Script for Bot {
    fn next_command(&self) -> Option<(usize, &str)> {
        let (_, command) = self.table.next_command()?;
        (self.rounds() < self.last_round).then_some((0, command))
    }

    fn take_reply(&mut self, reply: &[u8]) -> Result<bool> {
        if matches!(self.table.next, Next::Rebuy(_)) || ACCEPTED.find(reply).is_none() {
            return self.table.take_reply(reply);
        }
        if !self.table.follow(reply)? {
            return Ok(false);
        }
        match &mut self.table.next {
            Next::Stand(seat) | Next::Decline(seat) | Next::Call(seat) => {
                return Ok(*seat == self.seat);
            }
            Next::Again(seat) | Next::Rebuy(seat) => *seat = self.seat,
        }
        Ok(true)
    }

    fn rounds(&self) -> u64 {
        self.table.rounds
    }
}
