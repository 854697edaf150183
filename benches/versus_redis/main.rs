//! cardroom beside Redis pub/sub: `cargo bench`, or `cargo bench -- WORD` for the comparisons
//! whose title has that word. It needs Linux and `redis-server`. docs/performance.md explains it.

#[path = "../../src/client/load/engine.rs"]
mod engine;
mod redis;
mod servers;

use anyhow::Result;
use engine::Summary;
use servers::{Shape, cardroom, redis};

/// Each comparison runs its two sides in turn this many times, and reports medians.
const REPEATS: usize = 5;

const BUSY: Shape =
    Shape { connections: 1000, per_room: 5, seconds: 4, rate: None, register: false };
const LONE: Shape = Shape { per_room: 1, ..BUSY };
const CROWD: Shape = Shape { connections: 10_000, ..BUSY };

type Pair = (Summary, Summary);
type Figure = fn(&Summary) -> f64;

const CPU: Figure = |run| 1e6 * run.server_cpu_seconds.unwrap_or(f64::NAN) / run.commands as f64;
const CPU_SHARE: Figure = |run| 100.0 * run.server_cpu_seconds.unwrap_or(f64::NAN) / run.seconds;
const CROWD_MEMORY: Figure =
    |run| run.server_growth_bytes.unwrap_or(0) as f64 / CROWD.connections as f64;
const COMMANDS: Figure = |run| run.commands_per_second;
const ROUNDS: Figure = |run| run.rounds_per_second;

fn beside_redis(shape: Shape) -> Result<Pair> {
    let ours = cardroom(shape)?;
    let theirs = redis(shape, ours.bytes_per_command)?;
    Ok((ours, theirs))
}

fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let cost = [
        ("CPU us a command", CPU),
        ("commands a second", COMMANDS),
        ("bytes a command", |run| run.bytes_per_command),
    ];
    compare("cpu: 1,000 connections, 1 a room; cardroom / Redis", &cost, || beside_redis(LONE))?;
    compare("cpu: 1,000 connections, 5 a room; cardroom / Redis", &cost, || beside_redis(BUSY))?;
    compare(
        "latency: 10,000 connections, 5,000 commands a second; cardroom / Redis",
        &[
            ("p50 us", |run| run.p50_us as f64),
            ("p99 us", |run| run.p99_us as f64),
            ("CPU us a command", CPU),
            ("bytes a player", CROWD_MEMORY),
        ],
        || beside_redis(Shape { rate: Some(5000), seconds: 8, ..CROWD }),
    )?;
    compare("scale: 10,000 connections / 1,000", &cost[..2], || {
        Ok((cardroom(CROWD)?, cardroom(BUSY)?))
    })?;
    for shape in [LONE, BUSY] {
        compare(
            &format!("storage: 1,000 players, {} a room; registered / guests", shape.per_room),
            &[("rounds a second", ROUNDS), ("CPU us a command", CPU)],
            || Ok((cardroom(Shape { register: true, ..shape })?, cardroom(shape)?)),
        )?;
    }
    compare("idle: 10,000 connections; cardroom / Redis", &[("% of a core", CPU_SHARE)], || {
        beside_redis(Shape { rate: Some(0), ..CROWD })
    })
}

fn compare(title: &str, figures: &[(&str, Figure)], run: impl Fn() -> Result<Pair>) -> Result<()> {
    if std::env::args().skip(1).any(|word| !word.starts_with('-') && !title.contains(&word)) {
        return Ok(());
    }
    println!("{title}");
    let pairs: Vec<Pair> = (0..REPEATS).map(|_| run()).collect::<Result<_>>()?;
    for (name, figure) in figures {
        let sorted = |of: &dyn Fn(&Pair) -> f64| {
            let mut values: Vec<f64> = pairs.iter().map(of).collect();
            values.sort_by(f64::total_cmp);
            values
        };
        let (first, second) = (sorted(&|pair| figure(&pair.0)), sorted(&|pair| figure(&pair.1)));
        let ratios = sorted(&|pair| figure(&pair.0) / figure(&pair.1));
        let (middle, low, high) = (REPEATS / 2, ratios[0], ratios[REPEATS - 1]);
        println!(
            "  {name:<18} {:>9.1} / {:<9.1} = {:.2} (from {low:.2} to {high:.2})",
            first[middle], second[middle], ratios[middle]
        );
    }
    Ok(())
}
