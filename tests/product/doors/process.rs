//! The server's surroundings: its variables, its terminal and its pipes.

use std::io::{BufRead, BufReader};
use std::process::Command;

use crate::harness::{Client, Server, cardroom};

/// A server whose SIGHUP is as `env` is told to make it, however the tests were started.
#[cfg(target_os = "linux")]
fn with_hangup(disposition: &str) -> Server {
    let program = env!("CARGO_BIN_EXE_cardroom");
    Server::spawn(Command::new("env").args([
        disposition,
        program,
        "--port=0",
        "--stack=TC KH TD QH 7D 8C",
    ]))
}

#[test]
#[cfg(target_os = "linux")]
fn a_hangup_stops_it_gracefully_and_a_second_does_not_hurry_it() {
    let mut server = with_hangup("--default-signal=HUP");
    let [mut ann, mut bob] = [server.json(), server.json()];
    ann.ok("JOIN ann den players=2");
    bob.ok("JOIN bob den");
    server.signal("HUP");
    ann.read_to(r#""code":"shutdown""#);
    server.signal("HUP");
    ann.ok("STAND");
    bob.send("STAND");
    assert_eq!(ann.next("round_end")["scores"][0]["wins"], 1);
    assert_eq!(ann.next("bye")["reason"], "shutdown");
    assert_eq!(server.wait().code(), Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn under_nohup_a_hangup_is_still_ignored() {
    let server = with_hangup("--ignore-signal=HUP");
    let mut ann = server.json();
    server.signal("HUP");
    ann.ok("PING");
    server.json().ok("JOIN bob");
}

#[test]
fn it_stops_although_nobody_reads_its_output() {
    let (reader, writer) = std::io::pipe().unwrap();
    let mut command = cardroom();
    command
        .args(["--port", "0", "--db", ":memory:"])
        .env("RUST_LOG", "debug")
        .stdout(writer.try_clone().unwrap())
        .stderr(writer);
    let (mut process, mut output) = (command.spawn().unwrap(), BufReader::new(reader).lines());
    let address = output.find_map(|line| line.unwrap().strip_prefix("listening on ")?.parse().ok());

    // Each connection is two lines of the log, and together they overflow its queue and the pipe.
    let address = address.unwrap();
    for _ in 0..2600 {
        let mut client = Client::connect(address);
        client.send("QUIT");
        client.rest();
    }
    let mut client = Client::connect(address);
    client.send("PING");
    client.read_to("Still here.");
    let stop = format!(
        "kill {0}; for _ in $(seq 600); do kill -0 {0} || exit; sleep 0.1; done; kill -9 {0}",
        process.id()
    );
    let mut watchdog =
        Command::new("sh").args(["-c", &format!("exec 2>/dev/null; {stop}")]).spawn().unwrap();
    assert_eq!(process.wait().unwrap().code(), Some(0));
    watchdog.wait().unwrap();
    assert!(client.rest().last().unwrap().contains("The server has stopped"));
}

#[test]
fn an_empty_variable_is_unset() {
    let help = String::from_utf8(cardroom().arg("--help").output().unwrap().stdout).unwrap();
    let words = help.split([' ', '\n', '=', ']']);
    let empty: Vec<_> =
        words.filter(|word| word.starts_with("CARDROOM_")).map(|name| (name, "")).collect();
    assert!(empty.contains(&("CARDROOM_SEED", "")) && empty.contains(&("CARDROOM_HOST", "")));

    let server = Server::spawn(cardroom().args(["--port", "0"]).envs(empty.clone()));
    let mut ann = server.json();
    assert_eq!(ann.ok("JOIN ann").get("joined")["rules"]["game"], "classic");
    ann.ok("REGISTER");
    let report =
        cardroom().current_dir(server.folder()).arg("report").envs(empty).output().unwrap();
    assert!(String::from_utf8_lossy(&report.stdout).contains("ann"), "{report:?}");
}
