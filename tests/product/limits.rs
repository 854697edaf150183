//! No client can hurt another: not by flooding, by stalling, or by taking up room.

use std::io::Write;
use std::process::Command;
use std::thread;

use crate::harness::{Client, Server, cardroom};

/// A server that starts under the given options of the shell's `ulimit`.
fn start_under(ulimit: &str, flags: &[&str]) -> Server {
    let (program, mut shell) = (cardroom(), Command::new("sh"));
    for (name, _) in program.get_envs() {
        shell.env_remove(name);
    }
    shell.args(["-c", &format!(r#"ulimit {ulimit} && exec "$0" --port 0 "$@""#)]);
    Server::spawn(shell.arg(program.get_program()).args(flags))
}

/// Plays a lone player's round of `classic` to its end.
fn play_round(client: &mut Client) {
    if client.ok("AGAIN").find("round_end").is_none() {
        client.ok("STAND").get("round_end");
    }
}

/// A lone player of `classic`, between rounds.
fn sit_down(server: &Server, words: &str) -> Client {
    let mut client = server.json();
    if client.ok(&format!("JOIN {words}")).find("round_end").is_none() {
        client.ok("STAND");
    }
    client
}

#[test]
fn an_overlong_line_gets_one_refusal_that_names_the_limit() {
    let server = Server::start(&[]);
    let mut client = server.json();
    client.ok(&format!("{:512}", "PING"));
    for length in [513, 1 << 20] {
        let refused = client.ask(&format!("PING{}", " ".repeat(length - 4)));
        assert_eq!(refused.error(), Some("bad_line"));
        assert!(refused.get("error")["message"].as_str().unwrap().contains("512 bytes"));
        client.ok("PING");
    }
}

#[test]
fn a_full_server_says_so_until_someone_leaves() {
    let server = Server::start(&["--max-connections", "2", "--max-per-address", "1"]);
    let (mut first, _second) = (server.json(), server.json());
    let mut third = server.text();
    third.send("JOIN cy");
    assert_eq!(third.rest(), ["The server is full. Please try again later."]);

    first.send("QUIT");
    first.rest();
    server.json().ok("JOIN cy");
}

#[test]
fn a_connection_that_never_finishes_a_command_is_closed() {
    let server = Server::start(&["--first-word", "0.2"]);
    let mut client = server.text();
    client.socket.write_all(b"\n\nJOI").unwrap();
    assert!(client.rest().last().unwrap().contains("silent for too long"));
}

#[test]
fn an_idle_player_is_closed_and_gives_up_the_name() {
    let server = Server::start(&["--idle", "0.2"]);
    for _ in 0..2 {
        let mut client = server.text();
        client.send("JOIN ann");
        client.read_to("Dealer shows");
        assert!(client.rest().last().unwrap().contains("silent for too long"));
    }
}

#[test]
fn a_low_descriptor_limit_is_raised() {
    let server = start_under("-S -n 40", &[]);
    let mut clients: Vec<_> = (0..60).map(|_| server.json()).collect();
    for client in &mut clients {
        client.ok("PING");
    }
}

#[test]
fn when_descriptors_run_out_play_goes_on_and_newcomers_wait() {
    let mut server = start_under("-n 40", &["--max-connections", "1000"]);
    let mut ann = sit_down(&server, "ann");
    let crowd: Vec<_> = (0..60).map(|_| server.text()).collect();
    play_round(&mut ann);
    play_round(&mut ann);
    for mut client in crowd {
        assert!(client.line().unwrap().starts_with("Welcome"));
    }
    assert!(server.stop().contains("cannot accept connections for now"));
}

#[test]
fn a_reader_that_stops_is_dropped_while_its_table_plays_on() {
    let mut server = Server::start(&[]);
    let mut ann = sit_down(&server, "ann");
    let mut stopped = server.json();
    stopped.ok("WATCH main");
    // 20,000 rounds are about 20 MB, far more than the server and the sockets hold for a reader.
    let dropped = (0..200).any(|_| {
        (0..100).for_each(|_| play_round(&mut ann));
        ann.ok("LOOK").get("table")["watchers"] == 0
    });
    assert!(dropped, "the watcher is still there");
    play_round(&mut ann);
    assert!(server.stop().contains("dropped a reader that fell too far behind"));
}

#[test]
fn a_hundred_thousand_piped_commands_are_answered_in_order_while_others_play() {
    const COMMANDS: usize = 100_000;
    let server = Server::start(&[]);
    let (mut piper, mut ann) = (server.json(), sit_down(&server, "ann"));
    piper.ok("JOIN piper casino");
    let script: String = (0..COMMANDS).map(|number| format!("CUT {number}\n")).collect();
    let mut socket = piper.socket.try_clone().unwrap();
    let writer = thread::spawn(move || socket.write_all(script.as_bytes()).unwrap());

    for number in 0..COMMANDS {
        assert_eq!(piper.event()["word"], number.to_string());
        assert_eq!(piper.line().unwrap(), r#"{"type":"ok","command":"cut"}"#);
        if number % 5000 == 0 {
            play_round(&mut ann);
        }
    }
    writer.join().unwrap();
}

#[test]
fn a_join_that_races_with_its_rooms_closing_is_never_lost() {
    for workers in ["1", "2"] {
        let server =
            Server::start(&["--workers", workers, "--rules", "casino", "--db", ":memory:"]);
        thread::scope(|scope| {
            for name in ["ann", "bob", "cy"] {
                let mut client = server.json();
                scope.spawn(move || {
                    for _ in 0..20 {
                        client.ok(&format!("JOIN {name} den"));
                        // The room that it is in must be the one that others would find.
                        assert_eq!(client.ok("ROOMS").get("rooms")["total"], 1);
                        client.ok("LEAVE");
                    }
                });
            }
        });
        assert_eq!(server.json().ok("ROOMS").get("rooms")["total"], 0);
    }
}

/// Plays a game of War on `AUTO` while `bystander` plays in another room. Returns how many battles
/// had been fought by the end of the bystander's first round, unless the game was over by then.
fn duel_beside(bystander: &mut Client, [ann, bob]: &mut [Client; 2]) -> Option<u64> {
    let play_again = |client: &mut Client| {
        client.send("AGAIN");
        client.next("round");
    };
    thread::scope(|scope| {
        let ann = scope.spawn(|| {
            ann.send("AUTO");
            ann.next("round_end");
            play_again(ann);
        });
        bob.send("AUTO");
        bob.next("battle");
        play_round(bystander);
        bob.send("LOOK");
        let table = bob.next("table");
        let is_running = table["playing"] == true;
        let bob = scope.spawn(move || {
            if is_running {
                bob.next("round_end");
            }
            play_again(bob);
        });
        // If this starved the duel, its players' reads would time out and fail the test.
        while !(ann.is_finished() && bob.is_finished()) {
            play_round(bystander);
        }
        table["battles"].as_u64().filter(|_| is_running)
    })
}

#[test]
fn war_on_auto_neither_starves_another_room_nor_drops_its_players() {
    let server = Server::start(&["--seed", "1"]);
    let mut cy = sit_down(&server, "cy");
    let mut duellists = [server.json(), server.json()];
    duellists[0].ok("JOIN ann den war turn=0 wait=3600");
    duellists[1].ok("JOIN bob den");

    let (mut games, mut took_turns) = (0, false);
    while games < 30 || (!took_turns && games < 1000) {
        // A game that has run for longer may merely have paused for a full socket.
        took_turns |= duel_beside(&mut cy, &mut duellists).is_some_and(|battles| battles < 200);
        games += 1;
    }
    assert!(took_turns, "the other room never had a round in the middle of a game");
    for client in &mut duellists {
        client.send("LOOK");
        assert_eq!(client.next("table")["round"], games + 1);
    }
}

#[test]
fn with_several_workers_no_later_reply_overtakes_an_event() {
    let server = Server::start(&["--workers", "4", "--rules", "casino players=2"]);
    let (mut ann, mut watchers) = (server.json(), Vec::new());
    ann.ok("JOIN ann");
    for _ in 0..40 {
        let mut watcher = server.json();
        watcher.ok("WATCH main");
        watchers.push(watcher);
    }
    // The last to arrive is the last to be written to.
    let last = watchers.last_mut().unwrap();
    for amount in 10..=34 {
        ann.ok(&format!("BET {amount}"));
        assert_eq!(last.ok("PING").get("bet")["amount"], amount);
    }
}
