//! Load made of real games, with every event checked.

mod engine;
mod sequence;

use std::collections::VecDeque;
use std::time::Instant;

use engine::{Line, Room, Step};
pub use engine::{Plan, Summary};
use sequence::Sequence;

use super::heard::Heard;
use super::{Error, Strategy};
use crate::games::Preset;

pub struct Load {
    pub server: String,
    pub game: Preset,
    pub per_room: u8,
    pub register: bool,
}

impl Load {
    pub async fn run(&self, plan: &Plan) -> Result<Summary, Error> {
        // Names of its own for each run, since a registered one can never be used again.
        let run = rand::random::<u32>() >> 8;
        engine::run(plan, async |number| Party::arrive(self, format!("{run:06x}-{number}")).await)
            .await
    }
}

/// The players of one room. They mimic the dealer, at the minimum bet.
struct Party {
    lines: Vec<Line>,
    names: Vec<String>,
    /// Who is to send what.
    to_do: VecDeque<(usize, String)>,
    least_bet: f64,
    sequence: Sequence,
    /// What the last command made public.
    broadcast: Vec<u8>,
}

fn is_private(line: &[u8]) -> bool {
    [&br#"{"type":"notice""#[..], br#"{"type":"key""#, br#"{"type":"hello""#]
        .iter()
        .any(|start| line.starts_with(start))
        || !line.starts_with(b"{")
}

impl Party {
    async fn arrive(load: &Load, room: String) -> Result<Self, Error> {
        let least_bet =
            load.game.rules().bets().map_or(0.0, |bets| bets.start().tenths() as f64 / 10.0);
        let (lines, names, to_do) = Default::default();
        let mut party = Self {
            lines,
            names,
            to_do,
            least_bet,
            sequence: Sequence::default(),
            broadcast: Vec::new(),
        };
        // The clocks run, as they do for people, but are too long to play a hand for anyone.
        let table = format!("{room} {} players={} turn=3600 wait=3600", load.game, load.per_room);
        for player in 0..usize::from(load.per_room) {
            let line = Line::connect(&load.server).await;
            party.lines.push(
                line.map_err(|cause| Error::Connect { address: load.server.clone(), cause })?,
            );
            party.names.push(format!("{room}-{player}"));
            party.command(player, "MODE JSON\n").await?;
            party.command(player, &format!("JOIN {room}-{player} {table}\n")).await?;
            if load.register {
                party.command(player, "REGISTER\n").await?;
            }
            if load.game.has_chips() {
                party.to_do.push_back((player, "AGAIN\n".to_owned()));
            }
        }
        Ok(party)
    }

    /// Runs a command, and checks that everyone else is sent just what its sender was.
    async fn command(&mut self, sender: usize, command: &str) -> Result<Step, Error> {
        let (mut step, mut broadcast, sent) =
            (Step::default(), std::mem::take(&mut self.broadcast), Instant::now());
        self.lines[sender].send(command.as_bytes()).await?;
        broadcast.clear();
        loop {
            let line = self.lines[sender].read().await?;
            step.bytes += line.len();
            if line.starts_with(br#"{"type":"ok""#) {
                break;
            } else if line.starts_with(br#"{"type":"error""#) {
                return Err(Error::Refused(
                    serde_json::from_slice::<Heard<'_>>(line)?.message.into_owned(),
                ));
            } else if !is_private(line) {
                broadcast.extend_from_slice(line);
            }
        }
        step.latency = sent.elapsed();

        for (_, other) in self.lines.iter_mut().enumerate().filter(|&(player, _)| player != sender)
        {
            let mut expected = broadcast.as_slice();
            while !expected.is_empty() {
                let line = other.read().await?;
                step.bytes += line.len();
                if !is_private(line) {
                    let differs = || {
                        Error::Protocol("two players in a room heard different events".to_owned())
                    };
                    expected = expected.strip_prefix(line).ok_or_else(differs)?;
                }
            }
        }
        for heard in serde_json::Deserializer::from_slice(&broadcast).into_iter::<Heard<'_>>() {
            step.rounds += u64::from(self.follow(&heard?)?);
        }
        self.broadcast = broadcast;
        Ok(step)
    }

    /// Notes what a public event calls for, and says whether it ends a round.
    fn follow(&mut self, heard: &Heard<'_>) -> Result<bool, Error> {
        self.sequence
            .check(heard, self.names.len())
            .map_err(|fault| Error::Protocol(fault.to_owned()))?;
        let player = |name: &str| {
            let stranger =
                || Error::Protocol("an event for a player who is not in the room".to_owned());
            self.names.iter().position(|known| known == name).ok_or_else(stranger)
        };
        if heard.kind == "turn" {
            let action = Strategy::Mimic.choose(heard, || None);
            self.to_do.push_back((player(heard.player)?, format!("{action} {}\n", heard.id)));
        }
        for score in &heard.scores {
            if score.chips.is_some_and(|chips| chips < self.least_bet) {
                self.to_do.push_back((player(score.player)?, "REBUY\n".to_owned()));
            }
            self.to_do.push_back((player(score.player)?, "AGAIN\n".to_owned()));
        }
        Ok(heard.kind == "round_end")
    }
}

impl Room for Party {
    type Error = Error;

    async fn step(&mut self) -> Result<Step, Error> {
        let stuck = || Error::Protocol("neither a turn nor the end of the round".to_owned());
        let (player, command) = self.to_do.pop_front().ok_or_else(stuck)?;
        self.command(player, &command).await
    }
}
