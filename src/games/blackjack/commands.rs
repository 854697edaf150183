//! What a player can type, and what `HELP` says of it.

use super::{Move, betting};
use crate::engine::CommandSpec;

const fn spec(action: Move, aliases: &'static [&str], about: &'static str) -> CommandSpec {
    CommandSpec::of_move(action.name(), aliases, about)
}

pub const SPECS: &[CommandSpec] = &[
    spec(Move::Hit, &["h"], "Takes another card. H for short. In War it flips."),
    spec(Move::Stand, &["s"], "Keeps your hand as it is. S for short."),
    spec(Move::Double, &["d"], "Doubles your whole bet, for exactly one more card. D for short."),
    spec(Move::Split, &["p"], "Makes two hands of a pair, each with your bet. P for short."),
    spec(Move::Surrender, &[], "Gives up your first two cards for half of your bet."),
    spec(Move::Insure, &[], "Bets half as much again, at 2:1, that the dealer has a blackjack."),
    spec(Move::Decline, &[], "Turns down insurance, or an early surrender."),
    betting::SPEC,
];
