//! `cardroom backup`, when the system cuts it short.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

use crate::harness::Server;

/// Runs a backup of a database of 30 MB, under this shell script. Returns the files that it left.
fn back_up(script: &str, meanwhile: impl Fn(u32, &Path)) -> (Output, usize) {
    let (mut server, folder) = (Server::start(&[]), TempDir::new().unwrap());
    server.stop();
    let database = server.folder().join("cardroom.db");
    let ballast = "CREATE TABLE ballast AS SELECT zeroblob(30000000)";
    rusqlite::Connection::open(&database).unwrap().execute_batch(ballast).unwrap();

    let mut backup = Command::new("sh");
    backup.args(["-c", script, env!("CARGO_BIN_EXE_cardroom"), "backup", "copy.db", "--db"]);
    backup.arg(database).current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped());
    let backup = backup.spawn().unwrap();
    meanwhile(backup.id(), folder.path());
    (backup.wait_with_output().unwrap(), files_in(folder.path()))
}

fn files_in(folder: &Path) -> usize {
    folder.read_dir().unwrap().count()
}

#[test]
fn a_limit_on_file_size_is_named_and_leaves_nothing() {
    let (output, files) = back_up(r#"ulimit -f 1000 && exec "$0" "$@""#, |_, _| {});
    assert_eq!((output.status.code(), files), (Some(1), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("ulimit -f"), "{output:?}");
}

#[test]
fn a_signal_leaves_a_message_and_nothing_unless_the_copy_is_already_whole() {
    let (output, files) = back_up(r#"exec "$0" "$@""#, |id, folder| {
        let begun = r#"for _ in $(seq 6000); do [ "$(ls)" ] && break; sleep 0.01; done; kill "$0""#;
        let mut signal = Command::new("sh");
        signal.args(["-c", begun, &id.to_string()]).current_dir(folder).status().unwrap();
    });
    let was_stopped = String::from_utf8_lossy(&output.stderr).contains("there is no backup");
    let expected = if was_stopped { (Some(1), 0) } else { (Some(0), 1) };
    assert_eq!((output.status.code(), files), expected, "{output:?}");
}
