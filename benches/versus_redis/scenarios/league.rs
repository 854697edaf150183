//! A whole league of fast bots, and how long a table of people waits beside it.

use std::process::Command;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use memchr::{memmem, memrchr};
use mio::{Events, Poll};

use super::contest::enrol;
use crate::connection::{Connection, ERROR, PATIENCE};
use crate::driver::{Pace, drive};
use crate::report::Sides;
use crate::settings::Settings;
use crate::table::Seating;

const BOTS: usize = 30;
const HANDS: usize = 2000;
/// With the house's three.
const PAIRS: usize = (BOTS + 3) * (BOTS + 2) / 2;

pub fn round_robin(settings: &Settings) -> Result<Sides> {
    let flags = ["--rules", "holdem", "--contest", &format!("rounds={HANDS}")];
    let (server, folder, mut bots) = enrol(&settings.program, BOTS, &flags)?;
    for bot in &mut bots {
        bot.ask("ATTEMPT\n")?;
    }
    let mut people = Seating::in_fives(5).seat(|| Connection::json(server.address))?;
    let (start, cpu_before) = (Instant::now(), server.cpu_seconds()?);
    let mut admin = Command::new(&settings.program);
    ensure!(admin.args(["admin", "LEAGUE"]).current_dir(folder.path()).output()?.status.success());

    let (waits, moves) = thread::scope(|scope| {
        let playing = scope.spawn(|| play(&mut bots));
        let waits = drive(&mut people, Pace::PerSecond(50), 10 * settings.length);
        (waits, playing.join().expect("the bots do not panic"))
    });
    let (waits, (moves, end), hands) = (waits?, moves?, (PAIRS * HANDS) as f64);
    let figures = vec![
        ("seconds for all", (end - start).as_secs_f64()),
        ("server's CPU seconds", server.cpu_seconds()? - cpu_before),
        ("bots' moves a hand", moves as f64 / hands),
        ("people's median reply, ms", 1e3 * waits.reply_seconds(50)),
        ("people's p99 reply, ms", 1e3 * waits.reply_seconds(99)),
    ];
    Ok(vec![("cardroom", figures)])
}

/// Returns how many moves were made, and when the last bot had its result.
fn play(bots: &mut [Connection]) -> Result<(usize, Instant)> {
    let (mut poll, mut events) = (Poll::new()?, Events::with_capacity(BOTS));
    bots.iter().enumerate().try_for_each(|(number, bot)| bot.register(&poll, number))?;
    let (mut buffer, mut unread) = (vec![0; 1 << 16], vec![Vec::new(); BOTS]);
    // Only a bot's own name is a student's. It is told the others by their aliases.
    let marks = [r#""type":"turn","player":"student"#, r#""type":"league""#, ERROR];
    let [own_turn, result, error] = marks.map(memmem::Finder::new);
    let (mut moves, mut finished) = (0, 0);
    while finished < BOTS {
        poll.poll(&mut events, Some(PATIENCE))?;
        ensure!(!events.is_empty(), "the league has stalled");
        for number in events.iter().map(|event| event.token().0) {
            let (bot, unread) = (&mut bots[number], &mut unread[number]);
            bot.drain(&mut buffer, |bytes| unread.extend_from_slice(bytes))?;
            let lines = &unread[..memrchr(b'\n', unread).unwrap_or(0)];
            ensure!(error.find(lines).is_none(), "{}", String::from_utf8_lossy(lines));
            if let Some(turn) = own_turn.find(lines) {
                bot.send(choose(str::from_utf8(&lines[turn..])?).context("a turn with no moves")?)?;
                moves += 1;
            }
            finished += usize::from(result.find(lines).is_some());
            unread.drain(..lines.len());
        }
    }
    Ok((moves, Instant::now()))
}

/// Folds to a third of the bets, raises one time in six, and otherwise checks or calls.
fn choose(turn: &str) -> Option<&'static str> {
    let moves = turn.split_once(r#""moves":"#)?.1.split_once(']')?.0;
    Some(match rand::random_range(0..6) {
        0 | 1 if moves.contains("fold") => "FOLD\n",
        2 if moves.contains("raise") => "HALF\n",
        _ => "C\n",
    })
}
