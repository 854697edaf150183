//! A player's terminal, without I/O: keys go in, and lines and frames come out.

mod cards;
mod completion;
mod editor;
mod keys;
mod place;
mod row;
mod screen;
mod status;
mod story;
mod table;
mod tty;

#[cfg(test)]
mod tests;

pub use screen::Size;
pub use tty::Terminal;
