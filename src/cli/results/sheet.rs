//! Some columns of the class list, with figures after them.

use std::io::{self, Write};

use serde_json::Value;

use crate::classroom::{Delimiter, Student, cost_decimals, distinct_headings};
use crate::cli::format::{Format, print_objects, write_table};
use crate::cli::spreadsheet::spreadsheet_csv;
use crate::store::Gradebook;

pub struct Sheet<'a> {
    /// The class list's, and then the figures'.
    headings: Vec<String>,
    /// Which of the class list's are shown.
    columns: Vec<usize>,
    delimiter: Delimiter,
    rows: Vec<(Option<&'a Student>, Vec<Value>)>,
    /// What the figures mean.
    pub legend: String,
}

impl<'a> Sheet<'a> {
    pub fn new(book: &Gradebook, columns: Vec<usize>, added: &[&str], legend: String) -> Self {
        let own: Vec<_> = columns.iter().map(|&at| book.columns.headings[at].clone()).collect();
        let mut headings = distinct_headings(&own, added);
        headings.extend(added.iter().map(|&heading| heading.to_owned()));
        Self { headings, columns, delimiter: book.columns.delimiter, rows: Vec::new(), legend }
    }

    pub fn push(&mut self, student: Option<&'a Student>, figures: impl Into<Vec<Value>>) {
        self.rows.push((student, figures.into()));
    }

    pub fn print(&self, format: Format) -> anyhow::Result<()> {
        let mut out = io::BufWriter::new(io::stdout().lock());
        match format {
            Format::Json => print_objects(&self.headings, self.values())?,
            Format::Csv => out.write_all(&spreadsheet_csv(self.cells(6), self.delimiter)?)?,
            Format::Table => {
                write_table(&mut out, &self.cells(2).collect::<Vec<_>>(), self.columns.len() + 1)?;
                writeln!(out, "\n{}", self.legend)?;
            }
        }
        Ok(out.flush()?)
    }

    fn values(&self) -> impl Iterator<Item = Vec<Value>> {
        self.rows.iter().map(|(student, figures)| {
            let cell = |&column: &usize| student.map_or("", |student| student.cell(column)).into();
            self.columns.iter().map(cell).chain(figures.iter().cloned()).collect()
        })
    }

    /// The header and the rows as text. Costs get as many decimals as tell them apart.
    fn cells(&self, least_decimals: usize) -> impl Iterator<Item = Vec<String>> {
        let cost = self.headings[self.columns.len()..].iter().position(|added| added == "cost");
        let costs = self.rows.iter().filter_map(|(_, figures)| figures[cost?].as_f64());
        let cost_decimals = cost_decimals(costs, least_decimals);
        let text = move |(heading, value): (&String, Value)| match value {
            Value::Null => String::new(),
            Value::String(text) => text,
            Value::Number(number) if number.is_f64() => {
                let decimals = if heading == "cost" { cost_decimals } else { 2 };
                format!("{:.decimals$}", number.as_f64().unwrap_or_default())
            }
            other => other.to_string(),
        };
        let rows = self.values().map(move |row| self.headings.iter().zip(row).map(text).collect());
        [self.headings.clone()].into_iter().chain(rows)
    }
}
