//! Real addresses behind a proxy, and the log of who was turned away. The tests play the proxy.

use std::io::Write;
use std::time::Instant;

use super::browser::{Tab, request, web_server};
use crate::harness::{Client, Server};

const BEHIND_PROXY: [&str; 4] = ["--proxy-from", "127.0.0.0/8", "--max-per-address", "1"];
/// The start of a version 2 header, from HAProxy's specification.
const SIGNATURE: &[u8] = b"\r\n\r\n\0\r\nQUIT\n";

fn version_1(source: &str) -> Vec<u8> {
    let (family, ours) = if source.contains(':') { (6, "2001:db8::1") } else { (4, "192.0.2.1") };
    format!("PROXY TCP{family} {source} {ours} 4711 7000\r\n").into_bytes()
}

/// From 203.0.113.9:4711, with a field of padding after the addresses.
fn version_2() -> Vec<u8> {
    let addresses = [203, 0, 113, 9, 192, 0, 2, 1, 0x12, 0x67, 0x1b, 0x58];
    [SIGNATURE, b"\x21\x11\0\x11", &addresses, b"\x04\0\x02\0\0"].concat()
}

/// A client whose first command came in one packet with its header, or else why it was refused.
fn proxied(server: &Server, header: &[u8]) -> Result<Client, String> {
    let mut client = server.text();
    client.socket.write_all(&[header, b"MODE JSON\n"].concat()).unwrap();
    let first = client.line().unwrap();
    if !first.starts_with("Welcome") {
        return Err(first);
    }
    assert!(!client.read_to(r#""type":"ok""#).concat().contains("Error"));
    Ok(client)
}

/// Each line of the log that is about a refusal, without its time.
fn refusals(server: &mut Server) -> Vec<String> {
    let log = server.stop();
    let lines = log.lines().filter_map(|line| line.split_once("Z  WARN refused "));
    lines.map(|(_, fields)| fields.to_owned()).collect()
}

#[test]
fn limits_by_address_use_the_address_in_either_header() {
    let mut server = Server::start(&BEHIND_PROXY);
    let _inside = ["203.0.113.9", "203.0.113.10", "2001:db8:1::1"]
        .map(|source| proxied(&server, &version_1(source)).unwrap());
    for header in [version_2(), version_1("::ffff:203.0.113.10"), version_1("2001:db8:1::2")] {
        assert!(proxied(&server, &header).err().unwrap().contains("full for your address"));
    }
    let logged = ["203.0.113.9", "203.0.113.10", "2001:db8:1::2"];
    assert_eq!(
        refusals(&mut server),
        logged.map(|it| format!("cause=address_full address={it} way=tcp"))
    );
}

#[test]
fn a_header_may_come_byte_by_byte_and_the_log_names_its_client() {
    let mut server = Server::start(&["--proxy-from", "127.0.0.1"]);
    for (header, name) in [(version_1("203.0.113.9"), "ann"), (version_2(), "bob")] {
        let mut client = server.text();
        header.iter().for_each(|byte| client.socket.write_all(&[*byte]).unwrap());
        client.send(&format!("JOIN {name}"));
        client.read_to(&format!("You are {name}"));
    }
    let log = server.stop();
    assert_eq!(log.matches("peer=203.0.113.9:4711}: joined").count(), 2, "{log}");
}

#[test]
fn a_proxys_own_health_checks_are_let_in_and_not_logged() {
    let mut server = Server::start(&BEHIND_PROXY);
    drop(server.text());
    for header in [b"PROXY UNKNOWN\r\n".to_vec(), [SIGNATURE, b"\x20\0\0\0"].concat()] {
        proxied(&server, &header).unwrap().ok("PING");
    }
    assert_eq!(refusals(&mut server), [""; 0]);
}

#[test]
fn a_listed_address_must_send_a_header() {
    let mut server = Server::start(&BEHIND_PROXY);
    let endless = [SIGNATURE, b"\x21\x11\xff\xff", &[0; 5000]].concat();
    for header in [&b""[..], b"PROXY TCP4 nobody 192.0.2.1 1 2\r\n", &endless] {
        assert!(proxied(&server, header).err().unwrap().contains("must send a PROXY header"));
    }
    assert_eq!(refusals(&mut server), ["cause=no_proxy_header address=127.0.0.1 way=tcp"; 3]);
}

#[test]
fn an_unfinished_header_counts_as_a_connection() {
    let server = Server::start(&["--proxy-from", "127.0.0.1", "--max-connections", "1"]);
    let mut silent = server.text();
    silent.socket.write_all(b"PROXY TCP4 ").unwrap();
    assert!(server.text().line().unwrap().starts_with("The server is full."));
}

#[test]
fn a_header_that_never_comes_is_waited_for_until_the_deadline() {
    let mut server = Server::start(&["--proxy-from", "127.0.0.1", "--first-word", "0.1"]);
    assert_eq!(server.text().line(), None);
    assert_eq!(refusals(&mut server), ["cause=no_proxy_header address=127.0.0.1 way=tcp"]);
}

#[test]
fn a_web_proxy_that_names_no_client_is_an_error_in_the_log() {
    for (head, is_logged) in [("X-Forwarded-For: 203.0.113.9", false), ("", true)] {
        let (mut server, web) = web_server(&["--web-proxy-from", "127.0.0.1"]);
        assert_eq!(request(web, &format!("GET / HTTP/1.1\n{head}")).status, 200);
        assert_eq!(server.stop().contains("ERROR a proxy in --web-proxy-from"), is_logged);
    }
}

#[test]
fn nothing_is_believed_from_an_address_that_is_not_listed() {
    let (mut server, web) =
        web_server(&["--proxy-from", "192.0.2.1", "--web-proxy-from", "192.0.2.1"]);
    let mut client = server.text();
    client.socket.write_all(&version_1("203.0.113.9")).unwrap();
    client.read_to("Error: ");
    client.send("RESUME wrong");
    client.read_to("Error: that key");
    Tab::json(web, &[("x-forwarded-for", "203.0.113.9")]).ask("RESUME wrong");
    let logged =
        ["tcp", "web"].map(|way| format!("cause=bad_key_or_password address=127.0.0.1 way={way}"));
    assert_eq!(refusals(&mut server), logged);
}

#[test]
fn one_address_has_one_limit_on_every_way_in() {
    let (mut server, web) =
        web_server(&[&BEHIND_PROXY[..], &["--web-proxy-from", "127.0.0.1"]].concat());
    let forwarded = |list| [("x-forwarded-for", list)];
    let _inside =
        (proxied(&server, &version_2()).unwrap(), Tab::json(web, &forwarded("203.0.113.10")));
    assert!(proxied(&server, &version_1("203.0.113.10")).is_err());
    assert_eq!(Tab::open(web, &forwarded("198.51.100.1, 203.0.113.9")).err(), Some(503));
    let page = |client| request(web, &format!("GET / HTTP/1.1\nX-Forwarded-For: {client}"));
    assert_eq!(page("203.0.113.9").status, 503);
    let allowed = page("203.0.113.11");
    assert_eq!((allowed.status, allowed.header("connection")), (200, Some("close")));

    let logged = ["10 way=tcp", "9 way=web", "9 way=web"];
    assert_eq!(
        refusals(&mut server),
        logged.map(|end| format!("cause=address_full address=203.0.113.{end}"))
    );
}

#[test]
fn wrong_keys_and_passwords_are_logged_but_not_a_missing_password() {
    let mut server = Server::start(&["--proxy-from", "127.0.0.1"]);
    let [mut ann, mut bob] =
        ["203.0.113.8", "203.0.113.9"].map(|it| proxied(&server, &version_1(it)).unwrap());
    ann.ok("JOIN ann den password=plum");
    for line in
        ["JOIN bob den", "JOIN bob den password=address=192.0.2.7", "RESUME address=192.0.2.7"]
    {
        assert!(bob.ask(line).error().is_some());
    }
    assert_eq!(refusals(&mut server), ["cause=bad_key_or_password address=203.0.113.9 way=tcp"; 2]);
}

#[test]
fn a_flood_of_refusals_neither_fills_the_log_nor_hides_others() {
    let (start, mut server) = (Instant::now(), Server::start(&BEHIND_PROXY));
    let turn_away = |source: &str, times| {
        let _inside = proxied(&server, &version_1(source)).unwrap();
        (0..times).for_each(|_| assert!(proxied(&server, &version_1(source)).is_err()));
    };
    turn_away("203.0.113.9", 200);
    (1..=8).for_each(|other| turn_away(&format!("198.51.100.{other}"), 1));
    let logged = refusals(&mut server);
    let count = |address| logged.iter().filter(|line| line.contains(address)).count();
    let allowed = 20 + start.elapsed().as_secs() as usize / 5;
    assert!((20..=allowed).contains(&count("203.0.113.9")), "{logged:?}");
    // One address in 256 shares the flooder's throttle.
    assert!(count("198.51.100.") >= 5, "{logged:?}");
}
