//! A disk that fills up, and a server that is killed in mid-play.

use std::io::{BufRead, Write};
use std::process::Command;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::{env, fs, thread};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{Home, column, fields, history, is_healthy, play, register, resume, stand};
use crate::harness::{Client, Server};

/// The player has the edge and bets 1, so that nobody goes broke however long the test runs.
const RULES: [&str; 2] = ["--rules", "casino min=1 ties=player"];
/// The table of each player, so the first three share one and the next two another.
const TABLES: [&str; 7] = ["trio", "trio", "trio", "pair", "pair", "solo", "lone"];
/// The kill comes after the players have read up to this many lines between them.
const MOST_LINES: usize = 2000;

/// A server whose files may grow by `spare` bytes past the size of a new database.
fn serve_with_room(home: &Home, spare: u64) -> Server {
    let blocks = (fs::metadata(&Home::used().db).unwrap().len() + spare) / 512;
    let mut limited = Command::new("/bin/sh");
    limited.env_clear().args(["-c", &format!(r#"ulimit -f {blocks} && exec "$0" "$@""#)]);
    limited.args([env!("CARGO_BIN_EXE_cardroom"), "--port", "0", "--db", &home.db]).args(RULES);
    Server::spawn(limited.args(["--metrics", "127.0.0.1:0"]))
}

#[test]
fn a_limit_on_file_size_voids_nothing_while_the_data_fits() {
    let home = Home::new();
    let server = serve_with_room(&home, 200_000);
    let (mut ann, _) = register(&server, "ann");
    // Each round adds at least two pages of 4 KB to the log, which so meets the limit many times.
    for round in 1..=300 {
        assert_eq!(play(&mut ann, "BET 1", stand).get("void"), None, "round {round}");
    }
    assert!(is_healthy(&server));
    drop(server);
    assert_eq!(home.account("ann", "casino")["rounds"], 300);
}

#[test]
fn a_round_that_cannot_be_written_is_void_and_the_server_goes_on() {
    let home = Home::new();
    let server = serve_with_room(&home, 16_384);
    let (mut ann, key) = register(&server, "ann");
    let mut watcher = server.json();
    watcher.ok("WATCH main");

    let rounds = (0..900).map(|_| play(&mut ann, "BET 1", stand));
    let counted: Vec<_> = rounds.take_while(|end| end["void"] != true).collect();
    assert!((1..900).contains(&counted.len()), "the disk fills up, but not at once");
    assert!(!is_healthy(&server));
    let told = watcher.ok("PING");
    assert_eq!(told.get("notice")["code"], "void");
    assert_eq!(fields(told.get("round_end"), "round void"), json!([counted.len() + 1, true]));

    let totals = |row: &Value| fields(row, "wins losses pushes chips");
    let expected = totals(&counted[counted.len() - 1]["scores"][0]);
    assert_eq!(totals(&told.get("round_end")["scores"][0]), expected);
    assert_eq!(totals(&ann.ok("SCORE").get("score")["scores"][0]), expected);
    assert_eq!(totals(&home.account("ann", "casino")), expected);

    drop(server);

    let server = home.serve(&RULES);
    assert_eq!(history(&mut resume(&server, &key), 1000).len(), counted.len());
    assert_eq!(totals(&home.account("ann", "casino")), expected);
}

/// That smaller write could succeed, and the server would then pass for healthy.
#[test]
fn a_mistake_in_a_void_round_is_stored_only_with_a_later_round() {
    let home = Home::used();
    let server = home.serve(&["--rules", "casino", "--stack", "9H TC 2D 8S"]);
    let (mut ann, _) = register(&server, "ann");
    let db = rusqlite::Connection::open(&home.db).unwrap();
    let has_mistakes =
        || db.query_one("SELECT misplays NOTNULL FROM players", [], |row| row.get(0));
    let fail = "CREATE TRIGGER fail BEFORE INSERT ON journal BEGIN SELECT raise(ABORT, ''); END";
    db.execute_batch(fail).unwrap();
    assert_eq!(play(&mut ann, "BET 10", stand)["void"], true);
    assert_eq!(has_mistakes(), Ok(false));

    db.execute_batch("DROP TRIGGER fail").unwrap();
    assert_eq!(play(&mut ann, "BET 10", stand).get("void"), None);
    assert_eq!(has_mistakes(), Ok(true));
}

/// A registered player, and what must be true of their account.
struct Regular {
    name: String,
    key: String,
    table: &'static str,
    rounds: usize,
    chips: f64,
}

/// `TEST_KILLS=200` makes a long run of it.
#[test]
fn every_announced_round_survives_a_kill_exactly_once() {
    let kills = env::var("TEST_KILLS").map_or(4, |kills| kills.parse().expect("a number"));
    let mut moments = StdRng::seed_from_u64(9);
    let home = Home::new();
    let mut server = home.serve(&RULES);
    let newcomer = |(index, table)| {
        let name = format!("p{index}");
        Regular { key: register(&server, &name).1, name, table, rounds: 0, chips: 1000.0 }
    };
    let mut regulars: Vec<_> = TABLES.into_iter().enumerate().map(newcomer).collect();

    let (mut heard, mut unheard) = (0, 0);
    for life in 0..kills {
        let announced =
            play_until_killed(server, &regulars, life, moments.random_range(1..MOST_LINES));
        server = home.serve(&RULES);
        let report = home.report();
        let mut stored = Vec::new();
        for (regular, announced) in regulars.iter_mut().zip(announced) {
            let rounds = regular.check(&server, &report, life, &announced);
            (heard, unheard) = (heard + announced.len(), unheard + rounds.len() - announced.len());
            stored.push((regular.table, column(&rounds, "round")));
        }
        for table in stored.chunk_by(|a, b| a.0 == b.0) {
            assert!(table.iter().all(|rounds| *rounds == table[0]), "kill {life}: {table:?}");
        }
    }
    assert!(heard > 0);
    println!("{kills} kills: {heard} announced rounds kept, and {unheard} stored but unannounced");
}

/// Returns the `round_end`s that each player had heard when the server died.
fn play_until_killed(
    server: Server,
    regulars: &[Regular],
    life: usize,
    lines: usize,
) -> Vec<Vec<Value>> {
    let clients: Vec<_> = regulars.iter().map(|regular| regular.sit(&server, life)).collect();
    // Bounded, so that the players cannot run far past the moment of the kill.
    let (line_read, lines_read) = sync_channel(500);
    thread::scope(|scope| {
        let start = |(regular, client)| {
            let line_read = line_read.clone();
            scope.spawn(move || Regular::play(regular, client, &line_read))
        };
        let players: Vec<_> = regulars.iter().zip(clients).map(start).collect();
        drop(line_read);
        let read = lines_read.iter().take(lines).count();
        // Dropping a server sends it SIGKILL.
        drop((server, lines_read));
        assert_eq!(read, lines, "the players stalled");
        players.into_iter().map(|player| player.join().unwrap()).collect()
    })
}

impl Regular {
    /// Each life of the server has its own rooms, which tells its rounds from all earlier ones.
    fn room(&self, life: usize) -> String {
        format!("{}{life}", self.table)
    }

    fn sit(&self, server: &Server, life: usize) -> Client {
        let mut client = resume(server, &self.key);
        client.ok(&format!("JOIN {} {} turn=0 wait=600", self.name, self.room(life)));
        client
    }

    /// Plays as the dealer would until the connection breaks, which may be in mid-line.
    fn play(&self, mut client: Client, line_read: &SyncSender<()>) -> Vec<Value> {
        let mut announced = Vec::new();
        let _ = client.socket.write_all(b"BET 1\n");
        let lines = client.reader.lines().map_while(Result::ok);
        for event in lines.map_while(|line| serde_json::from_str::<Value>(&line).ok()) {
            let _ = line_read.send(());
            let command = match event["type"].as_str().unwrap() {
                "turn" if event["player"] != self.name => continue,
                "turn" if event["moves"].as_array().unwrap().contains(&json!("decline")) => "NO\n",
                "turn" if event["total"].as_u64() < Some(17) => "HIT\n",
                "turn" => "STAND\n",
                "round_end" => {
                    announced.push(event);
                    "BET 1\n"
                }
                "error" => panic!("{}: {event}", self.name),
                _ => continue,
            };
            let _ = client.socket.write_all(command.as_bytes());
        }
        announced
    }

    /// Compares the restarted server with what was announced, and returns that life's rounds.
    fn check(
        &mut self,
        server: &Server,
        report: &[Value],
        life: usize,
        announced: &[Value],
    ) -> Vec<Value> {
        let mut stored = history(&mut resume(server, &self.key), 1000);
        stored.retain(|round| round["room"] == self.room(life));
        stored.reverse();
        let context = format!("kill {life}, {}: {announced:?} against {stored:?}", self.name);
        // A round may be written and the server killed before it can say so.
        assert!([announced.len(), announced.len() + 1].contains(&stored.len()), "{context}");

        for (index, round) in stored.iter().enumerate() {
            self.rounds += 1;
            self.chips += round["net"].as_f64().unwrap();
            assert_eq!(fields(round, "number round"), json!([self.rounds, index + 1]), "{context}");
            if let Some(end) = announced.get(index) {
                let scores = end["scores"].as_array().unwrap();
                let own = scores.iter().find(|score| score["player"] == self.name).unwrap();
                assert_eq!((&end["round"], &own["net"]), (&round["round"], &round["net"]));
                assert_eq!(own["chips"].as_f64(), Some(self.chips), "{context}");
            }
        }
        let account = report.iter().find(|row| row["player"] == self.name).unwrap();
        assert_eq!(account["rounds"], self.rounds, "{context}");
        assert_eq!(account["chips"].as_f64(), Some(self.chips), "{context}");
        stored
    }
}
