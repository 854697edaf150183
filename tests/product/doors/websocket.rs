//! `/ws`, beside TCP.

use std::io::Write;

use super::browser::{Response, Tab, page_address, web_server};
use crate::harness::{Client, Server, cardroom};

#[test]
fn a_websocket_gets_the_very_lines_that_tcp_does() {
    let flags = ["--seed", "1", "--stack", "3C 3S 7H 3D 6S 6D 6H 7S"];
    let script =
        ["JOIN Zoë", "HIT", "HIT", "nonsense", "STAND", "HELP", "MODE JSON", "LOOK", "QUIT"];
    let without_key = |lines: Vec<String>| {
        Vec::from_iter(lines.into_iter().filter(|line| !line.contains("cut off")))
    };

    let server = Server::start(&flags);
    let mut client = server.text();
    client.send(&script.join("\n"));
    let over_tcp = without_key(client.rest());
    assert!(over_tcp[0].starts_with("Welcome") && over_tcp.concat().contains("You win"));

    let (_server, web) = web_server(&flags);
    let mut tab = Tab::open(web, &[]).unwrap();
    script.iter().for_each(|line| tab.send(line));
    assert_eq!(without_key(tab.rest()), over_tcp);
}

#[test]
fn a_tab_shares_a_table_with_tcp_and_its_hand_outlasts_a_cut() {
    let (server, web) = web_server(&["--stack", "TC KH TD QH 7D 8C"]);
    let (mut ann, mut bob) = (Tab::json(web, &[]), server.json());
    bob.ok("JOIN bob den players=2");
    let key = ann.ask("JOIN ann den").get("key")["key"].as_str().unwrap().to_owned();
    drop(ann);
    assert_eq!(bob.next("left")["reason"], "disconnected");

    let mut ann = Tab::json(web, &[]);
    let back = ann.ask(&format!("RESUME {key}"));
    assert_eq!(back.get("table")["seats"][1]["hands"][0]["total"], 17);
    bob.ok("STAND");
    assert_eq!(ann.ask("STAND").error(), None);
    assert_eq!(bob.next("round_end")["scores"][0]["wins"], 1);
}

#[test]
fn a_line_break_in_a_message_is_one_error_and_never_two_commands() {
    let (_server, web) = web_server(&[]);
    let mut tab = Tab::json(web, &[]);
    assert_eq!(tab.ask("JOIN ann\nQUIT").error(), Some("bad_line"));
    assert_eq!(tab.ask("ROOMS").get("rooms")["total"], 0);
    assert_eq!(tab.ask(&"PING ".repeat(20_000)).error(), Some("bad_line"));
    assert_eq!(tab.line(), None);
}

#[test]
fn a_command_sent_with_the_handshake_is_run() {
    let (_server, web) = web_server(&[]);
    let mut client = Client::connect(web);
    // The key and its answer are the example in RFC 6455, and the headers are as Firefox sends them.
    let head = "GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: keep-alive, Upgrade\r\n\
                Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
                Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";
    client.socket.write_all(&[head.as_bytes(), b"\x81\x84\0\0\0\0QUIT"].concat()).unwrap();
    let response = Response::read(&mut client);
    assert_eq!(response.header("sec-websocket-accept"), Some("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
    let mut frames = Vec::new();
    std::io::copy(&mut client.reader, &mut frames).unwrap();
    assert!(frames.ends_with(b"Goodbye!\r\n\x88\x02\x03\xe8"), "{}", frames.escape_ascii());
}

#[test]
fn only_our_own_page_may_open_it() {
    let (_server, web) = web_server(&["--public-url", "https://cards.example"]);
    let (own, renamed) = (format!("http://{web}"), format!("other.example:{}", web.port()));
    let refusal = |headers: &[_]| Tab::open(web, headers).err();
    assert_eq!(refusal(&[("origin", &own)]), None);
    assert_eq!(refusal(&[("origin", "https://cards.example"), ("host", "cards.example")]), None);
    assert_eq!(refusal(&[("origin", "http://myhost:7080"), ("host", "myhost:7080")]), None);
    assert_eq!(refusal(&[("origin", "https://other.example")]), Some(403));
    assert_eq!(refusal(&[("origin", &format!("http://{renamed}")), ("host", &renamed)]), Some(403));
}

#[test]
fn it_is_under_the_limit_on_connections() {
    let (server, web) = web_server(&["--max-connections", "2"]);
    let _inside = (Tab::json(web, &[]), server.json());
    assert_eq!(Tab::open(web, &[]).err(), Some(503));
    assert!(server.text().line().unwrap().starts_with("The server is full"));
}

#[test]
fn it_is_under_the_limit_on_silence() {
    let (_server, web) = web_server(&["--idle", "0.1"]);
    let mut tab = Tab::open(web, &[]).unwrap();
    tab.send("PING");
    let lines = tab.rest();
    assert!(lines.last().unwrap().contains("silent for too long"), "{lines:?}");
}

#[test]
fn stopping_says_goodbye_and_no_log_has_what_was_sent() {
    let mut server = Server::spawn(cardroom().args(["--port", "0"]).env("RUST_LOG", "trace"));
    let mut tab = Tab::json(page_address(&mut server), &[]);
    tab.ask("JOIN ann den password=Sesame");
    let log = server.stop();
    assert_eq!(tab.rest().last().unwrap(), r#"{"type":"bye","reason":"shutdown"}"#);
    assert!(log.contains("player=ann") && !log.contains("Sesame"), "{log}");
}
