//! A proved public key is the player.

use super::STACK;
use super::client::{Host, Ssh, key};
use crate::harness::stdout;

/// The `RESUME` line that `REGISTER` told the player to save.
fn resume_line(story: &str) -> &str {
    story[story.rfind("RESUME ").unwrap()..].lines().next().unwrap()
}

#[tokio::test]
async fn a_key_is_linked_on_each_device_and_unlinked_again() {
    let host = Host::start(&STACK);
    let story = host.run("ann", key(1), "JOIN\nREGISTER\n").await;
    let resume = resume_line(&story);
    assert!(host.run("other", key(1), "").await.contains("Welcome back, ann"));
    assert!(!host.run("ann", key(2), "").await.contains("Welcome back"));
    assert!(!host.run("ann", None, "").await.contains("Welcome back"));

    host.run("ann", key(2), &format!("{resume}\nLINK\n")).await;
    host.run("ann", key(1), "LINK OFF\n").await;
    assert!(host.run("ann", key(2), "").await.contains("Welcome back, ann"));
    assert!(!host.run("ann", key(1), "").await.contains("Welcome back"));
}

#[tokio::test]
async fn link_says_what_it_lacks() {
    let host = Host::start(&STACK);
    let mut tcp = host.server.json();
    tcp.ok("JOIN bob den");
    let bobs_key = tcp.ok("REGISTER").get("key")["key"].as_str().unwrap().to_owned();
    assert_eq!(tcp.ask("LINK").error(), Some("not_allowed"));

    let story = host.run("ann", key(1), "MODE JSON\nJOIN\nLINK\nREGISTER\n").await;
    assert!(story.contains(r#""code":"not_registered""#) && story.contains(r#""type":"link""#));
    let story = host.run("ann", key(1), &format!("RESUME {bobs_key}\nLINK\nLINK OFF\n")).await;
    assert!(story.contains("Error: this SSH key is linked to another player"), "{story}");
    assert!(story.contains("Error: this SSH key is not linked to bob"), "{story}");
    assert!(host.run("bob", key(1), "").await.contains("Welcome back, ann"));
}

#[tokio::test]
async fn the_same_key_takes_over_a_hand_at_once_whether_registered_or_not() {
    for lines in ["JOIN\nREGISTER\nPING\n", "JOIN\nPING\n"] {
        let host = Host::start(&STACK);
        let mut dropped = host.pipe("ann", key(1)).await;
        dropped.press(lines).await.see("Still here.").await;
        assert!(!host.run("ann", key(2), "").await.contains("Welcome back"));

        let mut back = Ssh::open(host.log_in("ann", key(1)).await, Some((80, 24)), "").await;
        back.see("Your move").await;
        back.press("stand\r").await.see("You win").await;
        assert!(dropped.finish().await.contains("You resumed from another connection"));
    }
}

#[tokio::test]
async fn one_key_can_seat_two_guests() {
    let host = Host::start(&STACK);
    let mut ann = host.pipe("ann", key(1)).await;
    ann.press("JOIN\n").await.see("You are ann").await;
    assert!(host.run("bob", key(1), "JOIN\n").await.contains("You are bob"));
    ann.see("bob sits down").await;
}

#[tokio::test]
async fn the_host_key_and_the_links_survive_a_restart_and_a_restore() {
    let folder = tempfile::tempdir().unwrap();
    let [db, backup] =
        ["cards.db", "backup.db"].map(|name| folder.path().join(name).display().to_string());
    let mut first = Host::start(&["--db", &db]);
    first.run("ann", key(1), "JOIN\nREGISTER\nQUIT\n").await;
    stdout(&["backup", "--db", &db, &backup]);
    first.server.stop();

    for path in [&db, &backup] {
        let host = Host::start(&["--db", path]);
        assert_eq!(host.fingerprint, first.fingerprint);
        assert!(host.run("other", key(1), "").await.contains("Welcome back, ann"));
    }
    assert_ne!(Host::start(&[]).fingerprint, first.fingerprint);
}

#[tokio::test]
async fn an_invited_guest_returns_by_his_key_until_he_is_kicked_under_any_name() {
    let host = Host::start(&STACK);
    let mut ann = host.server.json();
    ann.ok("JOIN ann den casino password=plum");
    let join = ann.ok("INVITE").get("invite")["join"].as_str().unwrap().replace("yourname", "pest");
    assert!(!join.contains("plum"));
    assert!(host.run("pest", key(1), &format!("{join}\n")).await.contains("You are pest"));
    assert!(host.run("pest", key(1), "WHO\n").await.contains("ann"));

    ann.ok("KICK pest");
    let story = host.run("angel", key(1), "MODE JSON\nJOIN angel den password=plum\n").await;
    assert!(story.contains(r#""code":"banned""#), "{story}");
    let story = host.run("cy", key(2), "JOIN cy den password=plum\n").await;
    assert!(story.contains("You are cy"), "{story}");
}
