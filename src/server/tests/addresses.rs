//! The limits on one address.

use std::net::SocketAddr;

use tokio::io::AsyncReadExt;

use super::*;
use crate::server::connection::admission::Full;

#[test]
fn an_address_has_a_limit_and_an_ipv6_64_is_one_address() {
    for (same, neighbour) in [
        (["192.0.2.1", "192.0.2.1", "::ffff:192.0.2.1"], "192.0.2.2"),
        (["2001:db8::1", "2001:db8::2", "2001:db8::ffff:0:0:1"], "2001:db8:0:1::1"),
    ] {
        let server = server();
        let request =
            |address: &str| server.admission.admit(SocketAddr::new(address.parse().unwrap(), 1));
        let [first, second, third] = same.map(request);
        assert!(first.is_ok() && second.is_ok());
        assert_eq!(third.err(), Some(Full::Address));
        assert!(request(neighbour).is_ok());

        drop(first);
        assert!(request(same[2]).is_ok());
    }
}

#[tokio::test]
async fn an_address_at_its_limit_gets_one_line_and_is_closed_while_the_rest_play_on() {
    within_a_minute(async {
        let (server, address) = (server(), "192.0.2.1".parse().unwrap());
        let mut first = Client::over_tcp(&server, address).await;
        let _second = Client::over_tcp(&server, address).await;
        let mut refusal = String::new();
        socket(&server, address).await.read_to_string(&mut refusal).await.unwrap();
        assert!(refusal.contains("full for your address") && refusal.lines().count() == 1);
        first.ask("JOIN ann", "joined").await;
    })
    .await;
}

#[test]
fn loopback_is_limited_only_by_the_whole_server() {
    for address in ["127.0.0.1", "::1", "::ffff:127.0.0.1"] {
        let server = server();
        let request = || server.admission.admit(SocketAddr::new(address.parse().unwrap(), 1));
        let _passes: Vec<_> = (0..100).map(|_| request().unwrap()).collect();
        assert_eq!(request().err(), Some(Full::Server));
    }
}

#[tokio::test(start_paused = true)]
async fn reconnecting_earns_no_more_guesses_at_a_password() {
    let server = server();
    let (_host, resume) = Client::betting(&server, "ann den password=Sesame").await;
    let (guesser, neighbour) = ("192.0.2.1".parse().unwrap(), "192.0.2.2".parse().unwrap());
    for tries in 0..40 {
        let mut client = Client::at(&server, guesser).await;
        let error = client.ask("WATCH den password=Barley", "error").await;
        assert_eq!(error["code"], if tries < 30 { "bad_password" } else { "too_fast" });
        client.hang_up().await;
    }
    Client::at(&server, neighbour).await.ask("WATCH den password=Sesame", "table").await;
    // Someone who shares the guesser's address can still come back.
    Client::at(&server, guesser).await.ask(&resume, "table").await;
}
