//! Many passwords at once.

use serde_json::Value;

use crate::club::{Club, HOME, TROLLS};
use crate::harness::Client;

/// The `ok`, `error` or `bye` that ends a command.
fn outcome(client: &mut Client) -> Value {
    let is_last = |event: &Value| ["ok", "error", "bye"].iter().any(|last| event["type"] == *last);
    std::iter::repeat_with(|| client.event()).find(is_last).unwrap()
}

#[test]
fn a_flood_of_right_logins_is_refused_or_replaced_and_another_address_gets_in() {
    let club = Club::open();
    for (address, name) in [(TROLLS, "troll"), (HOME, "ann")] {
        club.guest(address, &format!("{name} {name}s")).0.ok("PASSWORD plum-jam");
    }
    let mut flood: Vec<_> = (0..100).map(|_| club.json_from(TROLLS)).collect();
    let mut ann = club.json_from(HOME);
    // Suspended, the server finds it all waiting at once.
    club.server.signal("STOP");
    flood.iter_mut().for_each(|client| client.send("LOGIN troll plum-jam"));
    ann.send("LOGIN ann plum-jam");
    club.server.signal("CONT");

    assert_eq!(outcome(&mut ann)["type"], "ok");
    let (refused, let_in): (Vec<_>, Vec<_>) =
        flood.iter_mut().map(outcome).partition(|last| last["code"] == "too_fast");
    assert!(let_in.len() >= 16 && !refused.is_empty(), "{}", let_in.len());
    for last in let_in {
        assert!(last["type"] == "ok" || last["reason"] == "replaced", "{last}");
    }
}
