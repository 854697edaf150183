use std::io::{self, Write};
use std::time::Duration;

use anyhow::ensure;

use super::arguments::ServerArg;
use super::format::{Format, print_csv, print_json};
use crate::client::load::{self, Load, Summary};
use crate::games::Preset;
use crate::protocol::Settings;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    server: ServerArg,

    /// How many players connect, rounded up to fill the last room
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    connections: u32,

    /// How many of them share a room [default: 5, or 2 in War]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    per_room: Option<u8>,

    /// classic, simple, casino, war or holdem
    #[arg(long, default_value = "casino")]
    game: Preset,

    /// How long to play
    #[arg(long, default_value = "10", value_parser = super::arguments::seconds)]
    seconds: Duration,

    /// Commands a second in all; 0 only connects [default: as many as the server answers]
    #[arg(long, value_name = "N")]
    rate: Option<u32>,

    /// Register every player, so that each round is stored. They stay in the server's database
    #[arg(long)]
    register: bool,

    /// The server's process on this Linux machine, to measure its CPU and memory
    #[arg(long, value_name = "N")]
    pid: Option<u32>,

    /// How to print the result
    #[arg(long, default_value = "table")]
    format: Format,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(args: &Args) -> anyhow::Result<()> {
    let seats = Settings::preset(args.game).seats;
    let per_room = args.per_room.unwrap_or(seats.min(5));
    ensure!(per_room <= seats, "a room of {} has {seats} seats, so lower --per-room", args.game);
    let rooms = args.connections.div_ceil(per_room.into()) as usize;
    let load = Load {
        server: args.server.address(),
        game: args.game,
        per_room,
        register: args.register,
        rooms,
        length: args.seconds,
        rate: args.rate.map(f64::from),
        pid: args.pid,
    };

    rlimit::increase_nofile_limit(u64::MAX)?;
    let summary = load::run(&load).await?;
    match args.format {
        Format::Table => Ok(print_table(&summary, rooms * usize::from(per_room), rooms)?),
        Format::Csv => print_csv([summary]),
        Format::Json => print_json(&summary),
    }
}

fn print_table(summary: &Summary, connections: usize, rooms: usize) -> io::Result<()> {
    let Summary { seconds, commands, rounds, p50_us, p90_us, p99_us, p999_us, max_us, .. } =
        summary;
    let mut out = io::stdout();
    writeln!(out, "Played    {connections} connections in {rooms} rooms, for {seconds:.1} s")?;
    writeln!(out, "Commands  {commands} ({:.0} a second)", summary.commands_per_second)?;
    writeln!(out, "Rounds    {rounds} ({:.0} a second)", summary.rounds_per_second)?;
    writeln!(
        out,
        "Reply us  p50 {p50_us}, p90 {p90_us}, p99 {p99_us}, p99.9 {p999_us}, max {max_us}"
    )?;
    if let Some((cpu, growth)) = summary.server_cpu_seconds.zip(summary.server_growth_bytes) {
        let (each, held) = (1e6 * cpu / (*commands).max(1) as f64, growth / connections as u64);
        writeln!(
            out,
            "Server    {cpu:.2} s of CPU ({each:.1} us a command), {held} bytes a connection"
        )?;
    }
    writeln!(out, "No event was lost or out of order.")
}
