//! Carries out the steps of a transcript.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::listener::Listener;
use super::pattern::{Captures, Pattern, fill_in};
use super::script::{self, Act, Step};
use crate::harness::Server;

/// A client's name, and a line that it was sent.
pub type Heard = (String, String);

/// Returns all that each client was sent, or where and why the transcript failed.
pub fn play(source: impl Display, text: &str) -> Result<Vec<Heard>, String> {
    let (mut stage, lines) = (Stage::default(), script::lines(text));
    for (index, (number, line)) in lines.iter().enumerate() {
        let step = || {
            stage.perform(script::parse(line)?)?;
            if index + 1 == lines.len() { stage.strike() } else { Ok(()) }
        };
        // The harness panics when a server does not start, or a line never comes.
        catch_unwind(AssertUnwindSafe(step))
            .unwrap_or_else(|_| Err("see the panic above".to_owned()))
            .map_err(|why| format!("{source}:{number}: {line}\n{why}"))?;
    }
    Ok(stage.heard)
}

#[derive(Default)]
struct Stage {
    server: Option<Server>,
    clients: BTreeMap<String, Listener>,
    captures: Captures,
    /// By the clients of servers that are gone.
    heard: Vec<Heard>,
}

impl Stage {
    fn perform(&mut self, step: Step<'_>) -> Result<(), String> {
        match step {
            Step::Server(flags) => {
                self.strike()?;
                self.server = Some(Server::start(&flags));
            }
            Step::Clients(names, act) => {
                if matches!(act, Act::Send(_) | Act::Close) {
                    self.skip_all()?;
                }
                for name in names {
                    self.act(name, act).map_err(|why| self.explain(name, &why))?;
                }
            }
        }
        Ok(())
    }

    fn act(&mut self, name: &str, act: Act<'_>) -> Result<(), String> {
        let server = self.server.as_ref().ok_or("a `server` line must come first")?;
        let connection = match act {
            Act::ConnectInJson => Some(server.json()),
            Act::Send(_) if !self.clients.contains_key(name) => Some(server.text()),
            _ => None,
        };
        self.clients.extend(connection.map(|client| (name.to_owned(), Listener::new(client))));

        let client = self.clients.get_mut(name).ok_or("this client has not connected")?;
        let captures = &mut self.captures;
        match act {
            Act::ConnectInJson => {}
            Act::Send(command) => client.send(&fill_in(command, captures))?,
            Act::Expect(line) => captures.extend(client.expect(&Pattern::new(line, captures)?)?),
            Act::Await(line) => captures.extend(client.wait_for(&Pattern::new(line, captures)?)?),
            Act::Forbid(line) => client.forbid(&Pattern::new(line, captures)?)?,
            Act::Close => client.close(),
            Act::ExpectClosed => client.expect_closed()?,
        }
        Ok(())
    }

    fn explain(&self, name: &str, why: &str) -> String {
        let unread = self.clients.get(name).map_or(&[][..], Listener::unread);
        let lines = unread.iter().take(40).map(|line| format!("\n  {name}< {line}"));
        format!("{name}: {why}{}", lines.collect::<String>())
    }

    fn skip_all(&mut self) -> Result<(), String> {
        let mut clients = self.clients.iter_mut();
        clients.try_for_each(|(name, client)| {
            client.skip_all().map_err(|why| format!("{name}: {why}"))
        })
    }

    /// Ends the scene: the server stops, and its clients are forgotten.
    fn strike(&mut self) -> Result<(), String> {
        self.skip_all()?;
        self.server = None;
        for (name, client) in std::mem::take(&mut self.clients) {
            self.heard.extend(client.heard.into_iter().map(|line| (name.clone(), line)));
        }
        Ok(())
    }
}
