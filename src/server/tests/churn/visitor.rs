//! A connection that reads all it is sent, whatever else the churn is doing.

use tokio::io::WriteHalf;
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use crate::server::tests::*;

/// Holds the longest script, so that sending never waits.
const PIPE: usize = 8192;

pub fn connect(server: &Arc<Services>) -> DuplexStream {
    pipe(server, LOOPBACK, PIPE)
}

pub struct Visitor {
    socket: WriteHalf<DuplexStream>,
    events: UnboundedReceiver<Value>,
}

impl Visitor {
    pub async fn arrive(server: &Arc<Services>) -> Self {
        let ((input, socket), (hear, events)) =
            (tokio::io::split(connect(server)), unbounded_channel());
        tokio::spawn(async move {
            let mut lines = BufReader::new(input).lines();
            while let Ok(Some(line)) = lines.next_line().await {
                let _ = hear.send(serde_json::from_str(&line).unwrap_or_default());
            }
        });
        let mut visitor = Self { socket, events };
        visitor.ask("MODE JSON").await;
        visitor
    }

    pub async fn send(&mut self, lines: &str) {
        self.socket.write_all(format!("{lines}\n").as_bytes()).await.unwrap();
    }

    /// All that comes up to the next answer.
    pub async fn ask(&mut self, line: &str) -> Vec<Value> {
        self.send(line).await;
        let mut events = Vec::new();
        while !events.last().is_some_and(is_answer) {
            events.push(self.events.recv().await.unwrap_or_else(|| panic!("no answer to {line}")));
        }
        events
    }

    /// What has come so far.
    pub fn news(&mut self) -> Vec<Value> {
        std::iter::from_fn(|| self.events.try_recv().ok()).collect()
    }

    /// Ends its input without a `QUIT`, and reads to the end.
    pub async fn hang_up(mut self) -> Vec<Value> {
        self.socket.shutdown().await.unwrap();
        let mut events = Vec::new();
        while self.events.recv_many(&mut events, usize::MAX).await > 0 {}
        events
    }
}
