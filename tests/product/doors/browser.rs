//! As much of a browser as the server can tell: HTTP requests, and a WebSocket.

use std::collections::VecDeque;
use std::io::{BufRead, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::Value;
use tungstenite::client::IntoClientRequest;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use crate::harness::{Client, Events, Server};

/// A server, and the address of its page.
pub fn web_server(flags: &[&str]) -> (Server, SocketAddr) {
    let mut server = Server::start(flags);
    let page = page_address(&mut server);
    (server, page)
}

pub fn page_address(server: &mut Server) -> SocketAddr {
    let mut lines = (&mut server.stdout).lines().map(Result::unwrap);
    lines.find_map(|line| line.strip_prefix("web on http://")?.parse().ok()).unwrap()
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    headers: Vec<String>,
    pub body: Vec<u8>,
}

impl Response {
    /// One whole response, unless it is to a `HEAD`.
    pub fn read(client: &mut Client) -> Self {
        let status = client.line().unwrap();
        let status =
            status.strip_prefix("HTTP/1.1 ").unwrap_or_else(|| panic!("not HTTP: {status}"));
        let headers =
            std::iter::from_fn(|| client.line().filter(|line| !line.is_empty())).collect();
        let mut response = Self { status: status[..3].parse().unwrap(), headers, body: Vec::new() };
        let length = response.header("content-length").map_or(0, |length| length.parse().unwrap());
        (&mut client.reader).take(length).read_to_end(&mut response.body).unwrap();
        response
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find_map(|header| header.strip_prefix(name)?.strip_prefix(": "))
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }
}

/// Sends a request's first line and headers, such as `GET / HTTP/1.1\nHost: localhost`.
pub fn send_head(client: &mut Client, head: &str) {
    let head = format!("{}\n\n", head.trim_end()).replace('\n', "\r\n");
    client.socket.write_all(head.as_bytes()).unwrap();
}

pub fn request(address: SocketAddr, head: &str) -> Response {
    let mut client = Client::connect(address);
    send_head(&mut client, head);
    Response::read(&mut client)
}

pub fn get(address: SocketAddr, path: &str) -> Response {
    request(address, &format!("GET {path} HTTP/1.1\nHost: {address}"))
}

pub struct Tab {
    pub socket: WebSocket<TcpStream>,
    lines: VecDeque<String>,
}

impl Tab {
    /// With the greeting still to read, or else the status that it was refused with.
    pub fn open(address: SocketAddr, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = format!("ws://{address}/ws").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match tungstenite::client(request, Client::connect(address).socket) {
            Ok((socket, _)) => Ok(Self { socket, lines: VecDeque::new() }),
            Err(HandshakeError::Failure(Error::Http(refusal))) => Err(refusal.status().as_u16()),
            Err(error) => panic!("{error}"),
        }
    }

    /// In JSON mode, with nothing left to read.
    pub fn json(address: SocketAddr, headers: &[(&'static str, &str)]) -> Self {
        let mut tab = Self::open(address, headers).unwrap();
        tab.send("MODE JSON");
        while !tab.line().unwrap().contains(r#""type":"ok""#) {}
        tab
    }

    pub fn send(&mut self, text: &str) {
        self.socket.send(Message::text(text)).unwrap();
    }

    /// The next line without its CRLF, or `None` once the server has closed the socket properly.
    pub fn line(&mut self) -> Option<String> {
        while self.lines.is_empty() {
            let message = match self.socket.read() {
                // A socket with a timeout is not read again by itself after a signal.
                Err(Error::Io(error)) if error.kind() == ErrorKind::Interrupted => continue,
                read => read.unwrap(),
            };
            match message {
                Message::Text(text) => {
                    let lines = text.strip_suffix("\r\n").expect("a message is whole lines");
                    self.lines.extend(lines.split("\r\n").map(str::to_owned));
                }
                Message::Close(_) => return None,
                _ => {}
            }
        }
        self.lines.pop_front()
    }

    pub fn rest(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.line()).collect()
    }

    /// Sends a command, and returns every event up to its `ok` or `error`.
    pub fn ask(&mut self, text: &str) -> Events {
        self.send(text);
        let mut events = Events(Vec::new());
        while events.find("ok").or(events.find("error")).is_none() {
            events.0.push(serde_json::from_str::<Value>(&self.line().unwrap()).unwrap());
        }
        events
    }
}
