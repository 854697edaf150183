//! A disk that does not confirm its writes, made with `faults.c`.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{Home, WINNING_CARDS, history, is_healthy, play, register, resume, stand, wait_until};
use crate::harness::{Server, cardroom, stdout};

pub struct Faults(TempDir);

impl Faults {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/product/storage/faults.c");
        let mut cc = Command::new("cc");
        cc.args(["-shared", "-fPIC", "-o", "faults.so", source, "-ldl"]).current_dir(&folder);
        assert!(cc.status().unwrap().success());
        Self(folder)
    }

    pub fn cardroom(&self) -> Command {
        let mut command = cardroom();
        command.env("LD_PRELOAD", self.0.path().join("faults.so")).env("FAULTS", self.0.path());
        command
    }

    fn serve(&self, home: &Home) -> Server {
        let two_wins = format!("{WINNING_CARDS} 9D TS KH 8C");
        let flags = ["--port", "0", "--metrics", "127.0.0.1:0", "--stack", &two_wins];
        Server::spawn(self.cardroom().args(flags).args(["--db", &home.db]))
    }

    fn start(&self, fault: &str) {
        fs::write(self.0.path().join(fault), fault).unwrap();
    }

    fn end(&self, fault: &str) {
        fs::remove_file(self.0.path().join(fault)).unwrap();
    }
}

#[test]
fn a_round_that_is_void_for_a_failed_sync_does_not_come_back_after_a_kill() {
    let faults = Faults::new();
    for fault in ["fail-one-sync", "fail-syncs"] {
        let home = Home::new();
        let server = faults.serve(&home);
        let (mut ann, key) = register(&server, "ann casino");
        play(&mut ann, "BET 25", stand);
        faults.start(fault);
        ann.ok("BET 10");
        let told = ann.ok("STAND");
        assert_eq!(told.get("round_end")["void"], true, "{fault}");
        let is_in_doubt = told.0.iter().any(|event| event["code"] == "unconfirmed");
        assert_eq!(is_in_doubt, fault == "fail-syncs", "{told:?}");
        drop(server);

        let server = home.serve(&[]);
        assert_eq!(history(&mut resume(&server, &key), 10).len(), 1, "{fault}");
        assert_eq!(home.account("ann", "casino")["chips"], 1025, "{fault}");
    }
}

#[test]
fn health_fails_with_the_disk_and_comes_back_without_anyone_playing() {
    let (faults, home) = (Faults::new(), Home::new());
    let server = faults.serve(&home);
    let (mut ann, _) = register(&server, "ann casino");
    assert!(is_healthy(&server));
    faults.start("fail-syncs");
    assert_eq!(play(&mut ann, "BET 10", stand)["void"], true);
    assert!(!is_healthy(&server));

    faults.end("fail-syncs");
    wait_until(|| is_healthy(&server));
    assert_eq!(play(&mut ann, "BET 10", stand).get("void"), None);
    assert_eq!(home.account("ann", "casino")["rounds"], 1);
}

#[test]
fn a_backup_leaves_alone_a_file_that_takes_its_name_meanwhile() {
    let (faults, home, copy) = (Faults::new(), Home::used(), Home::new());
    faults.start("intruder");
    let mut backup = faults.cardroom();
    backup.args(["backup", &copy.db, "--db", &home.db]).env("INTRUDER", &copy.db);
    let output = backup.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("already exists"), "{output:?}");
    assert_eq!(copy.files().into_values().collect::<Vec<_>>(), [b"intruder"]);
}

#[test]
fn a_backup_succeeds_only_once_it_and_its_name_are_on_the_disk() {
    let (faults, home, copy) = (Faults::new(), Home::used(), Home::new());
    let mut backup = faults.cardroom();
    backup.args(["backup", &copy.db, "--db", &home.db]).env("PUBLISHED", &copy.db);
    faults.start("fail-syncs");
    assert!(!backup.output().unwrap().status.success());
    assert!(copy.files().is_empty());

    faults.end("fail-syncs");
    assert!(backup.output().unwrap().status.success());
    assert!(faults.0.path().join("folder-synced").exists());
}

#[test]
fn a_migration_that_is_killed_at_any_write_is_made_whole_or_not_at_all() {
    let faults = Faults::new();
    // A served file has a write-ahead log, and a restored backup a rollback journal.
    let (served, restored) = (Home::of_version_1(), Home::new());
    stdout(&["backup", &restored.db, "--db", &served.db]);
    for original in [served, restored] {
        let mut kills = 0;
        for write in (1..).step_by(19) {
            let home = Home::new();
            fs::copy(&original.db, &home.db).unwrap();
            let mut command = faults.cardroom();
            command.args(["--port", "0", "--db", &home.db]).env("KILL_AT_WRITE", write.to_string());
            let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
            let is_listening = server.stdout.take().unwrap().read(&mut [0]).unwrap() > 0;
            server.kill().unwrap();
            server.wait().unwrap();
            if is_listening {
                break;
            }
            kills += 1;
            if kills % 2 == 0 {
                home.assert_has_all_of_version_1();
            }
            home.serve(&[]).stop();
            assert_eq!(home.format(), 3, "write {write}");
            home.assert_has_all_of_version_1();
        }
        assert!(kills > 5, "{kills}");
    }
}
