//! Players of all four games who join, drop, resume and change rooms, among rude clients of every
//! kind. No table may stick, no chip may be lost, and a polite table must not be disturbed.
//!
//! `CHURN_SECONDS=600` makes it run long, and print the server's memory as it goes.

mod life;
mod polite;
mod rooms;
mod rude;

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{RecvTimeoutError, channel, sync_channel};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use self::life::Life;
use self::polite::PolitePlayer;
use crate::harness::Server;

const PLAYERS: usize = 16;

#[test]
fn churn_sticks_no_table_loses_no_chip_and_disturbs_no_polite_player() {
    let seconds = env::var("CHURN_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let server = &Server::start(&["--rules", rooms::CASINO]);
    let opener = rude::open_main_with_no_time_to_think(server);
    let polite = ["polly", "quentin"].map(|name| PolitePlayer::sit_down(server, name));
    drop(opener);

    let numbers = &AtomicU64::new(0);
    let repeat = &|act: &dyn Fn(u64)| loop {
        act(numbers.fetch_add(1, Relaxed));
        if Instant::now() >= end {
            break;
        }
    };
    let (lives, (pace, paced)) = (&AtomicU64::new(0), sync_channel(1));
    thread::scope(|scope| {
        // Each of these senders is dropped when the churn ends, even if it ends in a panic.
        let mut senders = Vec::new();
        let mut until_the_end = || {
            let (sender, receiver) = channel::<()>();
            senders.push(sender);
            receiver
        };
        for player in polite {
            let ended = until_the_end();
            scope.spawn(move || player.play_until(&ended));
        }
        let ended = until_the_end();
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_secs(60)) == Err(RecvTimeoutError::Timeout) {
                print_memory(server);
            }
        });

        thread::scope(|scope| {
            scope.spawn(|| rude::send_garbage_and_stop_reading(server, paced));
            for act in rude::ACTS {
                scope.spawn(move || repeat(&|number| act(server, number)));
            }
            for pace in vec![pace; PLAYERS] {
                let live = move |_| Life::begin(server, lives.fetch_add(1, Relaxed)).play(&pace);
                scope.spawn(move || repeat(&live));
            }
        });
    });
    println!("{} players had their books checked", lives.load(Relaxed));
    assert!(!fs::read_to_string(server.folder().join("log")).unwrap().contains("ERROR"));
}

fn print_memory(server: &Server) {
    let status = fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap_or_default();
    println!("{}", status.lines().find(|line| line.starts_with("VmRSS")).unwrap_or_default());
}
