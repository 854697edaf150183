//! Redis pub/sub, made to carry what a room carries.
//!
//! Each player has one connection, subscribed to their room's channel. A command is a `PUBLISH`
//! on that connection, which RESP3 allows, and its count is the `ok`.

use std::net::SocketAddr;

use anyhow::{Result, ensure};

use crate::connection::Connection;
use crate::driver::{Room, Script};
use crate::table::Seating;

pub struct Channel {
    publish: String,
    subscribers: usize,
    sender: usize,
}

/// Each command will make a room's connections read `bytes` in all, framing included.
pub fn subscribe(address: SocketAddr, seating: Seating, bytes: f64) -> Result<Vec<Room<Channel>>> {
    let each = (bytes - ":1\r\n".len() as f64) as usize / seating.per_room;
    let open = |number| {
        let name = format!("room{number}");
        let mut connections = Vec::new();
        for _ in 0..seating.per_room {
            let mut connection = Connection::open(address)?;
            connection.send(&format!("HELLO 3\r\nSUBSCRIBE {name}\r\nECHO subscribed!\r\n"))?;
            connection.read_to(&["subscribed!\r\n"])?;
            connections.push(connection);
        }
        let size = (1..each).rfind(|&size| pushed_bytes(&name, size) <= each).unwrap_or(1);
        let (length, payload) = (name.len(), "x".repeat(size));
        let publish =
            format!("*3\r\n$7\r\nPUBLISH\r\n${length}\r\n{name}\r\n${size}\r\n{payload}\r\n");
        Ok(Room::new(connections, Channel { publish, subscribers: seating.per_room, sender: 0 }))
    };
    (0..seating.rooms()).map(open).collect()
}

/// The size of a message as each subscriber is sent it.
fn pushed_bytes(name: &str, payload: usize) -> usize {
    format!(">3\r\n$7\r\nmessage\r\n${}\r\n{name}\r\n${payload}\r\n\r\n", name.len()).len()
        + payload
}

impl Script for Channel {
    fn next_command(&self) -> Option<(usize, &str)> {
        Some((self.sender, &self.publish))
    }

    fn take_reply(&mut self, reply: &[u8]) -> Result<bool> {
        // Only the count has a colon, and only an error has a dash.
        let Some(at) = memchr::memchr2(b':', b'-', reply) else { return Ok(false) };
        ensure!(reply[at] == b':', "Redis said {}", String::from_utf8_lossy(&reply[at..]));
        self.sender = (self.sender + 1) % self.subscribers;
        Ok(true)
    }

    fn rounds(&self) -> u64 {
        0
    }
}
