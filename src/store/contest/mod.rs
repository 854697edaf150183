//! The contest's tables.

mod attempts;
mod enrolling;
mod entrants;
mod gradebook;
mod leagues;
mod students;
mod terms;

pub use attempts::Eligibility;
pub use enrolling::{Enrolled, Enrolment, Issue};
pub use gradebook::{Gradebook, KeptAttempt};
