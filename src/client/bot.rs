//! One player who follows a strategy.

use super::connection::Outcome;
use super::{Client, Mind, Result, Strategy};
use crate::engine::{Entry, Name, Score, Turn};
use crate::games::Position;
use crate::protocol::{Code, Message};

pub struct Bot {
    client: Client,
    mind: Mind,
    pub name: Option<Name>,
    /// The latest key that it was given.
    pub key: Option<String>,
    turn: Option<Turn<Position>>,
    in_round: bool,
    seated: bool,
    /// It has asked for the next round.
    has_asked: bool,
    /// Its rounds on this connection.
    pub rounds: u64,
    /// As last announced.
    pub score: Score,
}

impl Bot {
    pub async fn connect(address: &str, strategy: Strategy) -> Result<Self> {
        let client = Client::connect(address).await?;
        let (name, key, turn, in_round, seated, has_asked, rounds, score) = Default::default();
        let mind = Mind::new(strategy);
        Ok(Self { client, mind, name, key, turn, in_round, seated, has_asked, rounds, score })
    }

    /// Whether its game cannot be played alone.
    pub fn needs_company(&self) -> bool {
        self.mind.rules().is_some_and(|rules| rules.format().fewest > 1)
    }

    /// Sends a command that must be accepted.
    pub async fn demand(&mut self, command: &str) -> Result<()> {
        Ok(self.ask(command).await??)
    }

    /// Plays until `rounds` have ended. `join` takes the seat again if it is lost, and `ready` asks
    /// for a round.
    pub async fn play(&mut self, rounds: u64, join: &str, ready: &str) -> Result<()> {
        while self.rounds < rounds {
            if let Some(turn) = self.turn.take() {
                // A move that comes too late is refused, and the table has made one already.
                let _ = self.ask(&self.mind.answer(&turn)?).await?;
            } else if !self.seated {
                self.demand(join).await?;
                self.has_asked = false;
            } else if !self.in_round && !self.has_asked {
                self.has_asked = true;
                self.get_ready(ready).await?;
            } else {
                let message = self.client.next().await?;
                self.hear(message);
            }
        }
        Ok(())
    }

    async fn get_ready(&mut self, ready: &str) -> Result<()> {
        match self.ask(ready).await? {
            // Down to less than its bet, the bot bets the minimum. Below that, it buys back in.
            Err(refusal) if refusal.code == Code::NoChips => {
                let format = self.mind.rules().map(|rules| rules.format());
                let least = match format.filter(|format| format.entry == Entry::Staked) {
                    Some(format) => format!("BET {}", format.least_stake),
                    None => "AGAIN".to_owned(),
                };
                if self.ask(&least).await?.is_err() {
                    self.demand("REBUY").await?;
                    self.demand(&least).await?;
                }
                Ok(())
            }
            Err(refusal) if refusal.code == Code::BadBet => Err(refusal.into()),
            _ => Ok(()),
        }
    }

    async fn ask(&mut self, command: &str) -> Result<Outcome> {
        let (messages, outcome) = self.client.ask(command).await?;
        messages.into_iter().for_each(|message| self.hear(message));
        Ok(outcome)
    }

    fn hear(&mut self, message: Message) {
        self.mind.hear(&message);
        let is_me = |name: &Name| self.name.as_ref() == Some(name);
        match message {
            Message::Key { player, key, .. } => (self.name, self.key) = (Some(player), Some(key)),
            Message::Resume { player, .. } => self.name = Some(player),
            Message::Joined(joined) if is_me(&joined.who.name) => self.seated = true,
            Message::Standings(ranking) if ranking.is_final => self.has_asked = false,
            Message::Left { who, .. } if is_me(&who.name) => {
                (self.seated, self.turn, self.in_round) = (false, None, false);
            }
            Message::Turn(turn) if is_me(&turn.hand.who.name) => {
                (self.turn, self.in_round) = (Some(*turn), true)
            }
            Message::Result(result) if is_me(&result.hand.who.name) => self.in_round = true,
            Message::RoundEnd { scores, .. } => {
                let own = scores.scores.iter().find(|row| is_me(&row.player));
                if let Some(row) = own.filter(|_| std::mem::take(&mut self.in_round)) {
                    (self.rounds, self.score) = (self.rounds + 1, row.score);
                    self.has_asked = false;
                }
                self.turn = None;
            }
            _ => {}
        }
    }
}
