//! The drawn table of hold'em.

use super::client::{Host, Ssh};
use super::screen::footer;
use crate::harness::Client;

const OTHERS: [&str; 8] = ["bob", "cy", "dee", "eve", "flo", "gus", "hal", "ida"];

/// ann is in the small blind with two tens. All before ida on the button have folded, and ida has
/// raised to 12,000.
async fn full_table(host: &Host, size: (u16, u16)) -> (Ssh, Vec<Client>) {
    let join = "JOIN ann den holdem players=9 stack=50000 blinds=100/200 turn=600 wait=60";
    let mut ann = host.window("ann", size, join).await;
    ann.see("Waiting for").await;
    let mut others = Vec::from(OTHERS.map(|name| {
        let mut client = host.server.json();
        client.ok(&format!("JOIN {name} den"));
        client
    }));
    others[1..7].iter_mut().for_each(|early| drop(early.ok("FOLD")));
    others[7].ok("RAISE 12000");
    (ann, others)
}

fn host() -> Host {
    let holes = "TH 2C 3C 4C 5C 6C 7C 8C AS TS 2D 3D 4D 5D 6D 7D 8D KS";
    Host::start(&["--stack", &format!("{holes} TD KH 4H 9C 2H")])
}

#[tokio::test]
async fn nine_seats_show_every_stack_and_bet_at_80_and_at_40_columns() {
    for (columns, moves) in [
        (80, "Your move: FOLD  CALL (costs 11900)  RAISE to 23800-50000"),
        (40, "FOLD CALL(11900) RAISE 23800-50000"),
    ] {
        let host = host();
        let (mut ann, mut others) = full_table(&host, (columns, 24)).await;
        let rows = ann.see(moves).await;
        let table = footer(&rows);
        assert!(table[0].starts_with("── den · hand 1 · blinds 100/200"), "{rows:#?}");
        assert_eq!(table[1], "  Board  pot 12300");
        assert!(table[2].starts_with("> ann    10♥10♠ 49900 bet 100"), "{rows:#?}");
        assert_eq!(table[3..5], ["  bob    ▒▒ ▒▒  49800 bet 200", "  cy            50000 folded"]);
        assert_eq!(table[10], "  ida    ▒▒ ▒▒  38000 bet 12000, button");

        ann.press("ra\tp\t").await.see("> RAISE POT").await;
        ann.press("\x03al\t\r").await.see("Waiting for bob").await;
        others[0].ok("FOLD");
        assert!(!String::from_utf8_lossy(&ann.stdout).contains("A♠"));
        others[7].ok("CALL");
        let rows = ann.see("100200 won").await;
        let table = footer(&rows);
        assert!(table[1].starts_with("  Board  10♦ K♥ 4♥ 9♣ 2♥  pot 100200"), "{rows:#?}");
        assert!(table[10].starts_with("  ida    A♠ K♠       0 lost"), "{rows:#?}");
    }
}

#[tokio::test]
async fn a_low_window_keeps_the_board_and_those_who_are_still_in() {
    let host = host();
    let (mut ann, _others) = full_table(&host, (40, 12)).await;
    let rows = ann.see("CALL(11900)").await;
    let names = footer(&rows)[1..5].iter().map(|row| row[2..].split(' ').next().unwrap());
    assert_eq!(Vec::from_iter(names), ["Board", "ann", "bob", "ida"]);
    assert!(footer(&rows)[0].contains("6 more in LOOK"), "{rows:#?}");
}
