//! The list of scenarios.

mod bots;
mod contest;
mod cost;
mod frozen;
mod league;
mod pipers;
mod ssh;
mod stopping;

use anyhow::Result;

use crate::report::Sides;
use crate::settings::Settings;
use crate::table::Seating;

pub struct Scenario {
    pub name: &'static str,
    pub title: &'static str,
    pub repeats: usize,
    /// Runs each side once, on a fresh server.
    pub run: fn(&Settings) -> Result<Sides>,
}

pub const SCENARIOS: &[Scenario] = &[
    Scenario {
        name: "cpu-alone",
        title: "1,000 connections flat out, 1 a room",
        repeats: 5,
        run: |settings| cost::cpu(settings, Seating::alone(1000)),
    },
    Scenario {
        name: "cpu-five",
        title: "1,000 connections flat out, 5 a room",
        repeats: 5,
        run: |settings| cost::cpu(settings, Seating::in_fives(1000)),
    },
    Scenario {
        name: "cpu-holdem",
        title: "1,000 connections flat out, 5 a room",
        repeats: 5,
        run: cost::holdem,
    },
    Scenario {
        name: "latency",
        title: "10,000 connections, 5 a room, 5,000 commands a second",
        repeats: 3,
        run: cost::latency,
    },
    Scenario {
        name: "scale",
        title: "10,000 connections flat out against 1,000, 5 a room",
        repeats: 3,
        run: cost::scale,
    },
    Scenario { name: "idle", title: "10,000 silent connections", repeats: 1, run: cost::idle },
    Scenario {
        name: "storage-alone",
        title: "1,000 players of casino flat out, 1 a room",
        repeats: 3,
        run: |settings| cost::storage(settings, Seating { game: "casino", ..Seating::alone(1000) }),
    },
    Scenario {
        name: "storage-five",
        title: "1,000 players flat out, 5 a room",
        repeats: 3,
        run: |settings| cost::storage(settings, Seating::in_fives(1000)),
    },
    Scenario {
        name: "bots-alone",
        title: "one bot flat out",
        repeats: 3,
        run: |settings| bots::in_step(settings, Seating::alone(1)),
    },
    Scenario {
        name: "bots-five",
        title: "one table of five flat out, one command at a time",
        repeats: 3,
        run: |settings| bots::in_step(settings, Seating::in_fives(5)),
    },
    Scenario {
        name: "bots-independent",
        title: "one table of five bots flat out, each on its own",
        repeats: 3,
        run: bots::independent,
    },
    Scenario {
        name: "pipe-ping",
        title: "bystanders beside 256 connections that pipe in PING",
        repeats: 3,
        run: |settings| pipers::bystanders(settings, "PING\n", 0),
    },
    Scenario {
        name: "pipe-rooms",
        title: "bystanders beside 256 connections that pipe in ROOMS, with 19,000 open",
        repeats: 1,
        run: |settings| pipers::bystanders(settings, "ROOMS\n", 19_000),
    },
    Scenario {
        name: "frozen",
        title: "1,500 watchers who never read, at three busy tables",
        repeats: 1,
        run: frozen::watchers,
    },
    Scenario {
        name: "bye",
        title: "SIGTERM with 19,000 connections",
        repeats: 1,
        run: stopping::goodbyes,
    },
    Scenario {
        name: "web-cpu",
        title: "1,000 connections flat out, 1 a room",
        repeats: 5,
        run: cost::web_cpu,
    },
    Scenario {
        name: "web-memory",
        title: "10,000 connections, 5 a room, 5,000 commands a second",
        repeats: 1,
        run: cost::web_memory,
    },
    Scenario {
        name: "ssh",
        title: "300 players with terminals, 5 a room",
        repeats: 1,
        run: ssh::memory,
    },
    Scenario {
        name: "restart",
        title: "a graceful stop and a start, with 10,000 guests",
        repeats: 3,
        run: stopping::restart,
    },
    Scenario {
        name: "contest",
        title: "200 students who each play 1,000 rounds of casino",
        repeats: 1,
        run: contest::attempts,
    },
    Scenario {
        name: "league",
        title: "30 bots that play 2,000 hands a pair, beside a table of five",
        repeats: 1,
        run: league::round_robin,
    },
];
