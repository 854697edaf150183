//! How long it takes to stop.

use futures::channel::mpsc::{self, UnboundedSender};
use tokio::task::JoinHandle;

use super::*;
use crate::server::net::arrival::Listener;
use crate::server::{bind, run};

/// Time enough for the goodbyes, even to a client that is not reading.
const MOMENT: Duration = Duration::from_secs(1);

/// Runs the server, which has been signalled once. The sender signals it again.
fn stop(server: Arc<Services>) -> (JoinHandle<()>, UnboundedSender<()>) {
    let (signal, signals) = mpsc::unbounded();
    signal.unbounded_send(()).unwrap();
    let listeners = Listener::each(bind(&[LOOPBACK], 0, "--port").unwrap(), TcpDoor);
    (tokio::spawn(async { run(server, listeners, signals).await.unwrap() }), signal)
}

async fn shared_round(server: &Arc<Services>) -> [Client; 2] {
    let (ann, _) = Client::betting(server, "ann den players=2").await;
    [ann, Client::betting(server, "bob den").await.0]
}

#[tokio::test(start_paused = true)]
async fn with_no_shared_round_it_stops_at_once() {
    let server = server();
    let (mut alone, _) = Client::betting(&server, "ann").await;
    let mut stalled = Client::local(&server).await;
    stalled.send(&["HELP"; 100].join("\n")).await;

    let (start, (running, _signal)) = (Instant::now(), stop(server));
    running.await.unwrap();
    assert!(start.elapsed() < MOMENT);
    alone.next("void").await;
}

#[tokio::test(start_paused = true)]
async fn a_shared_round_is_void_after_ten_seconds_and_holds_up_no_other_table() {
    let server = server();
    let mut players = shared_round(&server).await;
    let (mut alone, _) = Client::betting(&server, "cy").await;

    let (start, (running, _signal)) = (Instant::now(), stop(server));
    alone.next("bye").await;
    assert_eq!(start.elapsed(), Duration::ZERO);
    for player in &mut players {
        player.next("void").await;
        assert_eq!(player.next("bye").await["reason"], "shutdown");
        assert_eq!(start.elapsed(), Duration::from_secs(10));
    }
    running.await.unwrap();
}

#[tokio::test(start_paused = true)]
async fn it_stops_as_soon_as_the_shared_round_ends() {
    let server = server();
    let mut players = shared_round(&server).await;
    let (running, _signal) = stop(server);
    sleep(Duration::from_secs(3)).await;

    let start = Instant::now();
    for player in &mut players {
        player.ask("STAND", "move").await;
    }
    running.await.unwrap();
    assert!(start.elapsed() < MOMENT);
}

#[tokio::test(start_paused = true)]
async fn a_second_signal_stops_it_at_once() {
    let server = server();
    let [mut ann, _bob] = shared_round(&server).await;
    let (start, (running, signal)) = (Instant::now(), stop(server));
    ann.next("shutdown").await;
    signal.unbounded_send(()).unwrap();
    running.await.unwrap();
    assert!(start.elapsed() < MOMENT);
    ann.next("void").await;
}
