//! SSH, through russh's client. `.ci/ssh` does the same through OpenSSH and PuTTY.

mod client;
mod identity;
mod limits;
mod poker;
mod screen;

use std::io::{Read, Write};
use std::sync::Arc;

use client::{Host, Ssh, Trusting};
use russh::keys::{Algorithm, EcdsaCurve};

/// A player's 10 and 7, against the dealer's 6 and 10, who then draws a king.
const STACK: [&str; 2] = ["--stack", "6D TH 7S TC KS"];

#[tokio::test]
async fn without_a_terminal_the_bytes_are_those_of_tcp() {
    let lines = "WATCH main\r\nh\u{e9}llo\nHELP\nMODE JSON\nLOOK\nQUIT\n";
    let flags = ["--seed", "7"];
    let (over_tcp, mut expected) = (Host::start(&flags), String::new());
    let mut socket = over_tcp.server.text().socket;
    socket.write_all(lines.as_bytes()).unwrap();
    socket.read_to_string(&mut expected).unwrap();

    let host = Host::start(&flags);
    let mut ssh = host.pipe("ann", None).await;
    assert_eq!(ssh.press(lines).await.finish().await, expected);
    assert_eq!(ssh.stderr, b"You came without an SSH key, so you are a guest.\n");
}

#[tokio::test]
async fn a_remote_command_is_the_first_line_and_the_user_name_is_the_players() {
    let host = Host::start(&STACK);
    let mut ssh = Ssh::open(host.log_in("ann", None).await, None, "JOIN").await;
    let story = ssh.press("STAND\nQUIT\n").await.finish().await;
    assert!(story.contains("You are ann,") && story.contains("Dealer busted! You win"), "{story}");

    assert!(host.run("ann", None, "JOIN bea\n").await.contains("You are bea,"));
    assert!(host.run("no such/name", None, "JOIN\n").await.contains("You are guest"));
}

#[tokio::test]
async fn one_session_may_follow_another_on_a_socket() {
    let host = Host::start(&[]);
    let mut handle = host.log_in("ann", None).await;
    for name in ["ann", "bea", "cal"] {
        let mut ssh = Ssh::open(handle, None, &format!("JOIN {name}")).await;
        assert!(ssh.press("QUIT\n").await.finish().await.contains(&format!("You are {name},")));
        handle = ssh.handle;
    }
}

#[tokio::test]
async fn a_client_with_no_key_no_keyboard_and_only_nist_curves_gets_in() {
    let (host, mut config) = (Host::start(&[]), russh::client::Config::default());
    config.preferred.kex = vec![russh::kex::ECDH_SHA2_NISTP256].into();
    config.preferred.key = vec![Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 }].into();
    let connecting = russh::client::connect(Arc::new(config), host.address, Trusting::default());
    let mut handle = connecting.await.unwrap();
    assert!(handle.authenticate_none("anonymous").await.unwrap().success());
    Ssh::open(handle, None, "JOIN").await.see("You are guest").await;
}

#[tokio::test]
async fn a_long_pipe_is_answered_in_full() {
    let host = Host::start(&[]);
    let mut ssh = host.pipe("ann", None).await;
    let mut writer = ssh.channel.make_writer();
    let lines = "PING\n".repeat(20_000) + "QUIT\n";
    let writing = tokio::io::AsyncWriteExt::write_all(&mut writer, lines.as_bytes());
    let (written, story) = tokio::join!(writing, ssh.finish());
    written.unwrap();
    assert_eq!(story.matches("Still here.").count(), 20_000);
}

#[tokio::test]
async fn a_stopping_server_says_goodbye() {
    let mut host = Host::start(&STACK);
    let mut ssh = host.window("ann", (80, 24), "JOIN").await;
    ssh.see("Your move").await;
    host.server.signal("TERM");
    ssh.finish().await;
    assert!(ssh.emulator.screen().contents().trim_end().ends_with("Goodbye!"), "{:#?}", ssh.rows());
    assert!(host.server.wait().success());
}
