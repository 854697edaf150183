//! Transcripts as terminals and editors save them, and files that are no transcript at all.

use std::fs;

use serde_json::{Value, json};

use super::party::{Party, Recorder, seeded_server, transcript, verify};
use crate::harness::stdout;

fn session() -> Vec<Value> {
    let server = seeded_server();
    let mut party = Party::seat(&server, 1, "casino");
    party.players[0].ok("JOIN Zoë casino");
    party.play_until(|first| first.all("round_end").count() == 2);
    party.disband().seen
}

#[test]
fn a_file_verifies_however_it_was_saved() {
    let clean = transcript(&session());
    let expected = verify(&clean).unwrap();
    let crlf = clean.replace('\n', "\r\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let banner = "Trying 127.0.0.1...\nConnected to localhost.\nEscape character is '^]'.\n";
    let telnet =
        format!("{banner}Welcome!\r\nMODE JSON\n{crlf}Connection closed by foreign host.\n");
    let forms: [(&str, Vec<u8>); 9] = [
        ("CRLF", crlf.clone().into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("byte-order mark", format!("\u{feff}{clean}").into()),
        ("telnet", telnet.into()),
        ("telnet negotiation", [b"\xff\xfc\x01Welcome!\r\n", crlf.as_bytes()].concat()),
        ("PowerShell", utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes)),
        ("UTF-16, big-endian", utf16(&format!("\u{feff}{crlf}"), u16::to_be_bytes)),
        ("cut off", format!("{clean}{{\"type\":\"ca").into()),
        ("cut off, then appended to", format!("{{\"type\":\"caWelcome!\n{clean}").into()),
    ];
    for (name, file) in forms {
        assert_eq!(verify(file).as_ref(), Ok(&expected), "{name}");
    }
    let unmarked: Vec<u8> = utf16(&crlf, u16::to_le_bytes);
    assert!(verify(unmarked).unwrap_err().contains("UTF-16 with a byte-order mark"));
}

#[test]
fn the_servers_own_bytes_verify_from_a_file_and_text_mode_is_told_to_switch() {
    let server = seeded_server();
    let capture = |first: &str| {
        let mut client = server.text();
        client.send(&format!("{first}\nJOIN ann\nSTAND\nQUIT"));
        client.rest().join("\r\n")
    };
    let path = server.folder().join("session.jsonl");
    fs::write(&path, capture("MODE JSON")).unwrap();
    assert!(stdout(&["verify", path.to_str().unwrap()]).starts_with("Checked 1 shoe:"));
    assert!(verify(capture("MODE TEXT")).unwrap_err().contains("Send MODE JSON"));
    assert!(verify("").unwrap_err().contains("Send MODE JSON"));
}

#[test]
fn a_broken_line_in_the_middle_is_named() {
    let events = session();
    let file = format!("{}{{\"type\":\"ca\n{}", transcript(&events[..9]), transcript(&events[9..]));
    assert_eq!(verify(file).unwrap_err(), "error: line 10: this is not one whole JSON object\n");
}

#[test]
fn no_control_character_of_a_transcript_reaches_the_terminal() {
    let honest = session();
    let card = honest.iter().position(|event| event["type"] == "card").unwrap();
    for field in ["player", "card"] {
        let mut events = honest.clone();
        events[card][field] = json!("\u{1b}[2J\u{9b}31m\u{202e}\r\n");
        let fault = verify(transcript(&events)).unwrap_err();
        assert!(fault.contains("[2J"), "{fault:?}");
        assert!(fault.trim_end().bytes().all(|byte| matches!(byte, b' '..=b'~')), "{fault:?}");
    }
}

#[test]
fn an_absurd_value_in_any_field_gives_a_verdict_and_no_crash() {
    let server = seeded_server();
    let mut party = Party::seat(&server, 1, "casino");
    party.step();
    let mut watcher = Recorder::entering(&server, "WATCH den");
    party.play_until(|first| first.all("round_end").count() == 2);
    party.disband();
    for command in ["JOIN ann war", "DEAL", "FLIP", "LOOK", "LEAVE"] {
        watcher.ok(command);
    }

    let honest = watcher.seen;
    for (index, event) in honest.iter().enumerate() {
        for (field, value) in event.as_object().unwrap() {
            let absurd = match value {
                Value::Number(_) => vec![json!(0), json!(u64::MAX)],
                Value::Array(_) => vec![json!([]), json!(vec!["AH"; 60])],
                Value::Object(_) => vec![json!({})],
                Value::Bool(flag) => vec![json!(!flag)],
                _ => continue,
            };
            for value in absurd {
                let mut events = honest.clone();
                events[index][field] = value;
                let (Ok(said) | Err(said)) = verify(transcript(&events));
                assert!(said.starts_with("Checked ") || said.starts_with("error: "), "{said}");
            }
        }
    }
}
