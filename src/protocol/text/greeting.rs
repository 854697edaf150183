//! The first thing that a person reads.

use crate::engine::Name;
use crate::protocol::Mode;

pub const USUAL: &str = "\
Welcome to cardroom! To play blackjack, type JOIN and your name, like this:
  JOIN ann
Or JOIN ann poker, JOIN ann casino (with chips) or JOIN ann war. HELP has more.
Coming back? Type RESUME and your key, or LOGIN and your name and password.";

pub const NO_SSH_KEY: &str = "You came without an SSH key, so you are a guest.";

/// For a terminal, whose user may have given a name. Each line fits 40 columns in two rows.
pub fn over_ssh(name: Option<&Name>, has_key: bool, mode: Mode) -> String {
    let (join, name) = match name {
        Some(name) => (format!("JOIN to play blackjack as {name}"), name.as_str()),
        None => ("JOIN and your name to play blackjack".to_owned(), "ann"),
    };
    let keeping = if has_key {
        "After JOIN, type REGISTER, and this SSH key will remember you."
    } else {
        NO_SSH_KEY
    };
    let plain = if mode == Mode::Color { " For a screen reader, type MODE TEXT." } else { "" };
    format!(
        "Welcome to cardroom!{plain}\n\
         {keeping}\n\
         Coming back? Type RESUME and your key, or LOGIN.\n\
         Type {join}.\n\
         Or JOIN {name} poker. There are casino and war too."
    )
}
