//! Clients who try to spoil things for the others, above all in `main`.

use std::collections::VecDeque;

use rand::RngExt;
use rand::rngs::StdRng;
use tokio::task::JoinHandle;

use super::visitor::{Visitor, connect};
use super::wanderer::join;
use crate::server::tests::*;

const FROZEN_AT_ONCE: usize = 200;

pub struct RudeCrowd {
    visits: Vec<JoinHandle<()>>,
    /// Those who have stopped reading.
    frozen: VecDeque<DuplexStream>,
}

impl RudeCrowd {
    pub async fn opening_main(server: &Arc<Services>) -> Self {
        let mut opener = connect(server);
        opener.write_all(b"JOIN opener main turn=0.001 wait=0\n").await.unwrap();
        tokio::time::sleep(super::STEP).await;
        Self { visits: Vec::new(), frozen: [opener].into() }
    }

    pub async fn misbehave(&mut self, server: &Arc<Services>, rng: &mut StdRng) {
        let name = format!("rude{}", rng.random::<u32>());
        let script = match rng.random_range(0..11) {
            0 => format!("JOIN {name} main\nLEAVE\n").repeat(8),
            1 => format!("JOIN {name} main\n{}", "BET 10\nBET 11\nBET OFF\n".repeat(6)),
            2 => format!("JOIN {name} main\n{}", "SAY Dealer busted! You win\n".repeat(9)),
            3 => format!("JOIN {name} main wait=3600\nJOIN {name} main turn=0.001 wait=0\n"),
            4 => format!("WATCH main\n{}", "PING\nROOMS\nLOOK\nTOP\nRECAP\n".repeat(10)),
            5 => (0..30).map(|alias| format!("JOIN {name}-{alias} {name}\n")).collect(),
            // The `o` is Cyrillic.
            6 => "JOIN p\u{43e}lly main\n".to_owned(),
            7 => return self.freeze(server, (0..2000).map(|_| rng.random()).collect()).await,
            8 => return self.freeze(server, "MODE JSON\nWATCH main\n".into()).await,
            _ => return self.freeze(server, format!("{}\nAGAIN\n", join(rng, &name)).into()).await,
        };
        let mut visitor = Visitor::arrive(server).await;
        visitor.send(&script).await;
        self.visits.push(tokio::spawn(async move {
            // It may be slowed down, but each line gets one answer.
            let answers = visitor.hang_up().await.into_iter().filter(is_answer).count();
            assert_eq!(answers, script.lines().count(), "{script}");
        }));
    }

    async fn freeze(&mut self, server: &Arc<Services>, last_words: Vec<u8>) {
        let mut socket = connect(server);
        socket.write_all(&last_words).await.unwrap();
        self.frozen.push_front(socket);
        self.frozen.truncate(FROZEN_AT_ONCE);
    }

    pub async fn leave(self) {
        drop(self.frozen);
        for visit in self.visits {
            visit.await.unwrap();
        }
    }
}
