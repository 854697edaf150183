//! Load made of real games, with every event checked. It drives many rooms at once, and measures
//! the server.

mod party;
mod sequence;

use std::cell::RefCell;
use std::io;
use std::time::Duration;

use futures::{StreamExt, TryStreamExt, stream};
use hdrhistogram::Histogram;
use party::Party;
use serde::Serialize;
use tokio::time::{Instant, sleep_until, timeout};

use super::Result;
use crate::games::Preset;

/// How many rooms are set up at a time.
const ARRIVING: usize = 64;
/// A run fails if it takes this much longer than it should.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Load {
    pub server: String,
    pub game: Preset,
    pub per_room: u8,
    pub register: bool,
    pub rooms: usize,
    pub length: Duration,
    /// Commands a second in all. Without it, each room goes as fast as it is answered.
    pub rate: Option<f64>,
    /// The server's process, if it is on this machine and is to be measured.
    pub pid: Option<u32>,
}

#[derive(Debug, Serialize)]
pub struct Summary {
    pub seconds: f64,
    pub commands: u64,
    pub rounds: u64,
    pub commands_per_second: f64,
    pub rounds_per_second: f64,
    pub bytes_per_command: f64,
    pub p50_us: u64,
    pub p90_us: u64,
    pub p99_us: u64,
    pub p999_us: u64,
    pub max_us: u64,
    pub server_cpu_seconds: Option<f64>,
    /// How much the server's resident memory grew, from before the first connection.
    pub server_growth_bytes: Option<u64>,
}

struct Totals {
    latencies: Histogram<u64>,
    bytes: usize,
    rounds: u64,
}

pub async fn run(load: &Load) -> Result<Summary> {
    // Names of its own for each run, since a registered one can never be used again.
    let run = rand::random::<u32>() >> 8;
    let open = |number| Party::arrive(load, format!("{run:06x}-{number}"));
    let memory_before = load.pid.map(resident_bytes).transpose()?;
    let arriving =
        stream::iter(0..load.rooms).map(|number| within(PATIENCE, open(number))).buffered(ARRIVING);
    let mut rooms: Vec<Party> = arriving.try_collect().await?;

    let latencies = Histogram::new_with_max(60_000_000, 3).map_err(io::Error::other)?;
    let totals = RefCell::new(Totals { latencies, bytes: 0, rounds: 0 });
    let (cpu_before, start) = (load.pid.map(cpu_seconds).transpose()?, Instant::now());
    let playing =
        rooms.iter_mut().enumerate().map(|(number, room)| play(room, number, load, start, &totals));
    let playing = playing.collect::<stream::FuturesUnordered<_>>().try_collect::<()>();
    // All the rooms are one task. Its budget would run out among them, and starve the last ones.
    within(load.length + PATIENCE, tokio::task::unconstrained(playing)).await?;
    sleep_until(start + load.length).await;

    let (seconds, Totals { latencies, bytes, rounds }) =
        (start.elapsed().as_secs_f64(), totals.into_inner());
    let cpu = load.pid.map(cpu_seconds).transpose()?.zip(cpu_before);
    let memory = load.pid.map(resident_bytes).transpose()?.zip(memory_before);
    let commands = latencies.len();
    Ok(Summary {
        seconds,
        commands,
        rounds,
        commands_per_second: commands as f64 / seconds,
        rounds_per_second: rounds as f64 / seconds,
        bytes_per_command: bytes as f64 / commands.max(1) as f64,
        p50_us: latencies.value_at_quantile(0.5),
        p90_us: latencies.value_at_quantile(0.9),
        p99_us: latencies.value_at_quantile(0.99),
        p999_us: latencies.value_at_quantile(0.999),
        max_us: latencies.max(),
        server_cpu_seconds: cpu.map(|(after, before)| after - before),
        server_growth_bytes: memory.map(|(after, before)| after.saturating_sub(before)),
    })
}

async fn play(
    room: &mut Party,
    number: usize,
    load: &Load,
    start: Instant,
    totals: &RefCell<Totals>,
) -> Result<()> {
    // At a set rate, the rooms take the run's commands in rotation.
    for place in (number..).step_by(load.rooms) {
        let due = match load.rate {
            Some(rate) => Duration::try_from_secs_f64(place as f64 / rate).unwrap_or(Duration::MAX),
            None => Duration::ZERO,
        };
        if due.max(start.elapsed()) >= load.length {
            break;
        } else if due > start.elapsed() {
            sleep_until(start + due).await;
        }
        let step = room.step().await?;
        let mut totals = totals.borrow_mut();
        totals.latencies.saturating_record(step.latency.as_micros() as u64);
        totals.bytes += step.bytes;
        totals.rounds += step.rounds;
    }
    Ok(())
}

async fn within<T>(limit: Duration, work: impl Future<Output = Result<T>>) -> Result<T> {
    let late = |_| io::Error::new(io::ErrorKind::TimedOut, "a reply or an event never came");
    timeout(limit, work).await.map_err(late)?
}

fn proc_file(pid: u32, name: &str) -> io::Result<String> {
    let unreadable = |error| io::Error::other(format!("cannot read /proc/{pid}/{name}: {error}"));
    std::fs::read_to_string(format!("/proc/{pid}/{name}")).map_err(unreadable)
}

/// User and system time of all the process's threads. Linux counts it in hundredths of a second.
fn cpu_seconds(pid: u32) -> io::Result<f64> {
    let stat = proc_file(pid, "stat")?;
    let ticks = stat.rsplit(')').next().unwrap_or_default().split_whitespace().skip(11).take(2);
    Ok(ticks.filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / 100.0)
}

fn resident_bytes(pid: u32) -> io::Result<u64> {
    let status = proc_file(pid, "status")?;
    let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1);
    Ok(kilobytes.and_then(|number| number.parse().ok()).unwrap_or(0) * 1024)
}
