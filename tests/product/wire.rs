//! What real terminals, pipes and browsers send, over real sockets.

use std::io::{BufRead, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener};
use std::time::Instant;

use crate::harness::{Client, Server, cardroom, run};

/// The player has 10 and then 13 and 19, and the dealer busts.
const STACK: &str = "3C 3S 7H 3D 6S 6D 6H 7S";

/// Sends the bytes and a half-close, as `nc -N` does, and returns all that comes back.
fn pipe(server: &Server, bytes: &[u8]) -> Vec<u8> {
    let (mut client, mut replies) = (server.text(), Vec::new());
    client.socket.write_all(bytes).unwrap();
    client.socket.shutdown(Shutdown::Write).unwrap();
    client.reader.read_to_end(&mut replies).unwrap();
    replies
}

fn pipe_text(server: &Server, bytes: &[u8]) -> String {
    String::from_utf8(pipe(server, bytes)).expect("no telnet bytes were asked for")
}

fn traced_server() -> Server {
    Server::spawn(cardroom().args(["--port", "0"]).env("RUST_LOG", "trace"))
}

#[test]
fn piped_lines_are_all_run_after_a_half_close() {
    let server = Server::start(&["--stack", STACK]);
    let replies = pipe_text(&server, b"JOIN ann\nHIT\nHIT\nSTAND\n");
    assert!(replies.contains("Dealer busted! You win"), "{replies}");
}

#[test]
fn an_unfinished_last_line_is_reported_and_not_run() {
    let server = Server::start(&["--rules", "casino"]);
    let replies = pipe_text(&server, b"JOIN ann\nBET 10");
    assert!(replies.contains("Error: the last line had no line ending"), "{replies}");
    assert!(!replies.contains("Dealer shows"), "{replies}");
}

#[test]
fn the_goodbye_arrives_despite_lines_after_quit() {
    let server = Server::start(&[]);
    for _ in 0..20 {
        let mut client = server.json();
        client.send(&format!("QUIT{}", "\nPING".repeat(2000)));
        let last_words = [r#"{"type":"ok","command":"quit"}"#, r#"{"type":"bye","reason":"quit"}"#];
        assert_eq!(client.rest(), last_words);
    }
}

#[test]
fn ctrl_d_quits() {
    let server = Server::start(&[]);
    for ctrl_d in [&b"\x04"[..], b"\xff\xec"] {
        let mut client = server.text();
        client.socket.write_all(ctrl_d).unwrap();
        assert_eq!(client.rest().last().unwrap(), "Goodbye!");
    }
}

#[test]
fn a_bare_carriage_return_is_acted_on_at_once() {
    let server = Server::start(&[]);
    let mut client = server.json();
    client.socket.write_all(b"PING\r").unwrap();
    assert_eq!(client.next("ok")["command"], "ping");
    assert_eq!(client.ok("\nROOMS").get("ok")["command"], "rooms");
}

#[test]
fn a_bad_line_gets_one_error_and_the_connection_goes_on() {
    let server = Server::start(&[]);
    let mut client = server.json();
    for (line, cause) in [(&b"\xc3a\n"[..], "not valid UTF-8"), (b"H\0I\0T\0\n\0", "send UTF-8")] {
        client.socket.write_all(line).unwrap();
        let error = client.event();
        assert_eq!(error["code"], "bad_line");
        assert!(error["message"].as_str().unwrap().contains(cause), "{error}");
        client.ok("PING");
    }
}

#[test]
fn a_web_request_that_comes_after_the_greeting_gets_one_line_and_runs_nothing() {
    let server = Server::start(&[]);
    let mut client = server.text();
    client.read_to("Coming back?");
    client.send("POST / HTTP/1.1\r\nHost: localhost\r\n\r\nJOIN ann");
    assert_eq!(
        client.rest(),
        ["This is a card game, not a web server. Connect with nc or telnet."]
    );
}

#[test]
fn telnet_is_spoken_only_in_answer() {
    let server = Server::start(&[]);
    let greeting = pipe_text(&server, b"");
    let replies =
        pipe(&server, b"\xff\xfb\x1f\xff\xfc\x01\xff\xf4\xff\xfd\x06\xff\xf4\xff\xfd\x06");
    assert_eq!(replies, [greeting.as_bytes(), b"\xff\xfe\x1f\xff\xfc\x06\xff\xfc\x06"].concat());
}

#[test]
fn every_line_ends_in_crlf_in_every_mode() {
    let server = Server::start(&["--stack", STACK]);
    for mode in ["TEXT", "COLOR", "JSON"] {
        let script = format!(
            "MODE {mode}\nHELP\nHELP JOIN\nJOIN ann\nLOOK\nRULES\nROOMS\nSAY hi\nSTAND\nSCORE\n\
             TOP\nnonsense\nJOIN ann war\nDEAL\nFLIP\nLOOK\nQUIT\n"
        );
        let replies = pipe_text(&server, script.as_bytes());
        assert!(replies.ends_with("\r\n") && replies.lines().count() > 30, "{replies}");
        assert!(!replies.replace("\r\n", "").contains(['\r', '\n']), "{replies:?}");
    }
}

#[test]
fn a_messy_file_of_commands_plays_like_a_clean_one() {
    let transcript = |file: &str| {
        let replies =
            pipe_text(&Server::start(&["--seed", "1", "--stack", STACK]), file.as_bytes());
        let without_key = replies.lines().filter(|line| !line.contains("RESUME"));
        without_key.collect::<Vec<_>>().join("\n")
    };
    let clean = transcript("JOIN ann\nHIT\nHIT\nSTAND\nNO\n");
    assert!(clean.contains("You win") && !clean.contains("Error"), "{clean}");
    for messy in [
        "\u{feff}JOIN ann\r\nHIT\r\nHIT\r\nSTAND\r\nNO\r\n",
        "JOIN ann\rHIT\rHIT\rSTAND\rNO\r",
        "\n\n  join \t ann  \n \nHit\t\n\thIT\n\nstand\u{a0}\nno\n\n",
    ] {
        assert_eq!(transcript(messy), clean, "{messy:?}");
    }
}

#[test]
fn both_loopback_addresses_are_served_on_one_port() {
    let mut server = Server::start(&[]);
    assert_eq!(server.address.ip(), Ipv4Addr::LOCALHOST);
    if TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok() {
        let (ipv6, mut line) =
            (SocketAddr::from((Ipv6Addr::LOCALHOST, server.address.port())), String::new());
        server.stdout.read_line(&mut line).unwrap();
        assert_eq!(line, format!("listening on {ipv6}\n"));
        assert!(Client::connect(ipv6).line().unwrap().starts_with("Welcome"));
    }
    assert!(server.text().line().unwrap().starts_with("Welcome"));
}

#[test]
fn a_port_in_use_gets_one_line_of_advice() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let output = run(&["--port", &port, "--db", ":memory:"]);
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), error.lines().count()), (Some(1), 1), "{error}");
    assert!([&port, "AirPlay", "--port"].iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn names_and_chat_work_in_any_script() {
    let server = Server::start(&[]);
    let (mut reader, mut writer) = (server.text(), server.json());
    reader.send("JOIN Zoë 牌室");
    reader.read_to("You opened room 牌室");
    assert_eq!(writer.ask("JOIN ZOE\u{308}").error(), Some("name_taken"));
    writer.ok("JOIN Пётр 牌室");
    writer.ok("SAY مرحبا 🂡");
    assert_eq!(reader.read_to("[chat]").last().unwrap(), "[chat] Пётр: مرحبا 🂡");
}

#[test]
fn no_control_sequence_reaches_a_terminal_or_the_log() {
    let mut server = traced_server();
    let (mut victim, mut sender) = (server.text(), server.text());
    victim.send("JOIN ann");
    victim.read_to("Dealer shows");
    let controls = ["\x1b[2J", "\x1b]0;x\x07", "\x1bc", "\x07", "\u{9b}", "\u{202e}", "\u{2066}"];
    sender.send(&format!("JOIN bob\nSAY a{}z", controls.concat()));
    for x in controls {
        sender.send(&format!("JOIN b{x}b\nJOIN bob r{x}m\nJOIN bob den g{x}\nJOIN bob den k{x}=1"));
        sender.send(&format!("JOIN bob\nCUT a{x}\nIGNORE a{x}\nWATCH r{x}\nHELP {x}z\nz{x}z"));
    }
    sender.send("QUIT");
    let echoed = sender.rest().concat();
    victim.send("ROOMS\nLOOK\nQUIT");
    let seen = victim.rest().concat();
    assert!(seen.contains("[chat] bob: acz"), "{seen}");

    for text in [echoed, seen, server.stop().replace('\n', "")] {
        assert!(text.chars().all(|c| matches!(c, ' '..='~')), "{text:?}");
    }
}

#[test]
fn the_log_names_connections_and_rooms_but_no_key_or_password() {
    let mut server = traced_server();
    let (mut ann, mut bob) = (server.json(), server.json());
    let keys = ["JOIN ann den password=Sesame", "REGISTER"]
        .map(|line| ann.ok(line).get("key")["key"].as_str().unwrap().to_owned());
    assert_eq!(bob.ask("JOIN bob den password=Barley").error(), Some("bad_password"));
    assert_eq!(bob.ask(&format!("RESUME {}", keys[0])).error(), Some("bad_key"));
    bob.ok(&format!("RESUME {}", keys[1]));

    let log = server.stop();
    let connection = format!("connection{{id=1 peer={}}}", ann.socket.local_addr().unwrap());
    assert!(log.contains(&connection) && log.contains("room{name=den}"), "{log}");
    for secret in ["Sesame", "Barley", &keys[0], &keys[1]] {
        assert!(!log.contains(secret), "{secret} is in {log}");
    }
}

#[test]
fn coming_and_going_cannot_flood_the_log() {
    let mut server = Server::spawn(cardroom().args(["--port", "0"]).env("RUST_LOG", "info"));
    let (mut ann, started) = (server.text(), Instant::now());
    for _ in 0..10 {
        ann.send(&format!("{}PING", "JOIN ann den\nLEAVE\n".repeat(100)));
        ann.read_to("Still here.");
    }
    let allowed = 256..=256 + started.elapsed().as_secs() as usize;
    let log = server.stop();
    for event in ["joined", "opened"] {
        let lines = log.matches(event).count();
        assert!(allowed.contains(&lines), "{lines} lines say {event}");
    }
}
