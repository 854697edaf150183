//! Files and folders that may not be written, or read by others.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use super::files::refusal_of;
use super::{Home, WINNING_CARDS, play, register, stand};
use crate::harness::stdout;

const NOBODY: u32 = 65534;

fn set_mode(path: impl AsRef<Path>, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

fn mode(path: impl AsRef<Path>) -> u32 {
    fs::metadata(path).unwrap().mode() & 0o777
}

/// Someone whom permissions bind, as they do not bind root, with a copy of the program in reach.
struct Owner(TempDir);

impl Owner {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        set_mode(&folder, 0o755);
        let copy =
            Command::new("cp").arg(env!("CARGO_BIN_EXE_cardroom")).arg(folder.path()).status();
        assert!(copy.unwrap().success());
        Self(folder)
    }

    fn cardroom(&self, args: &[&str], home: &Home) -> Command {
        let mut command = Command::new(self.0.path().join("cardroom"));
        command.env_clear().args(args).args(["--db", &home.db]).current_dir(&self.0);
        if self.0.path().metadata().unwrap().uid() == 0 {
            let files = fs::read_dir(&home.folder).unwrap().map(|entry| entry.unwrap().path());
            for path in files.chain([home.folder.path().to_owned()]) {
                chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
            }
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }
}

#[test]
fn a_database_that_cannot_be_written_is_refused_at_start() {
    let owner = Owner::new();
    for (name, read_only) in [("club.db", 0o400), ("club.db-wal", 0o400), (".", 0o500)] {
        let home = Home::new();
        let mut server = home.serve(&[]);
        if name != "club.db-wal" {
            server.stop();
        }
        drop(server);
        set_mode(home.folder.path().join(name), read_only);
        let before = home.files();
        let message = refusal_of(&mut owner.cardroom(&["--port", "0"], &home));
        assert!(message.contains("cannot be written"), "{name}: {message}");
        assert!(home.files() == before, "{name}");
        set_mode(&home.folder, 0o700);
    }
}

#[test]
fn a_report_needs_to_write_nothing() {
    let owner = Owner::new();
    for ending in ["stopped", "killed", "copied without its -shm"] {
        let home = Home::new();
        let mut server = home.serve(&["--stack", WINNING_CARDS]);
        play(&mut register(&server, "ann casino").0, "BET 25", stand);
        if ending == "stopped" {
            server.stop();
        }
        drop(server);
        if ending.starts_with("copied") {
            fs::remove_file(format!("{}-shm", home.db)).unwrap();
        }
        for (file_mode, folder_mode) in [(0o600, 0o500), (0o400, 0o500), (0o400, 0o700)] {
            set_mode(&home.db, file_mode);
            set_mode(&home.folder, folder_mode);
            let before = home.files();
            let output = owner.cardroom(&["report", "--format", "csv"], &home).output().unwrap();
            let report = String::from_utf8_lossy(&output.stdout);
            assert!(report.contains("\nann,casino,1,1,0,0,1025,"), "{ending}: {output:?}");
            assert!(home.files() == before, "{ending}");
        }
    }
}

#[test]
fn the_files_and_their_backups_are_for_their_owner_alone() {
    let (new, old, copy) = (Home::new(), Home::of_version_1(), Home::new());
    set_mode(&old.db, 0o666);
    stdout(&["backup", &copy.db, "--db", &old.db]);
    assert_eq!(mode(&copy.db), 0o600);
    for home in [new, old] {
        let _server = home.serve(&[]);
        for ending in ["", "-wal", "-shm", "-lock"] {
            assert_eq!(mode(format!("{}{ending}", home.db)), 0o600, "{ending}");
        }
    }
}
