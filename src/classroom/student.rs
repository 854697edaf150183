//! The class as its lists describe it.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

pub const MAX_ENTRANTS: usize = 10_000;

/// One row of a class list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Student {
    /// As in "Ada Lovelace" or "Lovelace, Ada".
    pub name: String,
    pub cells: Vec<String>,
}

impl Student {
    /// Empty if their list had no such column.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// Takes the name and cells of a row whose cells belong in these `places`.
    pub fn update(&mut self, row: &Self, places: &[usize]) {
        let width = places.iter().map(|place| place + 1).fold(self.cells.len(), usize::max);
        self.cells.resize(width, String::new());
        self.name.clone_from(&row.name);
        places.iter().zip(&row.cells).for_each(|(&place, cell)| self.cells[place].clone_from(cell));
    }
}

/// What is written between cells. It is the class list's own, since that suits the teacher's
/// spreadsheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Delimiter {
    #[default]
    #[serde(rename = ",")]
    Comma,
    #[serde(rename = ";")]
    Semicolon,
}

/// The columns of one class list, or of all that have been registered.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Columns {
    pub headings: Vec<String>,
    pub delimiter: Delimiter,
}

impl Columns {
    /// Where each of these headings is. Those that are new go at the end.
    pub fn place(&mut self, headings: &[String]) -> Vec<usize> {
        let mut known: HashMap<String, usize> = self.headings.iter().cloned().zip(0..).collect();
        let place = |heading: &String| {
            *known.entry(heading.clone()).or_insert_with(|| {
                self.headings.push(heading.clone());
                self.headings.len() - 1
            })
        };
        headings.iter().map(place).collect()
    }
}
