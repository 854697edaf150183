//! One player who follows a strategy.

use super::{Client, Error, Strategy};
use crate::engine::{Chips, Name, Score, Turn};
use crate::games::{Odds, Position, Rules};
use crate::protocol::{self, Code, Message};

pub struct Bot {
    client: Client,
    strategy: Strategy,
    pub name: Option<Name>,
    /// The latest key that it was given.
    pub key: Option<String>,
    rules: Option<Rules>,
    odds: Option<Odds>,
    turn: Option<Turn<Position>>,
    in_round: bool,
    seated: bool,
    /// Its rounds on this connection.
    pub rounds: u64,
    /// As last announced.
    pub score: Score,
}

impl Bot {
    pub async fn connect(address: &str, strategy: Strategy) -> Result<Self, Error> {
        let client = Client::connect(address).await?;
        let (name, key, rules, odds, turn, in_round, seated, rounds, score) = Default::default();
        Ok(Self { client, strategy, name, key, rules, odds, turn, in_round, seated, rounds, score })
    }

    /// Sends a command that must be accepted.
    pub async fn demand(&mut self, command: &str) -> Result<(), Error> {
        Ok(self.ask(command).await??)
    }

    /// Plays until `rounds` have ended. `join` takes the seat again if it is lost, and `ready` asks
    /// for a round.
    pub async fn play(&mut self, rounds: u64, join: &str, ready: &str) -> Result<(), Error> {
        let mut asked_for = None;
        while self.rounds < rounds {
            if let Some(turn) = self.turn.take() {
                let action = self.strategy.choose(&turn, self.odds.as_ref());
                let action = action.ok_or(Error::Protocol("a turn without moves"))?;
                // A move that comes too late is refused, and the table has made one already.
                let _ = self.ask(&format!("{action} {}", turn.id.0)).await?;
            } else if !self.seated {
                self.demand(join).await?;
                asked_for = None;
            } else if !self.in_round && asked_for != Some(self.rounds) {
                asked_for = Some(self.rounds);
                self.get_ready(ready).await?;
            } else {
                let message = self.client.next().await?;
                self.hear(message);
            }
        }
        Ok(())
    }

    async fn get_ready(&mut self, ready: &str) -> Result<(), Error> {
        match self.ask(ready).await? {
            // Down to less than its bet, the bot bets the minimum. Below that, it buys back in.
            Err(refusal) if refusal.code == Code::NoChips => {
                let bets = self.rules.and_then(|rules| rules.format().bets);
                let least = format!("BET {}", bets.map_or(Chips::ZERO, |bets| *bets.start()));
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

    async fn ask(&mut self, command: &str) -> Result<Result<(), protocol::Error>, Error> {
        let (messages, outcome) = self.client.ask(command).await?;
        messages.into_iter().for_each(|message| self.hear(message));
        Ok(outcome)
    }

    fn hear(&mut self, message: Message) {
        let is_me = |name: &Name| self.name.as_ref() == Some(name);
        match message {
            Message::Key { player, key, .. } => (self.name, self.key) = (Some(player), Some(key)),
            Message::Resume { player, .. } => self.name = Some(player),
            Message::Joined(joined) if is_me(&joined.who.name) => {
                self.sit_down(joined.config.settings.rules)
            }
            Message::Left { who, .. } if is_me(&who.name) => {
                (self.seated, self.turn, self.in_round) = (false, None, false);
            }
            Message::Turn(turn) if is_me(&turn.hand.who.name) => {
                (self.turn, self.in_round) = (Some(turn), true)
            }
            Message::Result(result) if is_me(&result.hand.who.name) => self.in_round = true,
            Message::RoundEnd { scores, .. } => {
                let own = scores.scores.iter().find(|row| is_me(&row.player));
                if let Some(row) = own.filter(|_| std::mem::take(&mut self.in_round)) {
                    (self.rounds, self.score) = (self.rounds + 1, row.score);
                }
                self.turn = None;
            }
            _ => {}
        }
    }

    fn sit_down(&mut self, rules: Rules) {
        self.seated = true;
        if self.rules.replace(rules) != Some(rules) && self.strategy.needs_odds() {
            self.odds = Some(rules.odds());
        }
    }
}
