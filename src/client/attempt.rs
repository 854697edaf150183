//! Plays in the contest, as a benchmark.

use std::time::Duration;

use super::{Client, Error, Mind, Result, Strategy};
use crate::classroom::{Leaderboard, Placing};
use crate::engine::{Name, Review, Turn};
use crate::games::Position;
use crate::protocol::{Message, NoticeCode};

/// The waits before each try at connecting again.
const RETRY_MILLISECONDS: [u64; 6] = [100, 1000, 2000, 4000, 8000, 15_000];

const ENTER: &str = "ATTEMPT BENCHMARK";

pub struct Student<'a> {
    address: &'a str,
    key: &'a str,
    mind: Mind,
    client: Client,
    pub name: Option<Name>,
    /// Where the latest `RESUME` put them.
    room: Option<Name>,
    turn: Option<Turn<Position>>,
    round: u64,
    is_finished: bool,
    /// In a league, on this connection.
    is_entered: bool,
    placing: Option<Placing>,
}

impl<'a> Student<'a> {
    pub async fn connect(address: &'a str, key: &'a str, strategy: Strategy) -> Result<Self> {
        let client = Client::connect(address).await?;
        let (name, room, turn, round, is_finished, is_entered, placing) = Default::default();
        let mind = Mind::new(strategy);
        let mut student = Self {
            address,
            key,
            mind,
            client,
            name,
            room,
            turn,
            round,
            is_finished,
            is_entered,
            placing,
        };
        student.ask(&format!("RESUME {key}")).await?;
        Ok(student)
    }

    /// Plays every round as a benchmark, and returns how many there were. `progress` hears how many
    /// have ended, of how many.
    pub async fn attempt(&mut self, progress: impl Fn(u64, u64)) -> Result<u32> {
        self.ask(ENTER).await?;
        let before = self.leaderboard().await?;
        let mut reported = 0;
        loop {
            if std::mem::replace(&mut reported, self.round) != self.round {
                progress(self.round, before.rounds.into());
            }
            if self.is_finished {
                return Ok(before.rounds);
            }
            let answer = self.turn.as_ref().map(|turn| self.mind.answer(turn)).transpose()?;
            match self.ask(answer.as_deref().unwrap_or("AGAIN")).await {
                Err(Error::Io(_) | Error::Closed) => self.come_back(&before).await?,
                answered => drop(answered?),
            }
        }
    }

    /// Enters the league, and plays until one ends.
    pub async fn league(&mut self) -> Result<Placing> {
        loop {
            if let Some(placing) = self.placing.take() {
                return Ok(placing);
            }
            match self.play_on().await {
                Err(Error::Io(_) | Error::Closed) => self.reconnect().await?,
                played => played?,
            }
        }
    }

    async fn play_on(&mut self) -> Result<()> {
        if !std::mem::replace(&mut self.is_entered, true) {
            return self.ask(ENTER).await.map(drop);
        }
        let messages = match self.turn.take() {
            // A move that comes too late is refused, and the table has made one already.
            Some(turn) => self.client.ask(&self.mind.answer(&turn)?).await?.0,
            None => match self.client.next().await? {
                Message::Notice(notice) if notice.code == NoticeCode::Idle => {
                    self.client.ask("PING").await?.0
                }
                message => vec![message],
            },
        };
        messages.into_iter().for_each(|message| _ = self.hear(message));
        Ok(())
    }

    /// Goes on after a dropped connection. `before` is the ranking as the attempt began.
    async fn come_back(&mut self, before: &Leaderboard) -> Result<()> {
        self.reconnect().await?;
        if self.room.is_some() {
            return Ok(());
        }
        // It may be only the result that was lost on the way.
        self.is_finished = self.leaderboard().await?.attempts > before.attempts;
        self.round = before.rounds.into();
        self.is_finished.then_some(()).ok_or(Error::AttemptLost)
    }

    async fn reconnect(&mut self) -> Result<()> {
        for wait in RETRY_MILLISECONDS {
            tokio::time::sleep(Duration::from_millis(wait)).await;
            let Ok(client) = Client::connect(self.address).await else { continue };
            self.client = client;
            match self.ask(&format!("RESUME {}", self.key)).await {
                Err(Error::Io(_) | Error::Closed) => {}
                answered => return answered.map(drop),
            }
        }
        Err(Error::AttemptLost)
    }

    pub async fn leaderboard(&mut self) -> Result<Leaderboard> {
        match self.ask("TOP contest").await? {
            Some(Message::Leaderboard(board)) => Ok(*board),
            _ => Err(Error::Protocol("no ranking")),
        }
    }

    pub async fn review(&mut self) -> Result<Review> {
        match self.ask("REVIEW").await? {
            Some(Message::Review { review, .. }) => Ok(review),
            _ => Err(Error::Protocol("no review")),
        }
    }

    /// Sends a command that must be accepted, and returns the last message that is not about play.
    async fn ask(&mut self, command: &str) -> Result<Option<Message>> {
        let (messages, outcome) = self.client.ask(command).await?;
        outcome?;
        Ok(messages.into_iter().filter_map(|message| self.hear(message)).last())
    }

    fn hear(&mut self, message: Message) -> Option<Message> {
        self.mind.hear(&message);
        match message {
            Message::Resume { player, room, .. } => {
                (self.name, self.room, self.turn, self.is_entered) =
                    (Some(player), room, None, false);
            }
            Message::Joined(joined) if !joined.resumed => (self.turn, self.round) = (None, 0),
            Message::Turn(turn) if self.name.as_ref() == Some(&turn.hand.who.name) => {
                self.turn = Some(*turn);
            }
            Message::League(placing) => self.placing = Some(*placing),
            Message::RoundEnd { scores, .. } => (self.turn, self.round) = (None, scores.round),
            Message::Attempt(_) => self.is_finished = true,
            other => return Some(other),
        }
        None
    }
}
