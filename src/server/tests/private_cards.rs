//! Whatever a reader asks for, nothing that they are sent depends on a card that they never see.

use super::*;

/// They are random or tell the time, whatever the cards are.
const UNSTEADY: [&str; 3] = ["key", "time", "seconds"];

fn steady(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(steady),
        Value::Object(fields) => {
            fields.retain(|name, _| !UNSTEADY.contains(&name.as_str()));
            fields.values_mut().for_each(steady);
        }
        _ => {}
    }
}

/// What ann, who owns the room, and a watcher are sent of a hand in which bob folds and cy is
/// beaten, and neither shows.
async fn sent(bob: [&str; 2], cy: [&str; 2], rest: &str) -> [Value; 2] {
    let stack =
        cards(&format!("AH {} {} AD {} {} AC 9D 7S 4H 2C {rest}", bob[0], cy[0], bob[1], cy[1]));
    let server = server_with(Config { seed: Some(1), stack, ..Config::default() });
    let (mut clients, mut sent) = (Vec::new(), [Vec::new(), Vec::new()]);
    for _ in 0..4 {
        clients.push(Client::local(&server).await);
    }
    let script = "0 JOIN ann den poker players=3 hints=yes|0 REGISTER|3 WATCH den|1 JOIN bob den|\
        2 JOIN cy den|2 CALL|0 HINT|0 RAISE 30|1 FOLD|2 CALL|0 CHECK|2 CHECK|0 CHECK|2 CHECK|\
        0 BET 10|2 CALL|0 HISTORY";
    for step in script.split('|') {
        let (client, line) = (usize::from(step.as_bytes()[0] - b'0'), &step[2..]);
        let events = clients[client].run(line).await;
        assert_eq!(events.last().unwrap()["type"], "ok", "{step}: {events:?}");
        for (reader, sent) in [0, 3].into_iter().zip(&mut sent) {
            sent.extend(events.iter().filter(|_| reader == client).cloned());
            for question in ["LOOK", "RECAP", "STANDINGS", "SCORE"] {
                sent.extend(clients[reader].run(question).await);
            }
        }
    }
    sent.map(|events| {
        let mut all = Value::from(events);
        steady(&mut all);
        all
    })
}

#[tokio::test(start_paused = true)]
async fn swapping_the_cards_that_a_reader_never_sees_changes_nothing_that_they_are_sent() {
    let first = sent(["KH", "KD"], ["QH", "JD"], "3S").await;
    assert!(first[0].to_string().contains("d dh p1 AhAd") && first[1].to_string().contains("muck"));
    assert_eq!(sent(["8H", "3S"], ["KD", "KH"], "QH").await, first);
}
