//! Reads a line as the protocol has it, or failing that, as a person may have meant it.

use super::arguments::Arguments;
use super::verbs::{Reader, Spec};
use super::{Action, Command, RoomCommand, Verb, guess, help, lookup, phrases};
use crate::games::Rules;
use crate::protocol::{Code, Error, operator};
use crate::records::Key;

impl Command {
    /// Reads a line that is not blank, from someone in a room that plays `game`.
    pub fn parse(line: &str, game: Rules) -> Result<(Verb, Self), Error> {
        let line = line.trim();
        // Chat programs put a mark before a command.
        let line = line
            .strip_prefix(['/', '!'])
            .filter(|rest| rest.starts_with(char::is_alphabetic))
            .unwrap_or(line);
        let (first, rest) = split(line);
        if let Some(own) = Self::read_move(line, game) {
            return Ok(own);
        }
        // An operator's command is never guessed at.
        if let Some((verb, order)) = operator::parse(first, rest) {
            return Ok((verb, Self::Operator(Box::new(order))));
        }
        // Another game's word may be a phrase in this one, as `allin` is a bet in casino.
        let is_a_games =
            || matches!(lookup::find(first), Some(Spec { reader: Reader::Game(_), .. }));
        let refusal = match Self::read(line) {
            Some(Ok(command)) if game.has_command(command.0) || !is_a_games() => {
                return Ok(command);
            }
            refused => refused,
        };
        let meant = phrases::readings(line)
            .find_map(|line| Self::read_move(&line, game).or_else(|| Self::read(&line)?.ok()));
        if let Some(meant) = meant.filter(|(_, command)| command.suits_tone_of(line)) {
            return Ok(meant);
        }
        refusal.unwrap_or_else(|| Err(guess::unknown(first, rest)))
    }

    fn read_move(line: &str, game: Rules) -> Option<(Verb, Self)> {
        let (order, turn) = game.read(line).filter(|_| !Key::is_shown_as(split(line).0))?;
        Some((order.verb, Self::Room(RoomCommand::Play(Action::Move(order, turn)))))
    }

    /// There is nothing to read unless the first word is a command, a key or an amount.
    pub(super) fn read(line: &str) -> Option<Result<(Verb, Self), Error>> {
        let (first, rest) = split(line);
        if Key::is_shown_as(first) {
            let advice = "that looks like a key. Type RESUME, a space, and then the key";
            return Some(Err(Error::new(Code::UnknownCommand, advice)));
        }
        let (first, rest) = if is_amount(first) { ("bet", line) } else { (first, rest) };
        lookup::find(first).map(|spec| Self::read_arguments(spec, rest))
    }

    fn read_arguments(spec: &Spec, rest: &str) -> Result<(Verb, Self), Error> {
        let mut words = Arguments::new(spec.verb, spec.form, help::topic, rest);
        let command = match spec.reader {
            Reader::Game(kind) => Self::Room(RoomCommand::Play(words.order(kind)?)),
            Reader::Own(read) => read(&mut words)?,
        };
        words.finish().map(|()| (spec.verb, command))
    }

    /// `hit?` is someone wondering, and `no!` or `21!` is someone watching the cards fall.
    fn suits_tone_of(&self, line: &str) -> bool {
        use RoomCommand::*;
        match self {
            Self::Room(Say(_) | Look | Score | Rules | Ask(_) | Who | Standings(_) | Recap(_)) => {
                true
            }
            Self::Help(_) | Self::Rooms(_) | Self::Top(..) | Self::History(_) => true,
            Self::Room(Answer(false)) => !line.contains(['?', '!']),
            _ if line.starts_with(char::is_numeric) => !line.contains(['?', '!']),
            _ => !line.contains('?'),
        }
    }
}

/// The first word, and the rest.
fn split(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}

fn is_amount(word: &str) -> bool {
    let unsigned = word.trim_start_matches(['-', '+', '$', '£', '€']);
    unsigned.starts_with(|c: char| c.is_ascii_digit()) && !word.ends_with('!')
}
