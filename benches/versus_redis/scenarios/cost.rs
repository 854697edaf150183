//! What polite play costs.

use anyhow::Result;

use crate::driver::Pace;
use crate::load::{BUSY, BYTES, COMMANDS, CPU, Figure, Load, MEDIAN, MEMORY, P99, ROUNDS};
use crate::report::Sides;
use crate::settings::Settings;
use crate::table::Seating;

const CROWD: Seating = Seating::in_fives(10_000);
const STEADY: Pace = Pace::PerSecond(5000);

fn beside_redis(load: Load, figures: &[Figure]) -> Result<Sides> {
    let ours = load.on_cardroom(&load.settings.program)?;
    let redis = load.on_redis(&ours)?;
    let mut sides = vec![("cardroom", ours.figures(figures)), ("Redis", redis.figures(figures))];
    if let Some(baseline) = &load.settings.baseline {
        sides.push(("baseline", load.on_cardroom(baseline)?.figures(figures)));
    }
    Ok(sides)
}

pub fn cpu(settings: &Settings, seating: Seating) -> Result<Sides> {
    beside_redis(Load::flat_out(settings, seating), &[CPU, COMMANDS, BYTES, BUSY])
}

pub fn latency(settings: &Settings) -> Result<Sides> {
    let load = Load { settings, seating: CROWD, pace: STEADY };
    beside_redis(load, &[MEDIAN, P99, CPU, COMMANDS, MEMORY])
}

pub fn idle(settings: &Settings) -> Result<Sides> {
    beside_redis(Load { settings, seating: CROWD, pace: Pace::PerSecond(0) }, &[BUSY])
}

fn flat_out(
    settings: &Settings,
    rate: Figure,
    sides: [(&'static str, Seating); 2],
) -> Result<Sides> {
    let measure = |(name, seating)| {
        let measured = Load::flat_out(settings, seating).on_cardroom(&settings.program)?;
        Ok((name, measured.figures(&[CPU, rate])))
    };
    sides.into_iter().map(measure).collect()
}

pub fn scale(settings: &Settings) -> Result<Sides> {
    flat_out(settings, COMMANDS, [("10,000", CROWD), ("1,000", Seating::in_fives(1000))])
}

/// A baseline plays the registered side.
pub fn storage(settings: &Settings, guests: Seating) -> Result<Sides> {
    let registered = Seating { registered: true, ..guests };
    let mut sides = flat_out(settings, ROUNDS, [("guests", guests), ("registered", registered)])?;
    if let Some(baseline) = &settings.baseline {
        let measured = Load::flat_out(settings, registered).on_cardroom(baseline)?;
        sides.push(("baseline", measured.figures(&[CPU, ROUNDS])));
    }
    Ok(sides)
}

pub fn holdem(settings: &Settings) -> Result<Sides> {
    let casino = Seating::in_fives(1000);
    let holdem = Seating { game: "holdem players=5 wait=3600 stack=100000", ..casino };
    flat_out(settings, COMMANDS, [("holdem", holdem), ("casino", casino)])
}

fn websocket_beside_tcp(load: Load, figures: &[Figure]) -> Result<Sides> {
    let (web, tcp) = (load.over_websockets()?, load.on_cardroom(&load.settings.program)?);
    Ok(vec![("WebSocket", web.figures(figures)), ("TCP", tcp.figures(figures))])
}

pub fn web_cpu(settings: &Settings) -> Result<Sides> {
    websocket_beside_tcp(Load::flat_out(settings, Seating::alone(1000)), &[CPU, BUSY])
}

pub fn web_memory(settings: &Settings) -> Result<Sides> {
    websocket_beside_tcp(Load { settings, seating: CROWD, pace: STEADY }, &[MEMORY])
}
