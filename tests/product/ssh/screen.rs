//! The drawn table, as a terminal emulator shows it.

use vt100::Color;

use super::STACK;
use super::client::{Host, Ssh};

/// The rows from the table's heading down.
pub fn footer(rows: &[String]) -> &[String] {
    &rows[rows.iter().rposition(|row| row.starts_with("──")).unwrap_or(rows.len())..]
}

fn color_of(ssh: &Ssh, symbol: &str) -> Color {
    let (screen, rows) = (ssh.emulator.screen(), ssh.rows());
    let row = rows.iter().rposition(|row| row.contains(symbol)).unwrap();
    let column = rows[row].split(symbol).next().unwrap().chars().count();
    screen.cell(row as u16, column as u16).unwrap().fgcolor()
}

#[tokio::test]
async fn the_table_is_drawn_above_the_input_line_and_keeps_a_finished_round() {
    let host = Host::start(&STACK);
    let mut ssh = host.window("ann", (80, 24), "JOIN").await;
    let rows = ssh.see("Your move").await;
    assert_eq!(footer(&rows)[0], "── main · round 1 · classic · 49 cards left ──");
    let dealt = [
        "         ┌───┐",
        "  Dealer │ 6♦│ 6",
        "         └───┘",
        "         ┌───┐┌───┐",
        "> ann    │10♥││ 7♠│ 17",
        "         └───┘└───┘",
        "Your move: HIT  STAND",
        ">",
    ];
    assert_eq!(footer(&rows)[1..], dealt);
    assert_eq!([color_of(&ssh, "♥"), color_of(&ssh, "♠")], [Color::Idx(1), Color::Default]);

    let rows = ssh.press("s\t\r").await.see("Next round: AGAIN").await;
    let settled = [
        "         ┌───┐┌───┐┌───┐",
        "  Dealer │ 6♦││10♣││ K♠│ 26 bust",
        "         └───┘└───┘└───┘",
        "         ┌───┐┌───┐ won",
        "  ann    │10♥││ 7♠│ 17",
    ];
    assert_eq!(footer(&rows)[1..6], settled);
    assert!(rows.contains(&"Dealer busted! You win".to_owned()));

    let mut watcher = host.server.json();
    assert_eq!(
        watcher.ok("WATCH main").get("table")["seats"][0]["hands"].as_array().unwrap().len(),
        0
    );

    let rows = ssh.press("leave\r").await.see("You have left").await;
    assert!(footer(&rows).is_empty() && rows[22].starts_with("JOIN to play"), "{rows:#?}");
    assert_eq!(ssh.emulator.screen().cursor_position(), (23, 2));
}

#[tokio::test]
async fn the_hole_card_reaches_no_terminal() {
    let mut outputs = Vec::new();
    for hole in ["2C", "9D"] {
        let host = Host::start(&["--seed", "1", "--stack", &format!("6D TH 7S {hole}")]);
        let mut ssh = host.window("ann", (80, 24), "JOIN ann casino").await;
        let rows = ssh.press("10\r").await.see("Your move").await;
        assert!(rows.contains(&"  Dealer │ 6♦││▒▒▒│ 6".to_owned()), "{rows:#?}");
        outputs.push(footer(&rows).to_vec());
    }
    assert_eq!(outputs[0], outputs[1]);
}

#[tokio::test]
async fn chat_and_a_running_clock_leave_the_typing_alone() {
    let host = Host::start(&STACK);
    let mut ssh = host.window("ann", (80, 24), "JOIN ann den turn=600").await;
    ssh.see("Your move").await;
    ssh.press("SAY 你好").await.see("> SAY 你好").await;
    let mut bob = host.server.json();
    bob.ok("JOIN bob den");
    bob.ok("SAY hello");
    ssh.see("[chat] bob: hello").await;

    let clock = |rows: &[String]| {
        let seconds = rows[22].strip_prefix("Your move: HIT  STAND")?;
        seconds.trim().trim_end_matches('s').parse::<u16>().ok()
    };
    let first = clock(&ssh.until(|rows| clock(rows).is_some()).await).unwrap();
    let rows = ssh.until(|rows| clock(rows).is_some_and(|left| left < first)).await;
    assert!(first <= 600 && rows[23] == "> SAY 你好", "{rows:#?}");

    ssh.resize(40, 24).await;
    ssh.press("é").await.see("> SAY 你好é").await;
    assert_eq!(ssh.emulator.screen().cursor_position(), (23, 11));
    ssh.press("\r").await.see("[chat] ann").await;
    assert_eq!(bob.next("chat")["text"], "你好é");
}

#[tokio::test]
async fn a_full_table_keeps_the_dealer_and_the_own_hand_in_any_window() {
    let stack = "6D TH ".to_owned() + &"9C ".repeat(6) + "7S " + &"9C ".repeat(7);
    let host = Host::start(&["--stack", &stack]);
    for (columns, rows) in [(40, 12), (40, 30), (80, 24), (132, 50)] {
        let mut ssh =
            host.window("ann", (columns, rows), &format!("JOIN ann den{rows} casino")).await;
        let screen = ssh.press(&("BOT\r".repeat(6) + "10\r")).await.see("HIT").await;
        let table = footer(&screen);
        let has =
            |parts: &[&str]| table.iter().any(|row| parts.iter().all(|part| row.contains(part)));
        assert!(has(&["Dealer", "6♦"]) && has(&["> ann", "10♥", "7♠", "17"]), "{screen:#?}");
        assert!(has(&["HIT", "STAND", "DOUBLE"]) && table.last().unwrap() == ">", "{screen:#?}");
        let others = table.iter().filter(|row| row.contains("9♣")).count();
        assert!(others == 6 || has(&[&format!("{} more in LOOK", 6 - others)]), "{screen:#?}");
        assert!(screen.len() - table.len() >= 5, "{screen:#?}");
    }
}

#[tokio::test]
async fn the_screen_follows_a_break_a_pause_and_a_kick() {
    let host = Host::start(&[]);
    let mut owner = host.server.json();
    owner.ok("JOIN bob den casino");
    let mut ssh = host.window("ann", (40, 12), "JOIN ann den").await;
    let rows = ssh.press("sitout\r").await.see("Sitting out. AGAIN").await;
    assert!(footer(&rows)[2].starts_with("  ann    sitting out"), "{rows:#?}");
    owner.ok("PAUSE");
    ssh.see("The table is paused\n>").await;
    owner.ok("KICK ann");
    assert!(footer(&ssh.see("JOIN to play · ROOMS").await).is_empty());
}

#[tokio::test]
async fn a_dropped_player_comes_back_to_the_turn_of_a_match_and_can_have_it_retold() {
    let host = Host::start(&STACK);
    let mut ssh = host.window("ann", (80, 24), "JOIN ann den classic rounds=2 players=1").await;
    let rows = ssh.see("Your move").await;
    assert!(footer(&rows)[0].starts_with("── den · round 1 of 2"), "{rows:#?}");
    let resume = rows.iter().find_map(|row| Some(&row[row.find("type: RESUME")? + 6..])).unwrap();
    drop(ssh);

    let mut ssh = host.window("ann", (40, 24), resume).await;
    assert_eq!(footer(&ssh.see("Your move").await)[1..], footer(&rows)[1..]);
    ssh.press("stand\r").await.see("── den · next: round 2 of 2").await;
    ssh.press("\x0crecap\r").await.see("> recap").await;
    ssh.see("Dealer busts with 6D 10C KS (26)").await;
}

#[tokio::test]
async fn war_shows_the_piles_and_the_last_battle() {
    let host = Host::start(&["--stack", "KH 2C"]);
    let mut ssh = host.window("ann", (40, 12), "JOIN ann war").await;
    ssh.see("Waiting for players").await;
    let rows = ssh.press("deal\rflip\r").await.see("27 cards").await;
    let table =
        ["  Dealer ▒▒ 2♣  25 cards", "> ann    ▒▒ K♥  27 cards", "Your move: FLIP  AUTO", ">"];
    assert_eq!(footer(&rows)[1..], table);
}

#[tokio::test]
async fn text_mode_takes_the_table_away_and_color_brings_it_back() {
    let host = Host::start(&STACK);
    let mut ssh = host.window("ann", (80, 24), "JOIN").await;
    ssh.see("Your move").await;
    assert!(footer(&ssh.press("mode text\r").await.see("mode is now text").await).is_empty());
    ssh.stdout.clear();
    ssh.press("stand\r").await.see("play again").await;
    assert!(ssh.stdout.is_ascii() && !ssh.stdout.contains(&0x1b));
    ssh.press("mode color\r").await.see("26 bust").await;

    ssh.press("\x03").await.finish().await;
    assert!(ssh.emulator.screen().contents().trim_end().ends_with("Goodbye!"));
    assert!(footer(&ssh.rows()).is_empty());
}

#[tokio::test]
async fn a_guest_is_told_so_even_in_a_window_of_no_size() {
    let host = Host::start(&[]);
    let handle = host.log_in("ann", None).await;
    let mut ssh = Ssh::open(handle, Some((0, 0)), "").await;
    let rows = ssh.see("JOIN to play blackjack as ann").await;
    assert!(rows.concat().contains("you are a guest"));
}
