//! What holds of the parser for any line at all. The property tests and the fuzzer share it.

use super::{Command, Join, RoomCommand};
use crate::engine::Name;
use crate::games::Preset;
use crate::protocol::{Error, Settings};

/// Panics if this line makes the parser break a promise.
pub fn check(line: &str) {
    Preset::all().for_each(|game| check_in(game, line));
}

fn check_in(game: Preset, line: &str) {
    let parsed = Command::parse(line, game.rules());
    let padded = format!("  {} ", line.replace(' ', "  "));
    assert_eq!(Command::parse(&padded, game.rules()), parsed, "stray spaces change the meaning");

    match parsed {
        Err(error) => check_error(&error),
        Ok((_, Command::Join(join))) => check_join(&join),
        Ok((_, Command::Watch { room: name, .. } | Command::Ignore(name, _))) => check_name(&name),
        Ok((_, Command::Room(RoomCommand::Say(chat)))) => {
            check_harmless(chat.as_str());
            assert!(chat.as_str().split(' ').all(|word| !word.is_empty()), "{chat:?} is padded");
        }
        Ok(_) => {}
    }
}

fn check_join(Join { name, room, options }: &Join) {
    name.iter().chain(room).for_each(check_name);
    for game in Preset::all() {
        match Settings::preset(game).for_options(options) {
            Err(error) => check_error(&error.into()),
            Ok(settings) => {
                assert!((1..=settings.seats).contains(&settings.players), "{settings}");

                let retyped: Settings = settings.to_string().parse().unwrap();
                assert_eq!(retyped.options(), settings.options());
            }
        }
    }
}

fn check_name(name: &Name) {
    check_harmless(name.as_str());
    assert_eq!(name.as_str().parse().as_ref(), Ok(name), "a name cannot be typed as it is shown");
}

fn check_error(Error { message, .. }: &Error) {
    assert!(!message.is_empty() && message.is_ascii(), "{message:?}");
    check_harmless(message);
}

/// Nothing in it can move a cursor, break a line or turn the text around.
fn check_harmless(text: &str) {
    let harmful = |c: char| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    assert!(!text.contains(harmful), "{text:?}");
}
