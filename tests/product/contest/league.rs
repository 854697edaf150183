//! A hold'em league, with bots that behave and bots that do not.

use std::io::{BufRead, Write};
use std::net::{Shutdown, SocketAddr};
use std::thread;

use serde_json::json;

use super::*;

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    Calls,
    Raises,
    /// Closes its connection at its third turn.
    Crashes,
    Hangs,
    /// Before each move, sends many commands that are none.
    Floods,
    /// Before each move, tries bad ones, and the turns that are not its own.
    Cheats,
    /// Takes a new connection at every fifth turn.
    Reconnects,
}

struct Bot {
    client: Client,
    address: SocketAddr,
    key: String,
    name: Value,
    heard: Vec<Value>,
}

impl Bot {
    fn enter(server: &Server, key: &str) -> Self {
        let mut client = server.json();
        let name = client.ok(&format!("RESUME {key}")).get("resume")["player"].clone();
        client.ok("ATTEMPT");
        Self { client, address: server.address, key: key.to_owned(), name, heard: Vec::new() }
    }

    fn hear(&mut self) -> Value {
        let mut line = String::new();
        while !line.starts_with('{') {
            line.clear();
            assert_ne!(self.client.reader.read_line(&mut line).unwrap(), 0, "{}", self.name);
        }
        self.heard.push(line.parse().unwrap());
        self.heard[self.heard.len() - 1].clone()
    }

    /// Plays until it hears a message that `is_last`, or crashes.
    fn play_until(&mut self, habit: Habit, mut is_last: impl FnMut(&Value) -> bool) {
        let (mut turns, mut answered) = (0, Value::Null);
        loop {
            let message = self.hear();
            if is_last(&message) {
                return;
            } else if message["type"] != "turn" {
                continue;
            }
            let id = &message["id"];
            if message["player"] != self.name {
                if habit == Habit::Cheats {
                    self.client.send(&format!("FOLD {id}\nALLIN {id}"));
                }
                continue;
            }
            turns += usize::from(std::mem::replace(&mut answered, id.clone()) != *id);
            match habit {
                Habit::Hangs => continue,
                Habit::Crashes if turns == 3 => {
                    return self.client.socket.shutdown(Shutdown::Both).unwrap();
                }
                Habit::Reconnects if turns % 5 == 4 => {
                    turns += 1;
                    self.client = Client::connect(self.address);
                    self.client.send(&format!("MODE JSON\nRESUME {}", self.key));
                    continue;
                }
                Habit::Floods => {
                    self.client
                        .socket
                        .write_all("AGAIN\nSCORE\nzzz\n".repeat(3).as_bytes())
                        .unwrap();
                }
                Habit::Cheats => self.client.send(&format!("RAISE 1 {id}\nHIT\nHINT\nRECAP\nLOOK")),
                _ => {}
            }
            let raises = habit == Habit::Raises && offers(&message, "raise");
            self.client.send(&format!("{} {id}", if raises { "POT" } else { "C" }));
            // `LOOK` repeats the turn, which must not be answered twice.
            if habit == Habit::Cheats {
                while self.hear()["type"] != "table" {}
                self.hear();
            }
        }
    }

    fn play(&mut self, habit: Habit) {
        self.play_until(habit, |message| message["type"] == "league");
    }

    fn all(&self, kind: &str) -> Vec<&Value> {
        self.heard.iter().filter(|message| message["type"] == kind).collect()
    }
}

impl Class {
    fn of_size(students: usize) -> Self {
        Self::of(&(0..students).map(|number| format!("Student{number}x\n")).collect::<String>())
    }

    fn enter_all(&self, server: &Server) -> Vec<Bot> {
        self.keys.iter().map(|key| Bot::enter(server, key)).collect()
    }

    fn admin(&self, order: &str) -> String {
        stdout(&["admin", "--db", &self.db, order])
    }

    fn matches(&self) -> Vec<Value> {
        let all = stdout(&["results", "--db", &self.db, "--all", "--format", "json"]);
        serde_json::from_str(&all).unwrap()
    }
}

fn play_all(bots: &mut [Bot], habit_of: impl Fn(usize) -> Habit) {
    thread::scope(|scope| {
        for (index, bot) in bots.iter_mut().enumerate() {
            let habit = habit_of(index);
            scope.spawn(move || bot.play(habit));
        }
    });
}

#[test]
fn each_pair_plays_open_plays_hands_and_the_figures_follow_from_them() {
    let class = Class::of_size(2);
    let server = class.serve_game("holdem stack=400", "rounds=20");
    let mut bots = class.enter_all(&server);
    assert!(class.admin("LEAGUE").contains("10 matches"));
    play_all(&mut bots, |index| [Habit::Calls, Habit::Raises][index]);

    let (ada, results) = (&bots[0], class.results());
    let placing = ada.all("league")[0];
    let meetings = placing["matches"].as_array().unwrap();
    let mut matches = ada.heard.split(|message| message["type"] == "joined").skip(1);
    assert_eq!((ada.all("joined").len(), meetings.len()), (4, 4));
    for events in matches.by_ref().map(|events| Events(events.to_vec())) {
        let rounds = of_type(&events, "round");
        assert_eq!((rounds.len(), of_type(&events, "round_end").len()), (20, 20));
        assert!(rounds.windows(2).all(|pair| pair[0]["button"] != pair[1]["button"]));
        assert!(rounds.iter().all(|round| round["stacks"][ada.name.as_str().unwrap()] == 400));

        let players = rounds[0]["players"].as_array().unwrap();
        let meeting = meetings.iter().find(|own| players.contains(&own["opponent"])).unwrap();
        let own = of_type(&events, "result").into_iter().filter(|own| own["player"] == ada.name);
        let big_blinds = own.map(|own| own["net"].as_f64().unwrap()).sum::<f64>() / 10.0;
        let [raw, score, error] = ["raw", "score", "error"].map(|of| meeting[of].as_f64().unwrap());
        assert!((raw - big_blinds * 100.0 / 20.0).abs() < 1e-3);
        let points = if score.abs() <= 2.0 * error { 1 } else { 2 * u8::from(score > 0.0) };
        assert_eq!(meeting["points"], points);
    }
    let row = results.iter().find(|row| row["player"] == ada.name).unwrap();
    for field in ["rank", "points", "score", "error"] {
        assert_eq!(row[field], placing[field], "{field}");
    }
    assert_eq!(results.iter().map(|row| row["points"].as_u64().unwrap()).sum::<u64>(), 20);
    assert_eq!(results.iter().filter(|row| row["status"] == "benchmark").count(), 3);

    let house = results.iter().filter(|row| row["status"] == "benchmark");
    let full = house.map(|row| row["points"].as_u64().unwrap()).max().unwrap() as f64;
    let grades = run(&["results", "--db", &class.db, "--grade", "Poker"]).stdout;
    let grade = 100.0 * (placing["points"].as_f64().unwrap() / full).min(1.0);
    assert!(String::from_utf8(grades).unwrap().contains(&format!("\nStudent0x,{grade:.2}\n")));
}

#[test]
fn thirty_unruly_bots_cost_the_others_nothing_and_learn_nothing() {
    use Habit::*;
    let habit = |index: usize| match index {
        0 => Hangs,
        _ => [Calls, Raises, Crashes, Floods, Cheats, Reconnects][index % 6],
    };
    let class = Class::of_size(30);
    let server = class.serve_game("holdem", "rounds=2 clock=4");
    let mut bots = class.enter_all(&server);
    class.admin("LEAGUE");
    // Two whole matches of hanging are enough to sit through.
    let (hanger, others) = bots.split_first_mut().unwrap();
    thread::scope(|scope| {
        scope.spawn(|| {
            let mut matches = 0;
            hanger.play_until(Hangs, |message| {
                matches += usize::from(message["type"] == "joined");
                matches == 3
            });
            hanger.client.send("LEAVE");
        });
        play_all(others, |index| habit(index + 1));
    });

    assert_eq!(class.matches().len(), 33 * 32);
    for (index, bot) in bots.iter().enumerate() {
        let names_others =
            |text: String| text.replace(bot.name.as_str().unwrap(), "").contains("Student");
        assert!(!bot.heard.iter().any(|message| names_others(message.to_string())));
        assert!(bot.all("dealt").iter().all(|dealt| dealt["player"] == bot.name));
        let seats = bot.all("table").into_iter().flat_map(|own| own["seats"].as_array().unwrap());
        assert!(
            seats.filter(|seat| seat["player"] != bot.name).all(|seat| seat["cards"].is_null())
        );
        if matches!(habit(index), Hangs | Crashes) {
            continue;
        }
        assert_eq!(bot.all("league")[0]["matches"].as_array().unwrap().len(), 32);
        assert_eq!(bot.all("round_end").len(), 2 * 32);
        let own = bot.all("move").into_iter().filter(|made| made["player"] == bot.name);
        let may_raise = habit(index) == Raises;
        for made in own {
            assert!(made["auto"] == false && made["move"] != "fold", "{made}");
            assert!(may_raise || made["move"] != "raise", "{made}");
        }
    }
}

#[test]
fn a_league_goes_on_after_a_crash_or_a_stop_with_every_finished_match() {
    let class = Class::of_size(1);
    let mut finished = Vec::new();
    for (is_crash, left) in [(true, "6 matches"), (false, " to play")] {
        let mut server = class.serve_game("holdem", "rounds=4");
        let mut ada = class.enter_all(&server).remove(0);
        assert!(class.admin("LEAGUE").contains(left));
        ada.play_until(Habit::Calls, |told| told["type"] == "round_end" && told["round"] == 4);
        _ = (!is_crash).then(|| server.stop());
        drop(server);
        let own = class.matches().into_iter().filter(|row| row["player"] == ada.name);
        let own: Vec<_> = own.collect();
        assert!(own.len() == finished.len() + 1 && finished.iter().all(|row| own.contains(row)));
        finished = own;
    }
    assert_eq!(class.results()[0]["status"], "absent");
    let other_terms =
        run(&["--port", "0", "--db", &class.db, "--rules=holdem", "--contest=rounds=9"]);
    assert!(complaint(&other_terms).contains("rounds=4"));

    let server = class.serve_game("holdem", "rounds=4");
    let mut ada = class.enter_all(&server).remove(0);
    assert_eq!(server.json().ok("TOP contest").get("top")["league"]["state"], "stopped");
    class.admin("LEAGUE");
    ada.play(Habit::Calls);
    assert_eq!(ada.all("joined").len(), 1);
    let all = class.matches();
    assert!(all.len() == 12 && finished.iter().all(|row| all.contains(row)));
}

#[test]
fn the_latest_finished_league_counts_and_the_board_follows_the_one_in_play() {
    let class = Class::of_size(2);
    let server = class.serve_game("holdem", "rounds=4");
    assert!(complaint(&run(&["admin", "--db", &class.db, "LEAGUE"])).contains("no bot is waiting"));
    let mut ada = Bot::enter(&server, &class.keys[0]);
    assert_eq!(ada.client.ask("LEAGUE").error(), Some("not_allowed"));
    class.admin("LEAGUE");
    ada.play(Habit::Calls);
    let first = class.results();

    class.admin("LEAGUE");
    let top = server.json().ok("TOP contest").get("top").clone();
    assert_eq!(json!([top["league"]["number"], top["league"]["state"]]), json!([2, "playing"]));
    assert!(!top.to_string().contains("Student"));
    assert_eq!(class.results(), first);
    class.admin("LEAGUE CANCEL");
    assert_eq!(server.json().ok("TOP contest").get("top")["league"]["number"], 1);

    thread::scope(|scope| {
        let house = scope.spawn(|| benchmark(&server, &["--key", &class.keys[1]]));
        while server.json().ok("TOP contest").get("top")["league"]["bots"] != 2 {}
        class.admin("LEAGUE");
        ada.play(Habit::Raises);
        assert!(house.join().unwrap().status.success());
    });
    let ranked: Vec<_> =
        class.results().into_iter().filter(|own| own["status"] == "ranked").collect();
    assert_eq!(column(&ranked, "points"), json!([ada.all("league")[1]["points"]]));
}
