//! `cargo bench` runs every scenario, and `cargo bench -- WORD...` those whose names begin so.
//! It needs Linux and `redis-server`. docs/performance.md explains the method and the variables.

mod connection;
mod driver;
mod load;
mod redis;
mod report;
mod scenarios;
mod server;
mod settings;
mod table;

use anyhow::{Context, Result, ensure};
use scenarios::SCENARIOS;
use settings::Settings;

fn main() -> Result<()> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let settings = Settings::from_env()?;
    // Cargo adds `--bench`.
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let names: Vec<_> = SCENARIOS.iter().map(|scenario| scenario.name).collect();
    for word in &words {
        let is_known = names.iter().any(|name| name.starts_with(word));
        ensure!(is_known, "there is no scenario {word}. Choose from {}", names.join(", "));
    }

    for scenario in SCENARIOS {
        if words.is_empty() || words.iter().any(|word| scenario.name.starts_with(word)) {
            println!("{}: {}", scenario.name, scenario.title);
            let repeats = 0..settings.repeats.map_or(scenario.repeats, usize::from);
            let runs: Result<Vec<_>> = repeats.map(|_| (scenario.run)(&settings)).collect();
            report::print(&runs.context(scenario.name)?);
        }
    }
    Ok(())
}
