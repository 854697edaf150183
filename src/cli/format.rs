//! How a tool prints its results.

use std::io::{self, Write};

use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Table,
    /// For spreadsheets, with a header row
    Csv,
    /// For programs, on one line
    Json,
}

// Both build their output first: a closed pipe then fails as a plain `io::Error`, which is what
// `run` knows to forgive.

pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(value)?)?)
}

/// Prints `rows` under a header of their field names.
pub fn print_csv(rows: impl IntoIterator<Item = impl Serialize>) -> anyhow::Result<()> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| csv.serialize(row))?;
    Ok(io::stdout().write_all(&csv.into_inner()?)?)
}
