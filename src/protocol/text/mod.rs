//! Messages as sentences, for people: "You" for the reader, and names for the others.

pub(super) mod chat;
mod contest;
pub mod greeting;
mod lists;
mod review;
mod room;
mod table;
mod tally;
mod view;

use super::operator::title;
use super::{Farewell, Message, Notice, NoticeCode, RoomConfig};
use crate::engine::Word;
use crate::engine::page::{Page, chips, say};
use crate::games;

pub fn render(message: &Message, page: &mut Page<'_>) {
    match message {
        Message::Joined(joined) => table::joined(joined, page),
        Message::Left { who, reason } => table::left(who, *reason, page),
        Message::Rebuy { who, chips: amount } => {
            page.line(format!("{} back in, for {}", page.does(who, "buy"), chips(*amount)))
        }
        Message::Sitout(who) => room::sitting_out(who, page),
        Message::Cut { next, .. } => say!(page, "Your cut will go into the next shoe ({next:.8})."),
        // A deck for each hand is no news.
        Message::Shuffle(shuffle) if !shuffle.hashes.is_empty() => {}
        Message::Shuffle(shuffle) => table::shuffled(shuffle, page),
        Message::Round { start, opening, game, sole } => {
            page.follow_round(sole.is_none() || *sole != page.reader);
            let rules = game.rules();
            let unit = Word::new(rules.format().phrases.round).title();
            let number = table::round_number(start.round, start.of_match);
            let lineup = rules.describe_lineup(&start.players, opening.as_deref());
            say!(page, "\n--- {unit} {number}{lineup} ---");
            opening.iter().for_each(|event| event.describe(page));
        }
        Message::Turn(turn) => games::describe_turn(turn, page),
        Message::Game(event) => event.describe(page),
        Message::RoundEnd { scores, .. } => tally::render(scores, page),
        Message::Chat { player, text, operator, earlier, .. } => {
            let when = if *earlier { " (earlier)" } else { "" };
            chat::render(&(title(player, *operator) + when), text.as_str(), page);
        }
        Message::Notice(notice) => remark(notice, page),
        Message::Invitation(invitation) => table::invite(invitation, page),
        Message::Greeting => page.line(greeting::USUAL),
        // In one line, for the page to find.
        Message::Motd(text) => page.out.extend(format!("Message of the day: {text}\n").bytes()),
        Message::Report(report) => report.describe(page),
        Message::Error(error) => {
            let stop = if error.message.ends_with(char::is_alphanumeric) { "." } else { "" };
            say!(page, "Error: {}{stop}", error.message);
        }
        Message::Said(said) => page.line(&said.message),
        Message::Key { key, registered: false, .. } => {
            say!(page, "If you are cut off, connect again and type: RESUME {key}");
        }
        Message::Key { player, key, registered: true } => {
            say!(page, "You are registered as {player}. Your name, chips and scores are now kept.");
            say!(page, "Save this line, which brings them back: RESUME {key}");
        }
        Message::Resume { player, room: Some(_), .. } => say!(page, "Welcome back, {player}."),
        Message::Resume { player, room: None, .. } => say!(
            page,
            "Welcome back, {player}. Type JOIN to take a seat, or JOIN {player} and a room."
        ),
        Message::Table(table) => view::render(table, page),
        Message::Score(scores) => lists::scores(scores, page),
        Message::Standings(ranking) => room::standings(ranking, page),
        Message::Who(occupants) => room::occupants(occupants, page),
        Message::Rules(config) => rules(config, page),
        Message::Rooms { rooms, total, yours } => lists::rooms(rooms, *total, yours, page),
        Message::Room(entrance) => room::entrance(entrance, page),
        Message::Recap(told) => {
            page.line("Recap:");
            page.line(told.text.trim());
            page.line("--- End of the recap ---");
        }
        Message::Review { attempt, review } => review::render(review, *attempt, page),
        Message::Top { by, players, you } => lists::top(*by, players, you.as_deref(), page),
        Message::Leaderboard(board) => contest::leaderboard(board, page),
        Message::League(placing) => contest::league(placing, page),
        Message::Attempt(mark) => contest::attempt(mark, page),
        Message::History { rounds } => lists::history(rounds, page),
        Message::Invite(invite) => invite.describe(page),
        Message::Bye { reason } => page.line(farewell(*reason)),
        Message::Hello { .. } | Message::Ok { .. } | Message::Reveal(_) => {}
        Message::Move(_) | Message::Result(_) | Message::Unknown => {}
    }
}

fn remark(Notice { code, message, to_subject }: &Notice, page: &mut Page<'_>) {
    match (to_subject, message.split_once(". ")) {
        (Some((subject, sentence)), _) if page.reader == Some(*subject) => page.line(sentence),
        // It comes every round, and its second sentence is advice.
        (_, Some((news, _))) if *code == NoticeCode::NextRound && !page.is_news("next round") => {
            say!(page, "{news}.")
        }
        _ if *code == NoticeCode::Waiting => {
            page.append(message);
            page.release();
        }
        _ if *code == NoticeCode::Announcement => say!(page, "[announcement] {message}"),
        _ => page.line(message),
    }
}

fn farewell(reason: Farewell) -> &'static str {
    match reason {
        Farewell::Quit => "Goodbye!",
        Farewell::Replaced => {
            "You resumed from another connection, so this one is closing. Goodbye!"
        }
        Farewell::Idle => {
            "You have been silent for too long, so this connection is closing. Goodbye!"
        }
        Farewell::Shutdown => "The server has stopped. Goodbye!",
        Farewell::Http => "This is a card game, not a web server. Connect with nc or telnet.",
        Farewell::Banned => "You, or the address that you come from, are banned from this server.",
        Farewell::Removed => "An operator has deleted your player, or replaced its key. Goodbye!",
    }
}

fn rules(RoomConfig { name, rated, settings }: &RoomConfig, page: &mut Page<'_>) {
    let rated = if *rated { "rated" } else { "unrated" };
    say!(page, "Room {name} plays {}, and is {rated}.", settings.rules.name());
    settings.rules.explain(page);
    let options: Vec<_> =
        settings.options().iter().map(|(key, value)| format!("{key}={value}")).collect();
    for (index, row) in options.chunks(5).enumerate() {
        say!(page, "{:9}{}", if index == 0 { "Options:" } else { "" }, row.join(" "));
    }
}
