//! The row above the input line: what to type now, and how long there is.

use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::row::{DIM, Row};
use crate::table::{Cue, Scene};

const ASKING: Style = AnsiColor::Yellow.on_default().bold();
const HURRY: Style = AnsiColor::Red.on_default().bold();
const LITTLE_TIME: Duration = Duration::from_secs(10);

pub fn draw(scene: Option<&Scene>, now: Instant, width: usize) -> Row {
    let mut row = Row::new(width);
    let Some(scene) = scene else {
        row.put(DIM, "JOIN to play").put_whole(1, DIM, "· ROOMS · HELP");
        row.put_whole(1, DIM, "· Tab completes").put_whole(1, DIM, "· Ctrl-C leaves");
        return row;
    };
    let left = scene.deadline.map(|deadline| deadline.saturating_duration_since(now));
    let clock =
        left.map(|left| format!("{}s", left.as_millis().div_ceil(1000))).unwrap_or_default();
    let room = width.saturating_sub(clock.len() + 1);

    let (style, lead, words) = words(scene);
    let shortened = |shorten: fn(&str) -> String| {
        words.iter().map(|choice| shorten(choice)).collect::<Vec<_>>().join(" ")
    };
    let forms = [
        format!("{lead}{}", words.join("  ")),
        format!("{lead}{}", words.join(" ")),
        words.join(" "),
        shortened(with_figures),
    ];
    let text = forms.into_iter().find(|text| text.width() <= room || words.is_empty());
    let text = text.unwrap_or_else(|| shortened(|choice| command(choice).to_owned()));
    row.put(style, super::row::clip(&text, room));
    let is_urgent = style == ASKING && left.is_some_and(|left| left <= LITTLE_TIME);
    let gap = row.free().saturating_sub(clock.len()).min(3);
    row.put_whole(gap, if is_urgent { HURRY } else { style }, &clock);
    row
}

/// What a choice begins with.
pub fn command(choice: &str) -> &str {
    choice.split(' ').next().unwrap_or_default()
}

/// `RAISE 40-990` for `RAISE to 40-990`. A figure in brackets is not one to type, and stays so.
fn with_figures(choice: &str) -> String {
    let figures =
        choice.split([' ', '(', ')', ',']).filter(|word| word.starts_with(char::is_numeric));
    match (command(choice), figures.collect::<Vec<_>>().join("-")) {
        (command, figures) if figures.is_empty() => command.to_owned(),
        (command, figures) if choice.contains('(') => format!("{command}({figures})"),
        (command, figures) => format!("{command} {figures}"),
    }
}

/// A lead-in that a narrow window does without, and the commands to choose from.
fn words(Scene { cue, config, .. }: &Scene) -> (Style, String, Vec<String>) {
    let format = config.settings.rules.format();
    let waiting = |text: String| (DIM, text, Vec::new());
    match cue {
        Cue::Move(choices) => (ASKING, "Your move: ".to_owned(), choices.clone()),
        Cue::Invited(invitation) if invitation.commands.is_empty() => {
            waiting(invitation.question.clone())
        }
        Cue::Invited(invitation) => {
            (ASKING, format!("Next {}: ", format.phrases.round), invitation.commands.clone())
        }
        Cue::WaitingForOpponent => waiting("Waiting for an opponent: INVITE, or BOT".to_owned()),
        Cue::WaitingFor(name) => waiting(format!("Waiting for {name}")),
        Cue::WaitingForPlayers => waiting("Waiting for players, or type DEAL".to_owned()),
        Cue::WaitingForDeal => waiting("Waiting for the deal".to_owned()),
        Cue::SittingOut => waiting("Sitting out. AGAIN deals you in".to_owned()),
        Cue::Paused => waiting("The table is paused".to_owned()),
        Cue::Watching => waiting("You are watching".to_owned()),
    }
}
