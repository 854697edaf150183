//! The players of one room. They mimic the dealer at the minimum bet, or in hold'em, call.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::Load;
use super::sequence::Sequence;
use crate::client::{Client, Error, Result, Strategy};
use crate::engine::{Chips, Entry, Name};
use crate::games::{Event, holdem};
use crate::protocol::Message;

#[derive(Default)]
pub struct Party {
    players: Vec<(Name, Client)>,
    /// Who is to send what.
    to_do: VecDeque<(Name, String)>,
    least_bet: Option<Chips>,
    sequence: Sequence,
}

#[derive(Default)]
pub struct Step {
    /// From sending the command to reading its reply.
    pub latency: Duration,
    /// Read by all of the room's connections.
    pub bytes: usize,
    pub rounds: u64,
}

fn is_public(message: &Message) -> bool {
    let is_dealt = matches!(message, Message::Game(Event::Holdem(holdem::Event::Dealt { .. })));
    !is_dealt && !matches!(message, Message::Notice(_) | Message::Key { .. })
}

impl Party {
    pub async fn arrive(load: &Load, room: String) -> Result<Self> {
        let format = load.game.rules().format();
        let least_bet = format.economy.has_chips().then_some(format.least_stake);
        let mut party = Self { least_bet, ..Self::default() };
        // The clocks run, as they do for people, but are too long to play a hand for anyone.
        let table = format!("{room} {} players={} turn=3600 wait=3600", load.game, load.per_room);
        for number in 0..load.per_room {
            let name = Name::trusted(&format!("{room}-{number}"));
            party.players.push((name.clone(), Client::connect(&load.server).await?));
            party.command(&name, &format!("JOIN {name} {table}")).await?;
            if load.register {
                party.command(&name, "REGISTER").await?;
            }
            party.to_do.extend((format.entry == Entry::Staked).then(|| (name, "AGAIN".to_owned())));
        }
        Ok(party)
    }

    /// Sends one command, and waits until everyone in the room has heard of it.
    pub async fn step(&mut self) -> Result<Step> {
        let next = self.to_do.pop_front();
        let (player, command) =
            next.ok_or(Error::Protocol("neither a turn nor the end of the round"))?;
        self.command(&player, &command).await
    }

    /// Runs a command, and checks that everyone else is sent just what its sender was.
    async fn command(&mut self, sender: &Name, command: &str) -> Result<Step> {
        let own = self.players.iter_mut().find(|(name, _)| name == sender);
        let (_, client) =
            own.ok_or(Error::Protocol("an event for a player who is not in the room"))?;
        let sent = Instant::now();
        let (mut events, outcome) = client.ask(command).await?;
        let mut step = outcome.map(|()| Step { latency: sent.elapsed(), ..Step::default() })?;
        events.retain(is_public);

        for (name, client) in &mut self.players {
            let mut expected = events.iter().filter(|_| name != sender).peekable();
            while expected.peek().is_some() {
                let heard = client.next().await?;
                if is_public(&heard) && expected.next() != Some(&heard) {
                    return Err(Error::Protocol("two players in a room heard different events"));
                }
            }
            step.bytes += std::mem::take(&mut client.received);
        }
        for event in events {
            self.sequence.check(&event, self.players.len()).map_err(Error::Protocol)?;
            step.rounds += u64::from(matches!(event, Message::RoundEnd { .. }));
            self.plan_answers(event);
        }
        Ok(step)
    }

    fn plan_answers(&mut self, event: Message) {
        match event {
            Message::Turn(turn) => {
                let action = Strategy::Mimic.choose(&turn, None);
                let command = action.map(|action| format!("{action} {}", turn.id.0));
                self.to_do.extend(command.map(|command| (turn.hand.who.name, command)));
            }
            Message::RoundEnd { scores, .. } => {
                for row in scores.scores {
                    if row.score.chips < self.least_bet {
                        self.to_do.push_front((row.player.clone(), "REBUY".to_owned()));
                    }
                    self.to_do.push_back((row.player, "AGAIN".to_owned()));
                }
            }
            _ => {}
        }
    }
}
