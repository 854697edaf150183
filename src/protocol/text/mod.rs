//! Messages as sentences, for people: "You" for the reader, and names for the others.

mod blackjack;
mod event;
mod lists;
mod page;
mod rules;
mod view;
mod war;

use page::{Ink, Page, say};

use super::{Farewell, Message, help, notice};
use crate::game::Move;
use crate::odds::Values;
use crate::table::PlayerId;

const GREETING: &str = "\
Welcome to cardroom! To play blackjack, type JOIN and your name, like this:
  JOIN ann
For chips, type JOIN ann casino. For War, JOIN ann war. HELP lists the rest.
Coming back? Type RESUME and your key.";

pub fn render(message: &Message, reader: Option<PlayerId>, color: bool, out: &mut Vec<u8>) {
    let page = &mut Page { out, reader, ink: Ink { color } };
    match message {
        Message::Event(event) => event::render(event, page),
        Message::Greeting => page.lines(GREETING),
        Message::Hello | Message::Ok(_) => {}
        Message::Error(error) => {
            let stop = if error.message.ends_with(char::is_alphanumeric) { "." } else { "" };
            say!(page, "Error: {}{stop}", error.message);
        }
        Message::Advisory(advisory) => page.line(notice::of_server(advisory).1),
        Message::Said(_, sentence) => page.line(sentence),
        Message::Help(topic) => page.lines(&help::text(*topic)),
        Message::Key { key, registered: false, .. } => {
            say!(page, "If you are cut off, connect again and type: RESUME {key}");
        }
        Message::Key { player, key, registered: true } => {
            say!(page, "You are registered as {player}. Your chips and score are now kept.");
            say!(page, "Save this line, the only way back to them: RESUME {key}");
        }
        Message::Resumed { player, room: Some(_), .. } => say!(page, "Welcome back, {player}."),
        Message::Resumed { player, room: None, .. } => {
            say!(
                page,
                "Welcome back, {player}. Type JOIN to take a seat, or JOIN {player} and a room."
            );
        }
        Message::Table { view, watchers } => view::render(view, *watchers, page),
        Message::Score(scores) => lists::scores(scores, page),
        Message::Rules(venue) => rules::render(venue, page),
        Message::Rooms { rooms, total } => lists::rooms(rooms, *total, page),
        Message::Chat { player, text } => say!(page, "[chat] {player}: {}", text.as_str()),
        Message::Hint(values) => hint(values, page),
        Message::Coach { action, best, cost } => {
            let (action, best, cost) = (title(*action), title(*best), 100.0 * cost);
            let cost = if cost < 0.05 { "under 0.1".to_owned() } else { format!("{cost:.1}") };
            say!(
                page,
                "Coach: {best} was better. On average, {action} costs {cost}% of a bet here."
            );
        }
        Message::Top { board, rows } => lists::top(*board, rows, page),
        Message::History(rounds) => lists::history(rounds, page),
        Message::Bye(reason) => page.line(match reason {
            Farewell::Quit => "Goodbye!",
            Farewell::Replaced => {
                "You resumed from another connection, so this one is closing. Goodbye!"
            }
            Farewell::Idle => {
                "You have been silent for too long, so this connection is closing. Goodbye!"
            }
            Farewell::Shutdown => "The server has stopped. Goodbye!",
            Farewell::Http => "This is a card game, not a web server. Connect with nc or telnet.",
        }),
    }
}

/// `Hit`, as prompts spell it.
fn title(action: Move) -> String {
    let (first, rest) = action.word().split_at(1);
    first.to_uppercase() + rest
}

fn hint(values: &Values, page: &mut Page<'_>) {
    page.line("If you played this hand 100 times, then on average:");
    for (action, value) in values.iter() {
        match 100.0 * value {
            0.0 => say!(page, "  {:<9} would cost nothing", title(action)),
            bets @ ..0.0 => say!(page, "  {:<9} would lose {:.1} bets", title(action), -bets),
            bets => say!(page, "  {:<9} would win {bets:.1} bets", title(action)),
        }
    }
    page.prompt(format_args!("The best move is \"{}\".", title(values.best())));
}
