//! Works out how a class list is laid out: its delimiter, its header and where its students begin.

use std::cmp::Reverse;

use super::error::ListError;
use super::headings::{heads_names, name_columns};
use super::rows::{DELIMITERS, Row, split};
use crate::classroom::student::Delimiter;

/// How far down the header may be, under titles and the like.
const HEADER_WITHIN: usize = 20;
const TITLE_WORDS: [&str; 8] =
    ["class", "course", "roster", "students", "section", "exported", "report", "gradebook"];

pub struct Layout {
    pub delimiter: Delimiter,
    pub header: Vec<String>,
    pub name_columns: Vec<usize>,
    /// All that is under the header.
    pub rows: Vec<Row>,
    /// What was left out above a list of one column.
    pub titles: Vec<Row>,
}

impl Layout {
    pub fn of(text: &str, column: Option<&str>) -> Result<Self, ListError> {
        let mut readings = Vec::new();
        for delimiter in DELIMITERS {
            readings.push((delimiter, split(text, delimiter)?));
        }
        // The right delimiter is the one that splits the header, or failing that, the most rows.
        let merit = |rows: &Vec<Row>| {
            let header = find_header(rows, column).map(|index| rows[index].filled().count());
            (header, rows.iter().filter(|row| row.cells.len() > 1).count())
        };
        let best = readings.into_iter().min_by_key(|(_, rows)| Reverse(merit(rows)));
        let (delimiter, mut rows) = best.unwrap_or_default();
        let delimiter = if delimiter == ';' { Delimiter::Semicolon } else { Delimiter::Comma };
        if rows.is_empty() {
            return Err(ListError::Empty);
        }
        rows.iter().try_for_each(Row::check_quotes)?;

        match find_header(&rows, column) {
            Some(index) if rows[index].filled().count() > 1 => {
                let header = rows.drain(..=index).next_back().map(|row| row.cells);
                let header = header.unwrap_or_default();
                match name_columns(&header, column) {
                    Some(name_columns) => {
                        Ok(Self { delimiter, header, name_columns, rows, titles: Vec::new() })
                    }
                    None => Err(ListError::Ambiguous(listed(&header))),
                }
            }
            Some(index) if !is_table(&rows[index + 1..]) => {
                let heading = rows[index].filled().collect();
                let students = rows.split_off(index + 1);
                rows.pop();
                Ok(Self::one_column(heading, students, rows))
            }
            None if column.is_none() && !is_table(&rows) => {
                let students = rows.split_off(count_titles(&rows));
                Ok(Self::one_column("name".to_owned(), students, rows))
            }
            _ => {
                let headings = listed(&likely_header(&rows).cells);
                Err(match column {
                    Some(column) => ListError::NoSuchColumn { column: column.to_owned(), headings },
                    None => ListError::Ambiguous(headings),
                })
            }
        }
    }

    /// Each whole row is a name, since nobody types quotes around `Lovelace, Ada`.
    fn one_column(heading: String, mut rows: Vec<Row>, titles: Vec<Row>) -> Self {
        for row in &mut rows {
            row.cells = vec![row.filled().collect::<Vec<_>>().join(", ")];
        }
        let (delimiter, header) = (Delimiter::Comma, vec![heading]);
        Self { delimiter, header, name_columns: vec![0], rows, titles }
    }
}

fn find_header(rows: &[Row], column: Option<&str>) -> Option<usize> {
    let is_header = |row: &Row| {
        // A word that other rows have too is a value, like Student in a column of roles.
        let is_value = |index: usize| {
            let mut others = rows.iter().filter(|other| other.cells != row.cells);
            row.filled().count() > 1
                && others.any(|o| o.filled().count() > 1 && o.cell(index) == row.cell(index))
        };
        (0..row.cells.len()).any(|index| heads_names(row.cell(index), column) && !is_value(index))
    };
    let known = |row: &Row| row.filled().filter(|cell| heads_names(cell, column)).count();
    let candidates = rows.iter().take(HEADER_WITHIN).enumerate().filter(|(_, row)| is_header(row));
    // A title such as "Students" gives way to a fuller header, and so does "Name,Biology 101".
    let best = candidates.min_by_key(|(_, row)| Reverse((known(row), row.filled().count())));
    // In a list of names, "Student, Test" is one of them.
    let is_name = |index: usize| {
        let is_partly_known = rows[index].filled().count() > known(&rows[index]);
        column.is_none()
            && is_partly_known
            && index > count_titles(rows)
            && !is_table(&rows[index..=index])
    };
    best.map(|(index, _)| index).filter(|&index| !is_name(index))
}

/// Whether the rows have columns, and are not just names with commas in them.
fn is_table(rows: &[Row]) -> bool {
    let has_columns = |row: &&Row| {
        let text = row.text.trim_end_matches(',');
        let is_name = text.matches(',').count() == text.matches(", ").count()
            && !text.contains(|c: char| c.is_ascii_digit() || "@;\t".contains(c));
        row.filled().count() > 1 && !is_name
    };
    2 * rows.iter().filter(has_columns).count() > rows.len()
}

/// How many lines at the top of a list of names are plainly not names.
fn count_titles(rows: &[Row]) -> usize {
    let is_title = |row: &&Row| {
        let text = row.text.to_lowercase();
        let mut words = text.split(|c: char| !c.is_alphanumeric());
        text.starts_with(['#', '`'])
            || text.starts_with("sep=")
            || text.ends_with(':')
            || (text.contains(' ') && text.contains(|c: char| c.is_ascii_digit()))
            || words.any(|word| TITLE_WORDS.contains(&word))
    };
    // Where most lines look so, as in "Team 1", they are names after all.
    let are_rare = 2 * rows.iter().filter(is_title).count() <= rows.len();
    if are_rare { rows.iter().take_while(is_title).count() } else { 0 }
}

/// The first of the fullest rows near the top.
fn likely_header(rows: &[Row]) -> &Row {
    let fullest = rows.iter().take(HEADER_WITHIN).min_by_key(|row| Reverse(row.filled().count()));
    fullest.unwrap_or(&rows[0])
}

fn listed(headings: &[String]) -> String {
    let headings = headings.iter().filter(|heading| !heading.is_empty());
    headings.map(|heading| format!("\"{heading}\"")).collect::<Vec<_>>().join(", ")
}
