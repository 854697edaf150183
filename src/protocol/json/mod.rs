//! Messages as JSON lines, for programs.

mod event;
mod object;
mod view;

use object::Object;

use super::{Message, help, notice};
use crate::records::Ranked;
use crate::table::{Scores, Settings};

/// Raised only by a change that would break a program, which is to say never.
const PROTOCOL: u32 = 1;

pub fn render(message: &Message, out: &mut Vec<u8>) {
    match message {
        Message::Event(event) => event::render(event, out),
        Message::Greeting => {}
        Message::Hello => Object::line(out, "hello").field("protocol", PROTOCOL).end(),
        Message::Ok(verb) => Object::line(out, "ok").word("command", verb.word()).end(),
        Message::Error(error) => {
            Object::line(out, "error")
                .field("code", error.code)
                .field("message", &error.message)
                .end();
        }
        Message::Advisory(advisory) => notice(out, notice::of_server(advisory)),
        Message::Said(verb, message) => {
            Object::line(out, verb.word()).field("message", message).end()
        }
        Message::Help(topic) => {
            Object::line(out, "help").field("message", help::text(*topic)).end()
        }
        Message::Key { player, key, registered } => Object::line(out, "key")
            .field("player", player)
            .field("key", key.to_string())
            .field("registered", registered)
            .end(),
        Message::Resumed { player, registered, room } => Object::line(out, "resume")
            .field("player", player)
            .field("registered", registered)
            .field("room", room)
            .end(),
        Message::Table { view, watchers } => view::render(view, *watchers, out),
        Message::Score(scores) => scored(Object::line(out, "score"), scores).end(),
        Message::Rules(venue) => Object::line(out, "rules")
            .field("room", &venue.name)
            .field("rated", venue.rated)
            .object("rules", |object| rules(object, &venue.settings))
            .end(),
        Message::Rooms { rooms, total } => Object::line(out, "rooms")
            .field("total", total)
            .list("rooms", rooms, |object, room| {
                let settings = &room.venue.settings;
                object
                    .field("room", &room.venue.name)
                    .field("game", settings.rules.game())
                    .field("seated", room.seated)
                    .field("watchers", room.watchers)
                    .field("rated", room.venue.rated)
                    .object("rules", |object| rules(object, settings))
            })
            .end(),
        Message::Chat { player, text } => {
            Object::line(out, "chat").field("player", player).field("text", text).end();
        }
        Message::Hint(values) => {
            Object::line(out, "hint").field("best", values.best()).field("values", values).end()
        }
        Message::Coach { action, best, cost } => {
            Object::line(out, "coach")
                .field("move", action)
                .field("best", best)
                .field("cost", cost)
                .end();
        }
        Message::Top { board, rows } => {
            Object::line(out, "top").field("by", board).list("players", rows, ranked).end();
        }
        Message::History(rounds) => Object::line(out, "history").field("rounds", rounds).end(),
        Message::Bye(reason) => Object::line(out, "bye").field("reason", reason).end(),
    }
}

fn notice(out: &mut Vec<u8>, (code, message): (&'static str, String)) {
    Object::line(out, "notice").word("code", code).field("message", message).end();
}

fn rules<'a>(object: Object<'a>, settings: &Settings) -> Object<'a> {
    let object = object.field("game", settings.rules.game());
    settings.options().into_iter().fold(object, |object, (key, value)| object.field(key, value))
}

fn scored<'a>(object: Object<'a>, scores: &Scores) -> Object<'a> {
    object.field("round", scores.round).list("scores", &scores.rows, |object, row| {
        let (standing, has_chips) = (&row.standing, row.game.has_chips());
        object
            .field("player", &row.name)
            .maybe("game", Some(row.game).filter(|_| scores.across_games))
            .field("wins", standing.wins)
            .field("losses", standing.losses)
            .field("pushes", standing.pushes)
            .maybe("chips", has_chips.then_some(standing.chips))
            .maybe("net", has_chips.then_some(row.net.unwrap_or_default()))
    })
}

fn ranked<'a>(object: Object<'a>, row: &Ranked) -> Object<'a> {
    let (standing, cost) = (&row.account.standing, row.account.skill.per_hundred());
    object
        .field("player", &row.name)
        .field("game", row.game)
        .field("rounds", standing.rounds)
        .field("wins", standing.wins)
        .field("losses", standing.losses)
        .field("pushes", standing.pushes)
        .maybe("chips", row.game.has_chips().then_some(standing.chips))
        .maybe("net", row.game.has_chips().then_some(standing.net))
        .maybe("cost", cost.map(|cost| cost.mean))
        .maybe("cost_error", cost.map(|cost| cost.error))
}
