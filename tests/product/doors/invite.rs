//! `INVITE`.

use std::net::{IpAddr, Ipv4Addr, TcpListener};

use serde_json::{Value, json};

use super::browser::{Tab, web_server};
use crate::harness::{Client, Server};

fn invite(client: &mut Client, line: &str) -> Value {
    client.ok(line).get("invite").clone()
}

fn says(invite: &Value, words: &str) -> bool {
    invite["message"].as_str().unwrap().contains(words)
}

#[test]
fn on_loopback_it_says_so_and_what_to_pass() {
    let (server, web) = web_server(&[]);
    let mut ann = server.json();
    assert_eq!(invite(&mut ann, "INVITE")["url"], format!("http://{web}/"));
    ann.ok("JOIN ann den");
    let invite = invite(&mut ann, "INVITE");
    assert_eq!(invite["url"], format!("http://{web}/r/den"));
    assert_eq!(invite["nc"], format!("nc 127.0.0.1 {}", server.address.port()));
    assert_eq!(invite["local_only"], true);
    assert!(says(&invite, "only on this machine") && says(&invite, "--host 0.0.0.0"), "{invite}");
}

#[test]
fn a_host_who_listens_everywhere_and_plays_on_loopback_gets_the_machines_own_address() {
    let mut server = Server::start(&["--host", "0.0.0.0"]);
    server.address.set_ip(Ipv4Addr::LOCALHOST.into());
    let invite = invite(&mut server.json(), "INVITE");
    let address: IpAddr =
        invite["nc"].as_str().unwrap().split(' ').nth(1).unwrap().parse().unwrap();
    assert!(!address.is_unspecified() && TcpListener::bind((address, 0)).is_ok(), "{address}");
    assert!(invite["url"].as_str().unwrap().starts_with(&format!("http://{address}:")));
    // The machine may be on no network.
    assert_eq!(
        [invite["local_only"] == true, says(&invite, "no network")],
        [address.is_loopback(); 2]
    );
}

#[test]
fn a_public_url_is_used_on_every_way_in() {
    let (server, web) = web_server(&["--public-url", "https://Cards.Example/"]);
    let from_tab = Tab::json(web, &[]).ask("INVITE").get("invite").clone();
    assert_eq!(invite(&mut server.json(), "INVITE"), from_tab);
    assert_eq!(
        [&from_tab["url"], &from_tab["local_only"]],
        [&json!("https://cards.example/"), &json!(false)]
    );
    assert!(says(&from_tab, "For terminals, this server listens only on its own machine"));
}

#[test]
fn otherwise_it_is_the_address_that_the_asker_came_to() {
    let (server, web) = web_server(&["--proxy-from", "127.0.0.1"]);
    let mut tab = Tab::json(web, &[("host", "attic.example:8080")]);
    assert_eq!(tab.ask("INVITE").get("invite")["url"], "http://attic.example:8080/");

    let mut client = server.text();
    client.send("PROXY TCP6 2001:db8::9 2001:db8::1 4711 7000\r\nMODE JSON");
    client.read_to(r#""type":"ok""#);
    assert_eq!(
        invite(&mut client, "INVITE")["url"],
        format!("http://[2001:db8::1]:{}/", web.port())
    );
}

#[test]
fn a_way_in_that_is_off_is_null() {
    let server = Server::start(&["--web-port", "off"]);
    let invite = invite(&mut server.json(), "INVITE QR");
    assert_eq!((invite.get("url"), invite.get("qr")), (Some(&Value::Null), None));
    assert!(says(&invite, invite["nc"].as_str().unwrap()) && !says(&invite, "browser"));
}

#[test]
fn what_does_for_the_password_goes_after_a_hash_sign() {
    let (server, web) = web_server(&[]);
    let mut ann = server.json();
    ann.ok("JOIN ann 牌室 password=50%#é.");
    let room = format!("http://{web}/r/%E7%89%8C%E5%AE%A4");
    let invite = invite(&mut ann, "INVITE");
    let token = invite["url"].as_str().unwrap().strip_prefix(&format!("{room}#")).unwrap();
    assert!(says(&invite, &format!("JOIN yourname 牌室 password={token}")), "{invite}");
    server.json().ok(&format!("JOIN bob 牌室 password={token}"));
    ann.ok("INVITE password=50%#é.");
    assert_eq!(ann.ask("INVITE bob").error(), Some("bad_argument"));
}

#[test]
fn a_qr_code_has_the_standards_corners_and_is_drawn_the_same_in_text() {
    let server = Server::start(&["--public-url", "https://cards.example"]);
    let mut ann = server.json();
    let rows: Vec<String> =
        serde_json::from_value(invite(&mut ann, "INVITE QR")["qr"].take()).unwrap();
    // 22 bytes need version 2, which has 25 modules a side.
    assert!(rows.len() == 25 && rows.iter().all(|row| row.len() == 25), "{rows:?}");
    let finder = ["1111111", "1000001", "1011101", "1011101", "1011101", "1000001", "1111111"];
    for (x, y) in [(0, 0), (18, 0), (0, 18)] {
        assert_eq!(Vec::from_iter(rows[y..y + 7].iter().map(|row| &row[x..x + 7])), finder);
    }

    ann.send("MODE TEXT\nINVITE QR");
    let lines = ann.read_to("A friend");
    let halves = lines.iter().filter(|line| line.starts_with('█')).flat_map(|line| {
        ["█▀", "█▄"].map(|light| {
            String::from_iter(line.chars().map(|c| if light.contains(c) { '0' } else { '1' }))
        })
    });
    assert_eq!(Vec::from_iter(halves.skip(4).take(25).map(|row| row[4..29].to_owned())), rows);
}

#[test]
fn qr_codes_are_limited_in_number() {
    let server = Server::start(&[]);
    let mut ann = server.json();
    ann.ok("JOIN ann den");
    let made = (0..100).take_while(|_| ann.ask("INVITE QR").error() != Some("too_fast")).count();
    assert!((9..100).contains(&made), "{made}");
    ann.ok("INVITE");
}
