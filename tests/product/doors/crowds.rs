//! Thousands of sockets that do their worst before logging in, against a server with 1 GB.

use std::io::{BufRead, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::Command;

use socket2::{Domain, Socket, Type};

use crate::harness::Server;

const SOCKETS: usize = 3000;
/// What each may add to the server's resident memory.
const BYTES_EACH: usize = 80_000;
const UPGRADE: &[u8] = b"GET /ws HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n\
    Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n";

/// What the sockets send, by the words that announce their port. None of them ever reads.
fn abuses() -> Vec<(&'static str, Vec<Vec<u8>>)> {
    let ssh_packet =
        |length: u32, sent| [&b"SSH-2.0-x\r\n"[..], &length.to_be_bytes(), &vec![0; sent]].concat();
    let endless_head = [&b"GET / HTTP/1.1\r\nCookie: "[..], &[b'x'; 16_000]].concat();
    let unfinished_message = [UPGRADE, b"\x81\xfe\x40\0\0\0\0\0", &[b'x'; 16_000]].concat();
    let pings = [UPGRADE, &b"\x89\x80\0\0\0\0".repeat(1000)].concat();
    let telnet_options = b"\xff\xfd\x01".repeat(5000);
    let mut abuses = vec![
        ("listening on ", vec![vec![b'x'; 16_000], telnet_options, endless_head.clone()]),
        (
            "web on http://",
            vec![endless_head, b"GET / HTTP/1.1\r\n\r\n".repeat(20), unfinished_message, pings],
        ),
    ];
    if cfg!(feature = "ssh") {
        abuses.push(("ssh on ", vec![ssh_packet(250_000, 12), ssh_packet(16_000, 15_000), vec![]]));
    }
    abuses
}

fn rude_socket(address: SocketAddr, bytes: &[u8]) -> TcpStream {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None).unwrap();
    socket.set_recv_buffer_size(4096).unwrap();
    socket.connect(&address.into()).unwrap();
    // The server may have heard enough.
    let _ = (&socket).write_all(bytes);
    socket.into()
}

fn peak_memory(server: &Server) -> usize {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.trim().trim_end_matches(" kB").parse::<usize>().unwrap() << 10
}

#[test]
fn a_crowd_at_any_door_leaves_a_table_playing() {
    let descriptors = rlimit::increase_nofile_limit(u64::MAX).unwrap();
    let sockets = SOCKETS.min(descriptors as usize / 2);
    for (announcement, abuses) in abuses() {
        let capped = r#"ulimit -v 1000000 && exec "$0" --port 0 --stack "7C KH TD QH 2C""#;
        let mut server =
            Server::spawn(Command::new("sh").args(["-c", capped, env!("CARGO_BIN_EXE_cardroom")]));
        let first = format!("listening on {}", server.address);
        let mut lines = [first].into_iter().chain((&mut server.stdout).lines().map(Result::unwrap));
        let door = lines.find_map(|line| line.strip_prefix(announcement)?.parse().ok()).unwrap();
        let mut ann = server.json();
        ann.ok("JOIN ann den");
        let before = peak_memory(&server);

        let crowd = abuses.iter().cycle().take(sockets).map(|bytes| rude_socket(door, bytes));
        let _crowd: Vec<_> = crowd.collect();
        // Each command is a turn for all of the crowd too, and these are more than they need.
        (0..100).for_each(|_| drop(ann.ok("PING")));
        ann.send("STAND");
        assert_eq!(ann.next("round_end")["scores"][0]["wins"], 1, "{announcement}");
        server.json().ok("JOIN bob");
        let each = (peak_memory(&server) - before) / sockets;
        assert!(each < BYTES_EACH, "{announcement}{each}");
    }
}
