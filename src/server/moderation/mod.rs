//! Who the operators are, what they have decided, and the connections that they oversee.

mod callers;
mod complaints;
mod operators;
mod rulings;

pub use callers::Caller;
pub use operators::{Floor, Operators};
pub use rulings::Rulings;
