//! What a player tells a game, and what the game answers.

use super::{Chips, MoveName, Who, Word};

/// One of a game's commands, as it was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub verb: Word,
    pub argument: Argument,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument {
    Nothing,
    Chips(Chips),
    /// So many above what there is.
    More(Chips),
    Word(Word),
    /// It is left for the game to refuse, which can say what would do.
    Unclear,
}

impl Order {
    /// Asks to be in the next round. Every game is sent it.
    pub const AGAIN: Self = Self::plain(Word::new("again"));

    pub const fn plain(verb: Word) -> Self {
        Self { verb, argument: Argument::Nothing }
    }
}

impl Argument {
    pub const OFF: Self = Self::word("off");

    pub const fn word(word: &'static str) -> Self {
        Self::Word(Word::new(word))
    }
}

#[derive(Debug)]
pub struct CommandSpec {
    pub name: Word,
    /// Other ways to type it.
    pub aliases: &'static [&'static str],
    /// What `HELP` says of its arguments, and of it.
    pub form: &'static str,
    pub about: &'static str,
    pub kind: CommandKind,
}

#[derive(Debug)]
pub enum CommandKind {
    /// Answers a turn, whose id may follow.
    Move,
    /// The same, with an amount that only [`super::Game::read`] can read.
    SizedMove,
    /// May come at any time.
    Request {
        /// Reads the rest of the line. `None` if it does not have the form.
        read: fn(&str) -> Option<Argument>,
        /// Unless it is `OFF`, it asks to be in the next round.
        asks_to_play: bool,
        /// Why another game refuses it.
        elsewhere: &'static str,
    },
}

impl CommandSpec {
    pub const fn of_move(name: MoveName, aliases: &'static [&str], about: &'static str) -> Self {
        Self { name, aliases, form: "[turn]", about, kind: CommandKind::Move }
    }
}

/// A seated player, as a game is told of them.
pub struct Asker<'a> {
    pub who: &'a Who,
    /// What they could still stake.
    pub spare: Chips,
    pub may_rebuy: bool,
    pub is_dealt_in: bool,
    /// They have decisions left in the round in play.
    pub is_playing: bool,
    /// They have played, and are being asked whether to play again.
    pub is_asked: bool,
    /// What they have put up for the next round, if they are ready for it, and for the last.
    pub pledge: Option<Chips>,
    pub last_pledge: Option<Chips>,
}

/// What a request has made of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    /// With the chips that they put up for the next round.
    Ready(Chips),
    Unready,
    AsBefore,
}

/// Asks a player who is not ready to get ready.
#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    /// Said first, once to each reader.
    pub tip: Option<String>,
    pub question: String,
    /// What could be typed, if anything.
    pub commands: Vec<String>,
}

impl Invitation {
    pub const PLAY_AGAIN: &str = "Do you want to play again? \"Yes\" or \"No\"?";

    pub fn new(question: impl Into<String>, commands: &[&str]) -> Self {
        let commands = commands.iter().map(|&command| command.to_owned()).collect();
        Self { tip: None, question: question.into(), commands }
    }

    pub fn plain(is_asked: bool) -> Self {
        let question = if is_asked { Self::PLAY_AGAIN } else { "Type AGAIN to be dealt in." };
        Self::new(question, &["AGAIN"])
    }
}

/// Why a game refused an order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Forbidden {
    /// The rules do not allow this move now.
    Illegal,
    /// The rules allow it, but it takes more chips than the player has.
    Unaffordable,
    StillPlaying,
    /// It is another game's request.
    Foreign,
    /// In the game's own words, which say what to do instead.
    Because(Ground, String),
}

/// What a program is told of a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    IllegalMove,
    BadBet,
    NoChips,
    NoHints,
}

impl Ground {
    pub fn saying(self, words: impl Into<String>) -> Forbidden {
        Forbidden::Because(self, words.into())
    }
}

impl Asker<'_> {
    /// What a game with no requests of its own makes of one.
    pub fn plain_request(&self, order: Order) -> Result<Readiness, Forbidden> {
        match order {
            Order::AGAIN if self.is_playing => Err(Forbidden::StillPlaying),
            Order::AGAIN => Ok(Readiness::Ready(Chips::ZERO)),
            _ => Err(Forbidden::Foreign),
        }
    }
}
