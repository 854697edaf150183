//! One client of a transcript, and how far the transcript has read what it was sent.

use std::io::Write;
use std::net::Shutdown;

use super::pattern::{Captures, Pattern};
use crate::harness::Client;

/// The last line of the answer to `PING`, in text and in JSON.
const PONGS: [&str; 2] = ["Still here.", r#"{"type":"ok","command":"ping"}"#];

pub struct Listener {
    client: Client,
    open: bool,
    pub heard: Vec<String>,
    /// How many of `heard` are behind the transcript.
    read: usize,
}

impl Listener {
    pub fn new(client: Client) -> Self {
        Self { client, open: true, heard: Vec::new(), read: 0 }
    }

    /// Returns once the command has run, and so all that it caused is in every outbox.
    pub fn send(&mut self, command: &str) -> Result<(), String> {
        if !self.open {
            return Err("the connection is closed".to_owned());
        }
        if command.eq_ignore_ascii_case("PING") {
            self.ping("");
        } else {
            self.catch_up_after(&format!("{command}\n"));
        }
        Ok(())
    }

    /// Takes in all that the server has sent so far.
    pub fn catch_up(&mut self) {
        self.catch_up_after("");
    }

    /// The transcript did not write this `PING`, so it does not see the answer.
    fn catch_up_after(&mut self, lines: &str) {
        let start = self.heard.len();
        self.ping(lines);
        let is_answer = |line: &str| PONGS.contains(&line) || line.starts_with(r#"{"type":"ping""#);
        self.heard.extract_if(start.., |line| is_answer(line)).for_each(drop);
    }

    fn ping(&mut self, before: &str) {
        // If the server has closed the connection, reading finds that out.
        let _ = self.client.socket.write_all(format!("{before}PING\n").as_bytes());
        while self.hear().is_some_and(|line| !PONGS.contains(&line)) {}
    }

    fn hear(&mut self) -> Option<&str> {
        let line = self.open.then(|| self.client.line()).flatten();
        self.open = line.is_some();
        self.heard.push(line?);
        self.heard.last().map(String::as_str)
    }

    pub fn unread(&self) -> &[String] {
        &self.heard[self.read..]
    }

    /// A pattern may cover a line that the server wrapped, and so went on with an indent.
    fn find(&self, pattern: &Pattern) -> Option<(usize, Captures)> {
        let lines = self.unread();
        lines.iter().enumerate().find_map(|(at, line)| {
            let mut whole = line.clone();
            let mut rest = lines[at + 1..].iter().take_while(|next| next.starts_with("  "));
            let unwrapped = || {
                rest.find_map(|next| {
                    whole += &format!(" {}", next.trim_start());
                    pattern.captures(&whole).filter(|_| whole.len() > 80)
                })
            };
            Some((at, pattern.captures(line).or_else(unwrapped)?))
        })
    }

    pub fn expect(&mut self, pattern: &Pattern) -> Result<Captures, String> {
        self.catch_up();
        self.read_to(pattern)
    }

    pub fn wait_for(&mut self, pattern: &Pattern) -> Result<Captures, String> {
        if self.find(pattern).is_none() {
            while self.hear().is_some_and(|line| pattern.captures(line).is_none()) {}
        }
        self.read_to(pattern)
    }

    pub fn forbid(&mut self, pattern: &Pattern) -> Result<(), String> {
        self.catch_up();
        self.find(pattern).map_or(Ok(()), |(at, _)| Err(format!("got {}", self.unread()[at])))
    }

    fn read_to(&mut self, pattern: &Pattern) -> Result<Captures, String> {
        let (at, captures) = self.find(pattern).ok_or("no such line was sent")?;
        self.skip(at)?;
        self.read += 1;
        Ok(captures)
    }

    pub fn skip_all(&mut self) -> Result<(), String> {
        self.catch_up();
        self.skip(self.unread().len())
    }

    /// Any line may be passed over but an error, or a refused command could go unnoticed.
    fn skip(&mut self, count: usize) -> Result<(), String> {
        let is_error =
            |line: &&String| line.starts_with("Error: ") || line.starts_with(r#"{"type":"error""#);
        if let Some(error) = self.unread()[..count].iter().find(is_error) {
            return Err(format!("an error was not expected: {error}"));
        }
        self.read += count;
        Ok(())
    }

    /// The server tells the room before it closes its own side, so that is what to wait for.
    pub fn close(&mut self) {
        self.client.socket.shutdown(Shutdown::Write).unwrap();
        while self.hear().is_some() {}
    }

    pub fn expect_closed(&mut self) -> Result<(), String> {
        self.catch_up();
        if self.open { Err("the connection is open".to_owned()) } else { Ok(()) }
    }
}
