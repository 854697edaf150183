//! SSH is only a card table, under the limits of every other way in.

use russh::ChannelMsg;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::client::{Host, PATIENCE, Ssh};
use crate::harness::{Server, run};
use crate::tools::metrics_address;

#[tokio::test]
async fn nothing_is_forwarded_and_a_connection_has_one_channel() {
    let host = Host::start(&[]);
    let mut ssh = host.pipe("ann", None).await;
    let port = host.server.address.port().into();
    assert!(ssh.handle.channel_open_session().await.is_err());
    assert!(ssh.handle.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 1).await.is_err());
    assert!(ssh.handle.tcpip_forward("127.0.0.1", 0).await.is_err());
    ssh.channel.agent_forward(true).await.unwrap();
    while !matches!(ssh.channel.wait().await.unwrap(), ChannelMsg::Failure) {}
    ssh.press("PING\n").await.see("Still here.").await;
}

#[tokio::test]
async fn a_client_that_wants_files_is_sent_away() {
    let host = Host::start(&[]);
    for wish in ["sftp", "scp -t ."] {
        let handle = host.log_in("ann", None).await;
        let mut channel = handle.channel_open_session().await.unwrap();
        match wish {
            "sftp" => channel.request_subsystem(true, wish).await.unwrap(),
            _ => channel.exec(true, wish).await.unwrap(),
        }
        assert!(channel.wait().await.is_none(), "{wish}");
        assert!(timeout(PATIENCE, handle).await.is_ok(), "{wish}");
    }
}

#[tokio::test]
async fn an_unfinished_handshake_counts_as_a_connection() {
    let host = Host::start(&["--max-connections", "1"]);
    let mut silent = TcpStream::connect(host.address).await.unwrap();
    silent.write_all(b"SSH-2.0-slow\r\n").await.unwrap();
    silent.read_u8().await.unwrap();
    assert!(host.server.text().rest().concat().contains("full"));

    let (mut late, mut refusal) = (TcpStream::connect(host.address).await.unwrap(), Vec::new());
    late.read_to_end(&mut refusal).await.unwrap();
    let packet = refusal.strip_prefix(b"SSH-2.0-cardroom\r\n").unwrap();
    let (length, disconnect) = (usize::from(packet[3]), 1);
    assert_eq!((packet.len(), packet.len() % 8, packet[5]), (4 + length, 0, disconnect));
    assert!(packet[14..].starts_with(b"The server is full."));
}

#[tokio::test]
async fn an_unfinished_handshake_is_closed_at_the_deadline() {
    let host = Host::start(&["--first-word", "0.1"]);
    let mut silent = TcpStream::connect(host.address).await.unwrap();
    timeout(PATIENCE, silent.read_to_end(&mut Vec::new())).await.unwrap().unwrap();
}

#[tokio::test]
async fn a_long_packet_ends_the_connection_before_and_after_the_key_exchange() {
    let host = Host::start(&[]);
    let mut socket = TcpStream::connect(host.address).await.unwrap();
    let announcement = [&b"SSH-2.0-x\r\n"[..], &250_000_u32.to_be_bytes(), &[0; 12]].concat();
    socket.write_all(&announcement).await.unwrap();
    let _ = timeout(PATIENCE, socket.read_to_end(&mut Vec::new())).await.unwrap();

    let handle = host.log_in("ann", None).await;
    let channel = handle.channel_open_session().await.unwrap();
    channel.set_env(false, "LANG", "x".repeat(20_000)).await.unwrap();
    assert!(timeout(PATIENCE, handle).await.is_ok());
}

#[tokio::test]
async fn the_oldest_of_too_many_handshakes_makes_way_for_a_newcomer() {
    let (mut host, mut silent) = (Host::start(&[]), Vec::new());
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    for _ in 0..512 {
        let mut socket = TcpStream::connect(host.address).await.unwrap();
        socket.read_u8().await.unwrap();
        silent.push(socket);
    }
    assert!(host.run("ann", None, "PING\n").await.contains("Still here."));
    timeout(PATIENCE, silent[0].read_to_end(&mut Vec::new())).await.unwrap().unwrap();
    assert_eq!(host.server.stop().matches("cause=too_many_handshakes").count(), 1);
}

#[tokio::test]
async fn what_a_stalled_reader_leaves_counts_as_unread_output() {
    let host = Host::start(&["--metrics", "127.0.0.1:0", "--log-format", "json"]);
    let (metrics, mut ssh) = (metrics_address(&host.server), host.pipe("ann", None).await);
    ssh.press(&"?\n".repeat(4000)).await;
    let counted = async {
        loop {
            let (mut socket, mut page) =
                (TcpStream::connect(&metrics).await.unwrap(), String::new());
            socket.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").await.unwrap();
            socket.read_to_string(&mut page).await.unwrap();
            let unread =
                page.lines().find_map(|line| line.strip_prefix("cardroom_unread_output_bytes "));
            if unread.unwrap().parse::<u32>().unwrap() > 16 << 10 {
                break;
            }
        }
    };
    timeout(PATIENCE, counted).await.unwrap();
}

#[tokio::test]
async fn ssh_works_behind_a_proxy() {
    let mut host = Host::start(&["--proxy-from", "127.0.0.1"]);
    let mut socket = TcpStream::connect(host.address).await.unwrap();
    socket.write_all(b"PROXY TCP4 192.0.2.7 192.0.2.1 50000 7022\r\n").await.unwrap();
    let mut ssh = Ssh::open(host.log_in_over(socket, "ann", None).await, None, "JOIN").await;
    ssh.press("QUIT\n").await.finish().await;
    assert!(host.server.stop().contains("192.0.2.7"));
}

#[tokio::test]
async fn a_proxy_header_from_an_address_that_is_not_listed_is_not_believed() {
    let mut host = Host::start(&["--proxy-from", "192.0.2.1"]);
    let mut socket = TcpStream::connect(host.address).await.unwrap();
    socket
        .write_all(b"PROXY TCP4 192.0.2.7 192.0.2.1 50000 7022\r\nSSH-2.0-client\r\n")
        .await
        .unwrap();
    let _ = timeout(PATIENCE, socket.read_to_end(&mut Vec::new())).await.unwrap();
    assert!(!host.server.stop().contains("192.0.2.7"));
}

#[test]
fn the_port_can_be_closed_and_one_that_was_named_must_be_free() {
    let mut server = Server::start(&["--ssh-port", "off"]);
    assert!(server.json().ok("INVITE").get("invite")["ssh"].is_null());
    let taken = server.address.port().to_string();
    let refused = run(&["--port", "0", "--db", ":memory:", "--ssh-port", &taken]);
    assert!(String::from_utf8(refused.stderr).unwrap().contains("pick another with --ssh-port"));
    server.stop();
    assert!(!std::io::read_to_string(&mut server.stdout).unwrap().contains("ssh"));
}
