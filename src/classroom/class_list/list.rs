//! Which rows of a list are students, and which of its columns are kept.

use std::collections::HashMap;

use super::error::{ListError, MAX_NAME_CHARS};
use super::headings::{self, id_columns};
use super::layout::Layout;
use super::rows::{self, Row};
use crate::classroom::student::{Columns, MAX_ENTRANTS, Student};

/// A column of the list that has one of these headings gets a number after it.
const RESERVED: [&str; 7] = ["player", "key", "rank", "cost", "mistakes", "attempts", "finished"];
/// What stands in place of a name in a gradebook's other rows, in lower case.
const NOT_STUDENTS: [&str; 5] = ["points possible", "total", "totals", "average", "class average"];

#[derive(Debug, PartialEq, Eq)]
pub struct ClassList {
    pub columns: Columns,
    pub students: Vec<Student>,
    /// For the teacher: each line that was left out though it had something in it, and why.
    pub skipped: Vec<String>,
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
        let ((kept, headings), id_columns) = (kept_columns(&layout), id_columns(&layout.header));
        let (mut students, mut first_lines) = (Vec::new(), HashMap::new());
        for row in &layout.rows {
            let name = name_in(row, &layout)?;
            let ids: Vec<_> = id_columns.iter().map(|&column| row.cell(column)).collect();
            let has_id = ids.iter().any(|id| !id.is_empty());
            let first_line = *first_lines.entry((name.clone(), ids)).or_insert(row.line);
            if !name.contains(char::is_alphanumeric) {
                skipped.push(skip(row, "it has no name"));
            } else if row.cells == layout.header || !is_student(&name, row, &layout) {
                skipped.push(skip(row, &format!("\"{name}\" is not a student")));
            } else if has_id && first_line != row.line {
                skipped.push(skip(row, &format!("it is the student of line {first_line} again")));
            } else {
                let cells = kept.iter().map(|&column| row.cell(column).to_owned()).collect();
                students.push(Student { name, cells });
            }
        }
        if students.is_empty() {
            return Err(ListError::Empty);
        }
        Ok(Self { columns: Columns { headings, delimiter: layout.delimiter }, students, skipped })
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

fn is_student(name: &str, row: &Row, layout: &Layout) -> bool {
    let is_label =
        |cell: &str| NOT_STUDENTS.contains(&cell.trim_end_matches(':').to_lowercase().as_str());
    // Canvas adds this one to a course as soon as the teacher previews it.
    let preview = if layout.name_columns.len() == 2 { "Test Student" } else { "Student, Test" };
    !is_label(name) && !is_label(row.cell(0)) && name != preview
}

/// The columns to keep, with their headings. Empty ones go. So do those that `roster` added to a
/// list that it printed.
fn kept_columns(Layout { header, rows, .. }: &Layout) -> (Vec<usize>, Vec<String>) {
    let is_own_output = ["player", "key"].iter().all(|added| header.iter().any(|h| h == added));
    let is_kept = |&(column, _): &(usize, String)| match header[column].as_str() {
        "" => rows.iter().any(|row| !row.cell(column).is_empty()),
        "alias" | "player" | "key" => !is_own_output,
        _ => true,
    };
    headings::distinct(header, &RESERVED).into_iter().enumerate().filter(is_kept).unzip()
}
