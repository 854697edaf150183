//! Reads a class list as a teacher has it: typed one name a line, saved from a spreadsheet, or
//! exported from a gradebook.

mod headings;
mod layout;
mod rows;

#[cfg(test)]
mod tests;

use std::collections::HashMap;

pub(super) use headings::{Meaning, meaning};
use layout::Layout;
use rows::Row;

use super::{MAX_ENTRANTS, Student};

/// What stands in place of a name in a gradebook's other rows, in lower case.
const NOT_STUDENTS: [&str; 5] = ["points possible", "total", "totals", "average", "class average"];
const MAX_NAME_CHARS: usize = 200;

#[derive(Debug, PartialEq, Eq)]
pub struct ClassList {
    pub students: Vec<Student>,
    /// For the teacher: each line that was left out though it had something in it, and why.
    pub skipped: Vec<String>,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    #[error("this is not text in UTF-8. Save it from your spreadsheet as \"CSV UTF-8\"")]
    NotText,
    #[error("there are no students' names in it")]
    Empty,
    #[error("it has more than {MAX_ENTRANTS} students, the most that a contest takes")]
    TooMany,
    #[error(
        "it is not clear which column has the names. The headings are {0}. Choose one with \
         --column, or if those are not headings, add a first row that calls one column Name"
    )]
    Ambiguous(String),
    #[error("no column is headed \"{column}\". The headings are {headings}")]
    NoSuchColumn { column: String, headings: String },
    #[error("line {0} opens a \" that is never closed")]
    OpenQuote(usize),
    #[error("line {0} has more cells than the header. Put \" around a value with a comma in it")]
    ExtraCells(usize),
    #[error("the name on line {0} is over {MAX_NAME_CHARS} characters. Put each on its own line")]
    LongName(usize),
}

impl ClassList {
    /// `column` is the heading of the names, if the teacher gave it.
    pub fn read(bytes: &[u8], column: Option<&str>) -> Result<Self, ListError> {
        let layout = Layout::of(&rows::decode(bytes)?, column)?;
        if layout.rows.len() > MAX_ENTRANTS + NOT_STUDENTS.len() {
            return Err(ListError::TooMany);
        }
        let skip = |row: &Row, why: &str| format!("line {} is left out: {why}", row.line);
        let mut skipped: Vec<_> =
            layout.titles.iter().map(|row| skip(row, "it looks like a title")).collect();
        let (columns, id_columns) = (kept_columns(&layout), id_columns(&layout.header));
        let (mut students, mut first_lines) = (Vec::new(), HashMap::new());
        for row in &layout.rows {
            let name = name_in(row, &layout)?;
            let ids: Vec<_> = id_columns.iter().map(|&column| row.cell(column)).collect();
            let has_id = ids.iter().any(|id| !id.is_empty());
            let first_line = *first_lines.entry((name.clone(), ids)).or_insert(row.line);
            if !name.contains(char::is_alphanumeric) {
                skipped.push(skip(row, "it has no name"));
            } else if row.cells == layout.header || !is_student(&name, row) {
                skipped.push(skip(row, &format!("\"{name}\" is not a student")));
            } else if has_id && first_line != row.line {
                skipped.push(skip(row, &format!("it is the student of line {first_line} again")));
            } else {
                let cell = |(column, heading): &(usize, String)| {
                    (heading.clone(), row.cell(*column).to_owned())
                };
                students.push(Student { name, cells: columns.iter().map(cell).collect() });
            }
        }
        if students.is_empty() { Err(ListError::Empty) } else { Ok(Self { students, skipped }) }
    }
}

fn name_in(row: &Row, layout: &Layout) -> Result<String, ListError> {
    if row.cells.iter().skip(layout.header.len()).any(|cell| !cell.is_empty()) {
        return Err(ListError::ExtraCells(row.line));
    }
    let parts: Vec<_> = layout.name_columns.iter().map(|&column| row.cell(column)).collect();
    let name = parts.join(" ").trim().to_owned();
    if name.chars().count() > MAX_NAME_CHARS {
        Err(ListError::LongName(row.line))
    } else {
        Ok(name)
    }
}

fn is_student(name: &str, row: &Row) -> bool {
    let is_label =
        |cell: &str| NOT_STUDENTS.contains(&cell.trim_end_matches(':').to_lowercase().as_str());
    // Canvas adds this one to a course as soon as the teacher previews it.
    !is_label(name) && !is_label(row.cell(0)) && name != "Student, Test"
}

fn id_columns(header: &[String]) -> Vec<usize> {
    (0..header.len()).filter(|&column| meaning(&header[column]) == Some(Meaning::Id)).collect()
}

/// The columns to keep, with their headings. Empty ones go. So do `player` and `key` in a list
/// that `roster` printed, because a key is never stored.
fn kept_columns(Layout { header, rows, .. }: &Layout) -> Vec<(usize, String)> {
    let is_own_output = ["player", "key"].iter().all(|added| header.iter().any(|h| h == added));
    let is_kept = |&(column, _): &(usize, String)| match header[column].as_str() {
        "" => rows.iter().any(|row| !row.cell(column).is_empty()),
        "player" | "key" => !is_own_output,
        _ => true,
    };
    headings::distinct(header).into_iter().enumerate().filter(is_kept).collect()
}
