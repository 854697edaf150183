//! The operators' commands: who may give them, and what carries each out.

mod accounts;
mod bans;
mod contest;
mod enforcing;
mod lists;
mod mutes;
mod removing;
mod reporting;

use std::sync::Arc;

use super::Session;
use crate::engine::Name;
use crate::engine::page::counted;
use crate::protocol::{
    Chat, Code, Error, Message, NoticeCode, Order, Report, Target, Verb, help, operators_help,
};
use crate::server::connection::Outbox;
use crate::server::connection::transport::Way;
use crate::server::moderation::{Caller, Floor, Rulings};
use crate::server::players::Found;
use crate::server::refusing::{bad_argument, require};
use crate::server::services::Services;
use crate::store::Decision;

/// An operator at work on one command.
struct Desk<'a> {
    services: &'a Services,
    floor: Floor<'a>,
    operator: &'a Caller,
    is_console: bool,
}

impl Session<'_> {
    pub(super) fn is_operator(&self) -> bool {
        self.caller.is_operator(&self.services.operators.rulings())
    }

    pub(super) fn help(&self, topic: Option<Verb>) -> String {
        match topic {
            None if self.permit.way == Way::Console => operators_help(),
            None if self.is_operator() => format!("{}\n{}", help::text(None), operators_help()),
            _ => help::text(topic),
        }
    }

    pub(super) async fn operate(
        &self,
        verb: Verb,
        order: Result<Order, Error>,
    ) -> Result<Message, Error> {
        self.check_operator(verb)?;
        let (order, floor) = (order?, self.services.operators.floor().await);
        // The command before this one may have dismissed them.
        self.check_operator(verb)?;
        let (command, is_console) = (order.to_string(), self.permit.way == Way::Console);
        let desk = Desk { services: self.services, floor, operator: &self.caller, is_console };
        let reply = desk.carry_out(verb, order).await?;
        // It may have taken someone off the rankings, or changed their name.
        self.services.boards.forget();
        self.services.contest.get().inspect(|contest| contest.standings.forget());
        // No player's name has a space.
        let name = self.player().filter(|_| !is_console);
        let by = name.map_or("cardroom admin".to_owned(), |player| player.name().to_string());
        tracing::info!(by, command, "operator");
        Ok(reply)
    }

    fn check_operator(&self, verb: Verb) -> Result<(), Error> {
        let advice = match verb.word() {
            "mute" | "ban" => "To hide someone's chat, type IGNORE and their name",
            _ => "Type HELP for what you can do, or SAY to chat",
        };
        require(self.is_operator(), Code::NotAllowed, format!("that is for operators. {advice}"))
    }
}

impl Desk<'_> {
    async fn carry_out(&self, verb: Verb, order: Order) -> Result<Message, Error> {
        let listed = |report| Message::Report(Box::new(report));
        let sentence = match order {
            Order::WhoAll => return Ok(listed(self.who_all())),
            Order::Chatlog(room) => return self.chat_log(&room).await.map(listed),
            Order::Reports => {
                let reports = self.services.operators.complaints.all();
                return Ok(listed(Report::Reports { reports }));
            }
            Order::Bans => return Ok(listed(self.bans())),
            Order::Ban(Target::Player(name), time) => {
                return self.ban_player(&name, time).await.map(listed);
            }
            Order::Ban(Target::Network(network), time) => {
                return self.ban_network(network, time).await.map(listed);
            }
            Order::ResetKey(name) => return self.reset_key(&name).await.map(listed),
            Order::Unban(Target::Player(name)) => self.unban_player(name).await?,
            Order::Unban(Target::Network(network)) => self.unban_network(network).await?,
            Order::Mute(name, time) => self.mute(&name, time).await?,
            Order::Unmute(name) => self.unmute(name).await?,
            Order::Announce(text) => self.announce(&text).await,
            Order::Motd(text) => self.set_motd(text).await?,
            Order::Close(room) => self.close(&room).await?,
            Order::Rename(old, new) => self.rename(&old, new).await?,
            Order::Delete(name) => self.delete(&name).await?,
            Order::Op(name, is_operator) => self.appoint(&name, is_operator).await?,
            Order::Contest(order) => self.run_contest(order).await?,
            Order::Kick(name) => self.kick(&name).await?,
            Order::Help(topic) => topic.help(),
        };
        Ok(Message::said(verb, sentence))
    }

    fn rulings(&self) -> Arc<Rulings> {
        self.services.operators.rulings()
    }

    async fn find(&self, name: &Name) -> Result<Found, Error> {
        let message = format!("there is no player called {name}. WHO ALL lists those who are here");
        self.services.players.find(name).await?.ok_or_else(|| bad_argument(message))
    }

    /// Operators have no power over each other, so that none can take the server from the rest.
    async fn find_subject(&self, name: &Name) -> Result<Found, Error> {
        let found = self.find(name).await?;
        let may = self.is_console || !self.rulings().is_operator(found.player.registered());
        let why = format!("{name} is an operator, so only cardroom admin can do that");
        require(may, Code::NotAllowed, why).map(|()| found)
    }

    async fn announce(&self, text: &Chat) -> String {
        let notice = NoticeCode::Announcement.saying(text.as_str());
        let everyone = self.services.operators.callers.all();
        for caller in &everyone {
            tell(&caller.outbox, &notice);
            tokio::task::coop::consume_budget().await;
        }
        format!("Announced to {}.", connections(everyone.len()))
    }

    async fn set_motd(&self, text: Option<Chat>) -> Result<String, Error> {
        let (old, new) = (self.rulings().motd.clone(), text.map(|text| text.as_str().to_owned()));
        self.floor.decide(Decision::Motd(new.clone())).await?;
        Ok(match (old, new) {
            (_, Some(new)) => format!("The message of the day is now: {new}"),
            (Some(old), None) => format!("The message of the day is removed. It was: {old}"),
            (None, None) => "There is no message of the day.".to_owned(),
        })
    }
}

/// Writes to another's connection.
fn tell(outbox: &Outbox, message: &Message) {
    outbox.queue(|reader, out| reader.write(message, None, out));
}

fn connections(count: usize) -> String {
    counted(count, "connection", "connections")
}
