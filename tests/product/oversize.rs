//! The tools refuse what would exhaust memory, and name the limit.

use std::io::Write;
use std::process::Stdio;

use crate::harness::{cardroom, run};

/// What `verify` says of this piece, repeated `times` or until it stops reading.
fn verify(piece: &[u8], times: usize) -> String {
    let mut command = cardroom();
    command.args(["verify", "-"]).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let _ = (0..times).try_for_each(|_| input.write_all(piece));
    drop(input);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn verify_gives_up_on_an_endless_stream() {
    let refusal = verify(&b"{\"type\":\"hole\"}\n".repeat(4096), usize::MAX);
    assert!(refusal.contains("limit of 128 MiB"), "{refusal}");
}

#[test]
fn verify_refuses_a_huge_line_without_parsing_it() {
    let refusal = verify(&b"{\"a\":[0,".repeat(1 << 17), 100);
    assert!(refusal.contains("line 1: this line is over the limit of 4 MiB"), "{refusal}");
}

#[test]
fn verify_counts_short_lines_too() {
    let refusal = verify(&b"y\n".repeat(1000), 2001);
    assert!(refusal.contains("line 2000001: this is over the limit"), "{refusal}");
}

#[test]
fn simulate_names_its_limit_on_threads() {
    let output = run(&["simulate", "--rounds", "1", "--threads", "1024"]);
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("1..=256"));
}
