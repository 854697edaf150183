//! A whole class that plays at once: as a contest's attempts, and as registered bots.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use memchr::memmem;

use crate::connection::{Connection, ERROR, OK};
use crate::driver::{Pace, Room, Script, drive};
use crate::report::{Figures, Sides};
use crate::server::{Folder, Server, new_folder};
use crate::settings::Settings;
use crate::table::Table;

const STUDENTS: usize = 200;
const ROUNDS: u64 = 1000;
const LONGEST: Duration = Duration::from_secs(300);

/// The bots play on the baseline, or without one, on the same program.
pub fn attempts(settings: &Settings) -> Result<Sides> {
    let bots_program = settings.baseline.as_ref().unwrap_or(&settings.program);
    Ok(vec![("entrants", entrants(&settings.program)?), ("bots", bots(bots_program)?)])
}

fn entrants(program: &Path) -> Result<Figures> {
    let flags = ["--rules", "casino", "--contest", &format!("rounds={ROUNDS}")];
    let (_server, _, students) = enrol(program, STUDENTS, &flags)?;
    play(students, |_| "ATTEMPT\n".to_owned(), r#""type":"attempt""#)
}

/// Registers a class, starts its server, and connects each student.
pub fn enrol(
    program: &Path,
    students: usize,
    flags: &[&str],
) -> Result<(Server, Folder, Vec<Connection>)> {
    let folder = new_folder()?;
    let class: String = (0..students).map(|number| format!("student{number}\n")).collect();
    fs::write(folder.path().join("class.txt"), class)?;
    let roster =
        Command::new(program).args(["roster", "class.txt"]).current_dir(folder.path()).output()?;
    ensure!(roster.status.success(), "{}", String::from_utf8_lossy(&roster.stderr));

    let server = Server::cardroom_in(folder.clone(), program, flags)?;
    let resume = |row: &str| {
        let key = row.rsplit(',').next().unwrap_or_default();
        let mut student = Connection::json(server.address)?;
        student.ask(&format!("RESUME {key}\n"))?;
        Ok(student)
    };
    let students = str::from_utf8(&roster.stdout)?.lines().skip(1).map(resume);
    let students = students.collect::<Result<_>>()?;
    Ok((server, folder, students))
}

fn bots(program: &Path) -> Result<Figures> {
    let server = Server::cardroom_in(new_folder()?, program, &["--rules", "casino"])?;
    let join = |number| format!("JOIN student{number} room{number}\n");
    let register = |number| {
        let mut student = Connection::json(server.address)?;
        for command in [&join(number), "REGISTER\n", "LEAVE\n"] {
            student.ask(command)?;
        }
        Ok(student)
    };
    play((0..STUDENTS).map(register).collect::<Result<_>>()?, join, OK)
}

/// Times everyone from their `opening` command to the `last_word` after their last round.
fn play(
    mut students: Vec<Connection>,
    opening: impl Fn(usize) -> String,
    last_word: &'static str,
) -> Result<Figures> {
    let start = Instant::now();
    for (number, student) in students.iter_mut().enumerate() {
        student.send(&opening(number))?;
    }
    let sit_down = |mut student: Connection| {
        let (reply, mut table) = (student.read_to(&[OK, ERROR])?, Table::new(1));
        ensure!(reply.contains(OK), "a student was refused: {reply}");
        table.follow(reply.as_bytes())?;
        Ok(Room::new(vec![student], Sitting { table, last_word }))
    };
    let mut rooms: Vec<_> = students.into_iter().map(sit_down).collect::<Result<_>>()?;
    let rounds = drive(&mut rooms, Pace::FlatOut, LONGEST)?.rounds;
    ensure!(rounds == STUDENTS as u64 * ROUNDS, "only {rounds} rounds were played");
    Ok(vec![("seconds for all", start.elapsed().as_secs_f64())])
}

/// A table that ends after `ROUNDS`.
struct Sitting {
    table: Table,
    last_word: &'static str,
}

impl Script for Sitting {
    fn next_command(&self) -> Option<(usize, &str)> {
        self.table.next_command().filter(|_| self.rounds() < ROUNDS)
    }

    fn take_reply(&mut self, reply: &[u8]) -> Result<bool> {
        let is_answered = self.rounds() == ROUNDS || self.table.take_reply(reply)?;
        let has_ended = || memmem::find(reply, self.last_word.as_bytes()).is_some();
        Ok(is_answered && (self.rounds() < ROUNDS || has_ended()))
    }

    fn rounds(&self) -> u64 {
        self.table.rounds()
    }
}
