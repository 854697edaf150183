//! Redis pub/sub, made to carry what a room carries.
//!
//! Each player has one connection, subscribed to their room's channel. A command is a `PUBLISH`
//! on that connection, which RESP3 allows, and its count is the `ok`.

use std::io;
use std::time::Instant;

use crate::engine::{Line, Room, Step};

pub struct Channel {
    lines: Vec<Line>,
    publish: Vec<u8>,
    /// The bytes of the message as each subscriber is sent it.
    pushed: usize,
    sender: usize,
}

fn push_frame(name: &str, payload: usize) -> usize {
    format!(">3\r\n$7\r\nmessage\r\n${}\r\n{name}\r\n${payload}\r\n\r\n", name.len()).len()
        + payload
}

impl Channel {
    /// Each command will make `players` connections read `bytes` in all, framing included.
    pub async fn open(
        address: &str,
        number: usize,
        players: usize,
        bytes: f64,
    ) -> io::Result<Self> {
        let name = format!("room{number}");
        let mut lines = Vec::new();
        for _ in 0..players {
            let mut line = Line::connect(address).await?;
            line.send(format!("HELLO 3\r\nSUBSCRIBE {name}\r\nECHO subscribed!\r\n").as_bytes())
                .await?;
            while line.read().await? != b"subscribed!\r\n" {}
            lines.push(line);
        }
        let each = (bytes - ":1\r\n".len() as f64) as usize / players;
        let size = (1..each).rfind(|&size| push_frame(&name, size) <= each).unwrap_or(1);
        let publish = format!(
            "*3\r\n$7\r\nPUBLISH\r\n${}\r\n{name}\r\n${size}\r\n{}\r\n",
            name.len(),
            "x".repeat(size)
        );
        Ok(Self {
            lines,
            publish: publish.into_bytes(),
            pushed: push_frame(&name, size),
            sender: 0,
        })
    }
}

async fn skip(line: &mut Line, bytes: usize) -> io::Result<usize> {
    let mut read = 0;
    while read < bytes {
        read += line.read().await?.len();
    }
    if read == bytes { Ok(read) } else { Err(io::Error::other("Redis sent something else")) }
}

impl Room for Channel {
    type Error = io::Error;

    async fn step(&mut self) -> io::Result<Step> {
        self.sender = (self.sender + 1) % self.lines.len();
        let (sender, sent) = (&mut self.lines[self.sender], Instant::now());
        sender.send(&self.publish).await?;
        let mut step =
            Step { bytes: skip(sender, self.pushed + ":1\r\n".len()).await?, ..Step::default() };
        step.latency = sent.elapsed();
        for (_, other) in
            self.lines.iter_mut().enumerate().filter(|&(index, _)| index != self.sender)
        {
            step.bytes += skip(other, self.pushed).await?;
        }
        Ok(step)
    }
}
