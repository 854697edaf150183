//! `cardroom report` and `cardroom backup`, beside a running server.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::sync::mpsc;
use std::{fs, thread};

use serde_json::json;

use super::{Home, WINNING_CARDS, fields, history, play, register, resume, stand};
use crate::harness::{cardroom, run, stdout};

const COLUMNS: &str =
    "player game rounds wins losses pushes chips net rebuys decisions mistakes cost cost_error";

#[test]
fn all_three_formats_agree_and_no_csv_cell_is_a_formula() {
    let home = Home::new();
    let server = home.serve(&["--stack", WINNING_CARDS]);
    let (mut player, _) = register(&server, "-A1 casino");
    play(&mut player, "BET 25", stand);

    let row = json!(["-A1", "casino", 1, 1, 0, 0, 1025, 25, 0, 1, 0, 0.0, 0.0]);
    assert_eq!(fields(&home.account("-A1", "casino"), COLUMNS), row);
    let header = format!("{COLUMNS} rank graded_rounds");
    let csv_row = "'-A1,casino,1,1,0,0,1025,25,0,1,0,0.000000,0.000000,,1";
    assert_eq!(
        home.print_report("csv"),
        format!("\u{feff}{}\n{csv_row}\n", header.replace(' ', ","))
    );
    let table = home.print_report("table");
    let lines = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    let table_row = "-A1 casino 1 1 0 0 1025 25 0 1 0 0.00 0.00 1";
    assert_eq!(lines.take(2).collect::<Vec<_>>(), [&header, table_row]);
}

#[test]
fn a_backup_taken_during_play_is_consistent_and_can_be_served() {
    let (home, copy) = (Home::new(), Home::new());
    let server = home.serve(&["--rules", "casino min=1 ties=player"]);
    let (mut ann, key) = register(&server, "ann");
    let mut ends = vec![play(&mut ann, "BET 1", stand)];
    let (keep_playing, stopped) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let (ends, ann) = (&mut ends, &mut ann);
        scope.spawn(move || {
            while stopped.try_recv() == Err(mpsc::TryRecvError::Empty) && ends.len() < 900 {
                ends.push(play(ann, "BET 1", stand));
            }
        });
        let _until_done = keep_playing;
        assert_eq!(home.report().len(), 1);
        stdout(&["backup", &copy.db, "--db", &home.db]);
    });
    assert_eq!(home.account("ann", "casino")["rounds"], ends.len());
    assert_eq!(copy.files().len(), 1, "a backup is one file");

    let server = copy.serve(&[]);
    let mut ann = resume(&server, &key);
    let (rounds, account) = (history(&mut ann, 1000).len(), copy.account("ann", "casino"));
    assert_eq!(account["rounds"], rounds);
    let totals = "wins losses pushes chips";
    assert_eq!(fields(&account, totals), fields(&ends[rounds - 1]["scores"][0], totals));
    ann.ok("JOIN ann casino");
    play(&mut ann, "BET 10", stand);
    assert_eq!(copy.account("ann", "casino")["rounds"], rounds + 1);
}

#[test]
fn a_backup_never_overwrites_a_file() {
    let (home, other) = (Home::new(), Home::new());
    let _server = home.serve(&[]);
    fs::write(&other.db, "precious").unwrap();
    let before = other.files();
    let output = run(&["backup", &other.db, "--db", &home.db]);
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("already exists"), "{output:?}");
    assert_eq!(other.files(), before);
}

#[test]
#[cfg(target_os = "linux")]
fn a_backup_may_have_a_name_that_is_not_utf_8() {
    let (home, copy) = (Home::new(), Home::new());
    let server = home.serve(&[]);
    let _ann = register(&server, "ann casino");
    let target = copy.folder.path().join(OsStr::from_bytes(b"caf\xe9.db"));
    let output = cardroom().arg("backup").arg(&target).args(["--db", &home.db]).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(copy.files().len(), 1);
    fs::rename(target, &copy.db).unwrap();
    assert_eq!(copy.report(), home.report());
}

#[test]
fn the_table_lines_up_by_the_width_of_names_on_a_screen() {
    let home = Home::new();
    let server = home.serve(&[]);
    // They take 8, 3 and 2 columns: each Han character two, and the Thai vowel mark none.
    for name in ["司马相如", "ann", "มีน"] {
        register(&server, &format!("{name} casino"));
    }
    let table = home.print_report("table");
    for start in ["player    game", "司马相如  casino", "ann       casino", "มีน        casino"]
    {
        assert!(table.lines().any(|line| line.starts_with(start)), "{start}: {table}");
    }
}
