//! What a player is asked, what they may answer, and what the answer comes to.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::street::Street;
use crate::cards::Card;
use crate::engine::page::series;
use crate::engine::{Argument, Chips, Forbidden, Ground, MoveName, Order};

pub const FOLD: MoveName = MoveName::new("fold");
pub const CHECK: MoveName = MoveName::new("check");
pub const CALL: MoveName = MoveName::new("call");
pub const RAISE: MoveName = MoveName::new("raise");
pub const ALL_IN: MoveName = MoveName::new("allin");

pub const LEAST: Argument = Argument::word("min");
pub const HALF: Argument = Argument::word("half");
pub const POT: Argument = Argument::word("pot");
pub const OR_CHECK: Argument = Argument::word("or check");
/// Of a move such as `call?`, which is answered with the moves that there are.
pub const QUESTION: Argument = Argument::word("?");

/// A decision, as everyone may see it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    pub street: Street,
    pub board: Vec<Card>,
    /// With this street's bets.
    pub pot: Chips,
    /// What calling costs.
    pub call: Chips,
    /// The totals that the player may raise to.
    pub min: Option<Chips>,
    pub max: Option<Chips>,
    /// The total for the street that has to be matched.
    pub price: Chips,
    /// What the player has behind.
    pub chips: Chips,
    /// The part of the pot that a call plays for. A short stack cannot win it all.
    pub can_win: Chips,
    /// How many others have not folded.
    pub opponents: u8,
}

/// A legal move. A raise is to a total for the street.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Fold,
    Check,
    Call,
    Raise(Chips),
}

impl Action {
    pub fn name(self) -> MoveName {
        match self {
            Self::Fold => FOLD,
            Self::Check => CHECK,
            Self::Call => CALL,
            Self::Raise(_) => RAISE,
        }
    }
}

/// As a command.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Raise(total) => write!(f, "{RAISE} {total}"),
            other => other.name().fmt(f),
        }
    }
}

impl From<Action> for Order {
    fn from(action: Action) -> Self {
        match action {
            Action::Raise(total) => Self { verb: RAISE, argument: Argument::Chips(total) },
            other => Self::plain(other.name()),
        }
    }
}

impl Position {
    pub fn moves(&self) -> Vec<MoveName> {
        let passive: &[_] = if self.call.is_zero() { &[CHECK] } else { &[FOLD, CALL] };
        passive.iter().copied().chain(self.min.map(|_| RAISE)).collect()
    }

    /// What is done for a player who does nothing.
    pub fn check_or_fold(&self) -> Action {
        if self.call.is_zero() { Action::Check } else { Action::Fold }
    }

    pub fn check_or_call(&self) -> Action {
        if self.call.is_zero() { Action::Check } else { Action::Call }
    }

    /// The share of the pot that a hand needs for a call to break even.
    pub fn pot_odds(&self) -> f64 {
        self.call.tenths() as f64 / (self.can_win + self.call).tenths().max(1) as f64
    }

    /// A raise by so many quarters of what the pot would be after a call, within the bounds.
    pub fn quarters_of_pot(&self, quarters: u8) -> Option<Chips> {
        let more = (self.pot + self.call).at_odds(quarters, 4).whole_part();
        Some((self.price + more).min(self.max?).max(self.min?))
    }

    fn refuse(&self, ground: Ground, why: &str) -> Result<Action, Forbidden> {
        Err(ground.saying(format!("{why}. You may {}", series(self.choices(), "or"))))
    }

    /// A refusal ends with the moves that are legal.
    pub fn resolve(&self, order: Order) -> Result<Action, Forbidden> {
        let illegal = |why| self.refuse(Ground::IllegalMove, why);
        let (is_free, takes_all) = (self.call.is_zero(), self.call == self.chips);
        match (order.verb, order.argument) {
            (_, QUESTION) => illegal("that was a question, so no move is made"),
            (CALL, OR_CHECK) => Ok(self.check_or_call()),
            (FOLD | CALL, _) if is_free => illegal("there is nothing to call"),
            (CHECK, _) if !is_free => illegal("you cannot check, since there is a bet"),
            // A call may name what it costs, or the total that it comes to.
            (CALL, Argument::Chips(chips)) if chips != self.call && chips != self.price => {
                self.refuse(Ground::BadBet, &format!("a call is not {chips}"))
            }
            (FOLD, _) => Ok(Action::Fold),
            (CHECK | CALL, _) => Ok(self.check_or_call()),
            (ALL_IN, _) if let Some(max) = self.max => Ok(Action::Raise(max)),
            (ALL_IN, _) if takes_all => Ok(Action::Call),
            (RAISE, size) if let Some(bounds) = self.min.zip(self.max) => self.raise(size, bounds),
            (RAISE, _) if takes_all => illegal("you have too few chips to raise"),
            (ALL_IN | RAISE, _) => {
                illegal("you cannot raise, since all that you face is an all-in")
            }
            _ => Err(Forbidden::Illegal),
        }
    }

    fn raise(&self, size: Argument, (min, max): (Chips, Chips)) -> Result<Action, Forbidden> {
        let refuse = |why: String| self.refuse(Ground::BadBet, &why);
        let total = match size {
            Argument::Chips(total) => Some(total),
            Argument::More(more) => Some(self.price + more),
            LEAST => Some(min),
            HALF => self.quarters_of_pot(2),
            POT => self.quarters_of_pot(4),
            _ => None,
        };
        match total {
            None => refuse(format!("say how many whole chips, as in {} {min}", self.verb())),
            Some(total) if total < min => refuse(format!("{total} is too little")),
            Some(total) if total > max => refuse(format!("{total} is more than you have")),
            Some(total) => Ok(Action::Raise(total)),
        }
    }

    fn verb(&self) -> &'static str {
        if self.price.is_zero() { "BET" } else { "RAISE" }
    }

    /// `FOLD`, `CALL (costs 20)` and `RAISE to 40-990`.
    pub fn choices(&self) -> Vec<String> {
        let all_in = if self.call == self.chips { ", all in" } else { "" };
        let mut choices = match self.call {
            Chips::ZERO => vec!["CHECK".to_owned()],
            cost => vec!["FOLD".to_owned(), format!("CALL (costs {cost}{all_in})")],
        };
        let to = if self.price.is_zero() { "" } else { " to" };
        choices.extend(self.min.zip(self.max).map(|(min, max)| match min == max {
            true => format!("ALLIN (raises to {max})"),
            false => format!("{}{to} {min}-{max}", self.verb()),
        }));
        choices
    }
}
