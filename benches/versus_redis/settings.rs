//! What the environment's variables ask for.

use std::env;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::report::{Figures, Sides};

pub struct Settings {
    pub program: PathBuf,
    /// Another build of cardroom, to measure in the same run.
    pub baseline: Option<PathBuf>,
    /// How long a load lasts.
    pub length: Duration,
    pub repeats: Option<NonZeroUsize>,
    /// Arguments for `perf`, which then watches `program` during each load.
    pub perf: Option<String>,
}

impl Settings {
    pub fn from_env() -> Result<Self> {
        let built = || env!("CARGO_BIN_EXE_cardroom").into();
        Ok(Self {
            program: program("CARDROOM_BIN")?.unwrap_or_else(built),
            baseline: program("CARDROOM_BASELINE")?,
            length: Duration::try_from_secs_f64(variable("BENCH_SECONDS")?.unwrap_or(3.0))?,
            repeats: variable("BENCH_REPEATS")?,
            perf: variable("BENCH_PERF")?,
        })
    }

    /// Measures the program, and then the baseline if there is one.
    pub fn beside_baseline(&self, measure: impl Fn(&Path) -> Result<Figures>) -> Result<Sides> {
        let mut sides = vec![("cardroom", measure(&self.program)?)];
        if let Some(baseline) = &self.baseline {
            sides.push(("baseline", measure(baseline)?));
        }
        Ok(sides)
    }
}

fn variable<T: FromStr<Err: Into<anyhow::Error>>>(name: &str) -> Result<Option<T>> {
    let text = env::var(name).ok().filter(|text| !text.is_empty());
    let value = text.map(|text| text.parse().map_err(Into::into)).transpose();
    value.with_context(|| format!("cannot read {name}"))
}

/// Servers run in folders of their own, so a relative path would not do.
fn program(name: &str) -> Result<Option<PathBuf>> {
    let path = variable::<PathBuf>(name)?.map(|path| path.canonicalize()).transpose();
    path.with_context(|| format!("{name} does not name a file"))
}
