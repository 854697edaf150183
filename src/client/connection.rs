//! A connection that speaks the JSON protocol.

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use super::{Error, Result};
use crate::games::Rules;
use crate::protocol::{self, Farewell, Message};

/// Far above any message that a player is sent.
const LONGEST_MESSAGE: u64 = 1 << 20;

/// Whether the server accepted a command.
pub type Outcome = Result<(), protocol::Error>;

pub struct Client {
    server: BufReader<TcpStream>,
    line: String,
    /// Those of the room that it last heard of.
    rules: Option<Rules>,
    /// How many bytes it has been sent.
    pub received: usize,
}

impl Client {
    pub async fn connect(address: &str) -> Result<Self> {
        let refused = |cause| Error::Connect { address: address.to_owned(), cause };
        let socket = TcpStream::connect(address).await.map_err(refused)?;
        socket.set_nodelay(true)?;
        let server = BufReader::with_capacity(2048, socket);
        let mut client = Self { server, line: String::new(), rules: None, received: 0 };
        client.ask("MODE JSON").await?.1?;
        Ok(client)
    }

    /// Sends a command, and returns all that came before its end, and how it ended.
    pub async fn ask(&mut self, command: &str) -> Result<(Vec<Message>, Outcome)> {
        self.server.write_all(format!("{command}\n").as_bytes()).await?;
        let mut messages = Vec::new();
        loop {
            match self.next().await? {
                Message::Ok { .. } => return Ok((messages, Ok(()))),
                Message::Error(refusal) => return Ok((messages, Err(refusal))),
                Message::Bye { reason: Farewell::Replaced } => return Err(Error::Replaced),
                message => messages.push(message),
            }
        }
    }

    /// The next message. The greeting, which is text, is passed over.
    pub async fn next(&mut self) -> Result<Message> {
        loop {
            self.line.clear();
            let length = (&mut self.server).take(LONGEST_MESSAGE).read_line(&mut self.line).await?;
            if length < LONGEST_MESSAGE as usize && !self.line.ends_with('\n') {
                return Err(Error::Closed);
            }
            self.received += length;
            if self.line.starts_with('{') {
                let message = Message::from_json(&self.line, self.rules)?;
                self.rules = message.rules().or(self.rules);
                return Ok(message);
            }
        }
    }
}
