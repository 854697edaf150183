//! Reads a class list as a teacher has it: typed one name a line, saved from a spreadsheet, or
//! exported from a gradebook.

mod error;
mod headings;
mod layout;
mod list;
mod rows;
#[cfg(test)]
mod tests;

pub use headings::distinct as distinct_headings;
pub(super) use headings::{id_columns, identifies};
pub use list::ClassList;
