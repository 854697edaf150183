//! How a tool prints its results.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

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

/// Prints `rows` as objects whose fields keep the order of the `headings`.
pub fn print_objects(
    headings: &[String],
    rows: impl Iterator<Item = Vec<Value>>,
) -> anyhow::Result<()> {
    #[derive(Serialize)]
    struct Object<'a>(#[serde(with = "tuple_vec_map")] Vec<(&'a String, Value)>);
    print_json(&Vec::from_iter(rows.map(|row| Object(headings.iter().zip(row).collect()))))
}

/// Prints `rows` under a header of their field names.
pub fn print_csv(rows: impl IntoIterator<Item = impl Serialize>) -> anyhow::Result<()> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| csv.serialize(row))?;
    Ok(io::stdout().write_all(&csv.into_inner()?)?)
}

/// Lines up `rows` by their width on a screen: the first `text_columns` to the left, and the rest
/// to the right.
pub fn write_table(
    out: &mut impl Write,
    rows: &[impl AsRef<[String]>],
    text_columns: usize,
) -> io::Result<()> {
    let mut widths = vec![0; rows.iter().map(|row| row.as_ref().len()).max().unwrap_or(0)];
    for row in rows {
        for (widest, cell) in widths.iter_mut().zip(row.as_ref()) {
            *widest = cell.width().max(*widest);
        }
    }
    for row in rows {
        let cells = row.as_ref().iter().zip(&widths).enumerate().map(|(column, (cell, widest))| {
            let padding = " ".repeat(widest - cell.width());
            if column < text_columns { format!("{cell}{padding}") } else { padding + cell }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
