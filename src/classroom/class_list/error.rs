//! Why a class list is refused.

use crate::classroom::student::MAX_ENTRANTS;

pub const MAX_NAME_CHARS: usize = 200;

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
