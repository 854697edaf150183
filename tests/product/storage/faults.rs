//! A disk that does not confirm its writes, made with `faults.c`.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::{Home, WINNING_CARDS, history, is_healthy, play, register, resume, stand, wait_until};
use crate::harness::{Server, cardroom};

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
        let flags = ["--port", "0", "--metrics", "127.0.0.1:0", "--stack", WINNING_CARDS];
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
        assert_eq!(play(&mut ann, "BET 10", stand)["void"], true, "{fault}");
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
