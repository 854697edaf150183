//! The page's files, over HTTP.

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use super::browser::{Response, get, request, send_head, web_server};
use crate::harness::{Client, Server, run};

#[test]
fn the_lobby_a_room_and_the_board_are_one_page_under_a_strict_policy() {
    let (_server, web) = web_server(&[]);
    let file =
        std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/web/index.html")).unwrap();
    for path in
        ["/", "/?from=chat", "/r/den", "/r/%E7%89%8C%E5%AE%A4", "/board", "/static/index.html"]
    {
        let page = get(web, path);
        assert_eq!((page.status, &page.body), (200, &file), "{path}");
        assert_eq!(page.header("content-type"), Some("text/html; charset=utf-8"));
        assert_eq!(page.header("x-content-type-options"), Some("nosniff"));
        let policy = page.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'; script-src 'self';"), "{policy}");
        assert!(
            policy.ends_with("frame-ancestors 'none'") && !policy.contains("unsafe"),
            "{policy}"
        );
    }
}

#[test]
fn a_file_is_compressed_for_a_browser_that_asks() {
    let (_server, web) = web_server(&[]);
    let head = "GET /static/css/base.css HTTP/1.1\nHost: localhost\nAccept-Encoding:";
    let [packed, plain] =
        ["deflate, gzip, br", "gzip;q=0"].map(|codings| request(web, &format!("{head} {codings}")));
    assert_eq!([&packed, &plain].map(|r| r.header("content-encoding")), [Some("gzip"), None]);
    assert!(packed.body.len() < plain.body.len() / 2);
    let unpacked = std::io::read_to_string(flate2::read::GzDecoder::new(&*packed.body));
    assert_eq!(unpacked.unwrap(), plain.text());
}

#[test]
fn nothing_else_is_served() {
    let (_server, web) = web_server(&[]);
    for path in
        ["/metrics", "/healthz", "/static/", "/static/mod.rs", "/static/../log", "/cardroom.db"]
    {
        assert_eq!(get(web, path).status, 404, "{path}");
    }
    assert_eq!(get(web, "/ws").status, 400);
    assert_eq!(request(web, "POST / HTTP/1.1\nHost: localhost").status, 405);
    assert_eq!(request(web, "JOIN ann").status, 400);
    let cookie = "x".repeat(17_000);
    assert_eq!(request(web, &format!("GET / HTTP/1.1\nCookie: {cookie}")).status, 431);
}

#[test]
fn one_socket_serves_many_requests_and_is_then_closed() {
    let (_server, web) = web_server(&[]);
    let tag = get(web, "/").header("etag").unwrap().to_owned();
    let mut client = Client::connect(web);
    let cached = |tag: &str| format!("GET / HTTP/1.1\nHost: localhost\nIf-None-Match: {tag}\n");
    send_head(&mut client, &[cached("\"older\""), cached(&tag)].join("\n"));
    let [stale, fresh] = [(); 2].map(|()| Response::read(&mut client));
    assert_eq!((stale.status, fresh.status, fresh.body.len()), (200, 304, 0));
    // Long before --first-word, and before the client's patience runs out.
    assert_eq!(client.line(), None);
}

#[test]
fn on_loopback_the_page_goes_only_by_its_own_names() {
    let (_server, web) = web_server(&["--public-url", "https://cards.example"]);
    let status = |host: &str| request(web, &format!("GET / HTTP/1.1\nHost: {host}")).status;
    assert_eq!(["localhost", "cards.example", "other.example"].map(status), [200, 200, 403]);
}

#[test]
fn an_unfinished_request_counts_as_a_connection() {
    let (server, web) = web_server(&["--max-connections", "1"]);
    let mut silent = Client::connect(web);
    silent.socket.write_all(b"GET / HT").unwrap();
    let refusal = get(web, "/");
    assert_eq!(
        (refusal.status, refusal.text()),
        (503, "The server is full. Please try again later.\n")
    );
    assert!(server.text().line().unwrap().starts_with("The server is full"));
}

#[test]
fn an_unfinished_request_is_closed_at_the_deadline_however_it_trickles() {
    let (_server, web) = web_server(&["--first-word", "0.3"]);
    let (mut silent, mut slow) = (Client::connect(web), Client::connect(web));
    slow.socket.write_all(b"GET / HTTP/1.1\r\nCookie: ").unwrap();
    slow.socket.set_read_timeout(Some(std::time::Duration::from_millis(20))).unwrap();
    let is_open = |_: &u32| {
        let waited = |error: std::io::Error| error.kind() == std::io::ErrorKind::WouldBlock;
        (&slow.socket).write_all(b"x").and_then(|()| slow.socket.peek(&mut [0])).is_err_and(waited)
    };
    assert!((0..1000).take_while(is_open).count() < 1000);
    assert_eq!(silent.line(), None);
}

/// The server is suspended meanwhile, so that a busy machine cannot delay the request.
fn browse_to_tcp_port(server: &Server, head: &str) -> (Response, Client) {
    server.signal("STOP");
    let mut client = server.text();
    send_head(&mut client, head);
    server.signal("CONT");
    (Response::read(&mut client), client)
}

#[test]
fn a_browser_on_the_tcp_port_is_sent_to_the_page_and_runs_nothing() {
    let (server, web) = web_server(&[]);
    let post = "POST / HTTP/1.1\nHost: localhost:7000\nContent-Length: 10\n\nJOIN ann";
    let (response, mut client) = browse_to_tcp_port(&server, post);
    let page = format!("http://localhost:{}/", web.port());
    assert_eq!((response.status, response.header("location")), (302, Some(&*page)));
    assert!(response.text().contains(&page));
    assert_eq!(client.line(), None);
    assert_eq!(server.json().ok("ROOMS").get("rooms")["total"], 0);
}

#[test]
fn with_no_page_that_browser_is_told_of_nc() {
    let mut server = Server::start(&["--web-port", "off"]);
    let (response, _) = browse_to_tcp_port(&server, "GET / HTTP/1.1\nHost: localhost");
    assert!(response.text().ends_with(&format!("nc localhost {}\n", server.address.port())));
    server.stop();
    assert!(!std::io::read_to_string(&mut server.stdout).unwrap().contains("web on"));
}

#[test]
fn a_bad_flag_says_what_to_give() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for (flag, value, advice) in [
        ("--web-port", &*port, "pick another with --web-port"),
        ("--web-port", "none", "or off"),
        ("--public-url", "cards.example", "such as https://"),
        ("--public-url", "https://example.org/cards", "under a path"),
        ("--proxy-from", "localhost", "such as 127.0.0.1"),
    ] {
        let output = run(&["--port", "0", "--db", ":memory:", flag, value]);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.contains(advice), "{error}");
    }
}
