//! Tests of the built program, from outside: over TCP, on the command line and through signals.

mod club;
mod contest;
mod doors;
mod fairness;
mod harness;
mod lasting;
mod limits;
mod odds;
mod operators;
mod oversize;
mod poker;
mod screens;
#[cfg(feature = "ssh")]
mod ssh;
mod stopping;
mod storage;
mod tools;
mod transcripts;
mod wire;
