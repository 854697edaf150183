//! What the server remembers stays bounded, however many come and go.

use super::*;
use crate::server::limits::{HOLDING_ROOMS, REMEMBERED_ADDRESSES};
use crate::table::HOLD;

#[tokio::test(start_paused = true)]
async fn crowds_that_drop_out_mid_hand_leave_only_so_much_behind() {
    const CROWD: usize = REMEMBERED_ADDRESSES + 50;
    let server = server();
    for number in 0..CROWD as u32 {
        let address = Ipv4Addr::from_bits(10 << 24 | number);
        let mut client = Client::at(&server, address.into()).await;
        client.send(&format!("JOIN p{number} r{number}\nBET 10")).await;
        client.hang_up().await;
    }
    sleep(HOLD / 100).await;
    assert_eq!(server.directory.sizes(), [HOLDING_ROOMS; 2]);
    assert_eq!(server.players.sizes(), [0, 0, 0]);
    let [connections, origins] = server.admission.sizes();
    assert!(connections == 0 && origins <= REMEMBERED_ADDRESSES, "{connections}, {origins}");

    sleep(2 * HOLD).await;
    assert!(server.metrics.rooms.get() == 0 && server.connections.is_empty());
    assert_eq!(server.directory.sizes()[0], 0);
}

#[tokio::test(start_paused = true)]
async fn nobody_can_push_out_a_strangers_held_hand() {
    let server = server();
    let (stranger, come_back) = Client::betting(&server, "ann den").await;
    stranger.hang_up().await;

    let (flaky, resume) = Client::betting(&server, "bob attic").await;
    flaky.hang_up().await;
    for number in 0..HOLDING_ROOMS + 10 {
        for line in [resume.clone(), format!("JOIN p{number} r{number}\nBET 10")] {
            let mut client = Client::local(&server).await;
            client.send(&line).await;
            client.hang_up().await;
        }
    }
    assert_eq!(Client::local(&server).await.ask(&come_back, "turn").await["total"], 20);
}
