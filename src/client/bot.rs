//! One player who follows a strategy.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use super::heard::{Heard, HeardCards};
use super::{Error, Strategy};
use crate::game::blackjack::{Decision, Hand};
use crate::game::{Chips, Move, Rules};
use crate::odds::Analysis;

/// Far above any message that a bot is sent.
const LONGEST_MESSAGE: u64 = 1 << 20;

pub struct Bot {
    server: BufReader<TcpStream>,
    strategy: Strategy,
    pub name: String,
    odds: Option<Analysis>,
    least_bet: Chips,
    /// The `turn` that is open, as it was sent.
    turn: Option<String>,
    in_round: bool,
    seated: bool,
    pub tally: Tally,
}

/// The bot's rounds on this connection, and its score as last announced.
#[derive(Default)]
pub struct Tally {
    pub rounds: u64,
    pub wins: u32,
    pub losses: u32,
    pub pushes: u32,
    pub chips: Option<f64>,
}

/// How a command ended, and the key that it issued, if any.
#[derive(Default)]
struct Reply {
    refusal: Option<(String, String)>,
    key: Option<String>,
}

impl Bot {
    pub fn connect(address: &str, strategy: Strategy) -> Result<Self, Error> {
        let socket = TcpStream::connect(address)
            .map_err(|cause| Error::Connect { address: address.to_owned(), cause })?;
        socket.set_nodelay(true)?;
        let mut bot = Self {
            server: BufReader::new(socket),
            strategy,
            name: String::new(),
            odds: None,
            least_bet: Chips::ZERO,
            turn: None,
            in_round: false,
            seated: false,
            tally: Tally::default(),
        };
        bot.demand("MODE JSON")?;
        Ok(bot)
    }

    /// Sends a command that must be accepted. Returns the key that it issued, if any.
    pub fn demand(&mut self, command: &str) -> Result<Option<String>, Error> {
        let Reply { refusal, key } = self.ask(command)?;
        refusal.map_or(Ok(key), |(_, message)| Err(Error::Refused(message)))
    }

    /// Plays until `rounds` have ended. `join` takes the seat again if it is lost, and `ready` asks
    /// for a round.
    pub fn play(&mut self, rounds: u64, join: &str, ready: &str) -> Result<(), Error> {
        let mut asked_for = None;
        while self.tally.rounds < rounds {
            if let Some(turn) = self.turn.take() {
                let command = self.answer(&turn)?;
                // A move that comes too late is refused, and the table has made one already.
                self.ask(&command)?;
            } else if !self.seated {
                self.demand(join)?;
                asked_for = None;
            } else if !self.in_round && asked_for != Some(self.tally.rounds) {
                asked_for = Some(self.tally.rounds);
                self.get_ready(ready)?;
            } else {
                self.listen(&mut Reply::default())?;
            }
        }
        Ok(())
    }

    fn get_ready(&mut self, ready: &str) -> Result<(), Error> {
        match self.ask(ready)?.refusal {
            // Down to less than its bet, the bot bets the minimum. Below that, it buys back in.
            Some((code, _)) if code == "no_chips" => {
                let least = format!("BET {}", self.least_bet);
                if self.ask(&least)?.refusal.is_some() {
                    self.demand("REBUY")?;
                    self.demand(&least)?;
                }
                Ok(())
            }
            Some((code, message)) if code == "bad_bet" => Err(Error::Refused(message)),
            _ => Ok(()),
        }
    }

    fn answer(&self, line: &str) -> Result<String, Error> {
        let turn: Heard<'_> = serde_json::from_str(line)?;
        Ok(format!("{} {}", self.strategy.choose(&turn, || self.best(&turn, line)), turn.id))
    }

    fn best(&self, turn: &Heard<'_>, line: &str) -> Option<Move> {
        let (odds, HeardCards { cards, dealer }) =
            (self.odds.as_ref()?, serde_json::from_str(line).ok()?);
        let mut hand = Hand::EMPTY;
        for card in cards {
            (hand.total().points < 21).then(|| hand.push(card, odds.rules().aces))?;
        }
        Some(odds.best(&Decision { hand, up: dealer, moves: turn.moves() }))
    }

    fn ask(&mut self, command: &str) -> Result<Reply, Error> {
        self.server.get_mut().write_all(format!("{command}\n").as_bytes())?;
        let mut reply = Reply::default();
        while !self.listen(&mut reply)? {}
        Ok(reply)
    }

    /// Takes in one message, and says whether it ends a command.
    fn listen(&mut self, reply: &mut Reply) -> Result<bool, Error> {
        let mut line = String::new();
        if (&mut self.server).take(LONGEST_MESSAGE).read_line(&mut line)? == 0 {
            return Err(Error::Closed);
        }
        if !line.starts_with('{') {
            return Ok(false);
        }
        let heard: Heard<'_> = serde_json::from_str(&line)?;
        let mine = heard.player == self.name;
        match heard.kind {
            "ok" => return Ok(true),
            "error" => {
                reply.refusal = Some((heard.code.to_owned(), heard.message.into_owned()));
                return Ok(true);
            }
            "key" => (self.name, reply.key) = (heard.player.to_owned(), Some(heard.key.to_owned())),
            "resume" => heard.player.clone_into(&mut self.name),
            "joined" if mine => self.sit_down(&heard)?,
            "left" if mine => self.seated = false,
            "turn" if mine => (self.turn, self.in_round) = (Some(line.clone()), true),
            "result" if mine => self.in_round = true,
            "round_end" => self.end_round(&heard),
            _ => {}
        }
        Ok(false)
    }

    fn sit_down(&mut self, joined: &Heard<'_>) -> Result<(), Error> {
        let rules = Rules::from_json(&joined.rules)
            .ok_or_else(|| Error::Protocol("rules that this program does not know".to_owned()))?;
        self.seated = true;
        self.least_bet = rules.bets().map_or(Chips::ZERO, |bets| *bets.start());
        let wanted = rules.blackjack().filter(|_| self.strategy.needs_odds());
        if wanted != self.odds.as_ref().map(Analysis::rules) {
            self.odds = wanted.map(Analysis::new);
        }
        Ok(())
    }

    fn end_round(&mut self, end: &Heard<'_>) {
        self.turn = None;
        let own = end.scores.iter().find(|score| score.player == self.name);
        if let Some(score) = own.filter(|_| std::mem::take(&mut self.in_round)) {
            let (wins, losses, pushes, chips) =
                (score.wins, score.losses, score.pushes, score.chips);
            self.tally = Tally { rounds: self.tally.rounds + 1, wins, losses, pushes, chips };
        }
    }
}
