//! `cardroom roster`: registers a class list as the contest's entrants, and prints their keys.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::arguments::DatabaseArg;
use super::spreadsheet::spreadsheet_csv;
use crate::classroom::{ClassList, MAX_ENTRANTS, PlayerNames, Student, match_entrants};
use crate::games::Preset;
use crate::records::Key;
use crate::store::{Database, Enrolment, IN_MEMORY, Registration, RowId};

const MAX_LIST_MEGABYTES: u64 = 8;
/// How many names one note gives.
const NAMED: usize = 10;

#[derive(clap::Args)]
pub struct Args {
    /// The class list: one name a line, or CSV from a spreadsheet or gradebook
    file: PathBuf,

    #[command(flatten)]
    db: DatabaseArg,

    /// The heading of the column with the names [default: the one that is plainly so]
    #[arg(long, env = "CARDROOM_COLUMN", value_name = "HEADING")]
    column: Option<String>,
}

/// What running the command does.
struct Plan<'a> {
    new: Vec<(Registration, &'a Student)>,
    known: Vec<(RowId, Student)>,
    /// The list with `player` and `key` added, under its header.
    printed: Vec<Vec<String>>,
    /// Entrants whom this list does not have.
    absent: Vec<String>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(args.db.path != Path::new(IN_MEMORY), "a contest needs a file, so name one with --db");
    let list = read(args).with_context(|| args.file.display().to_string())?;
    let database = Database::amend(&args.db.path)?;
    let enrolment = database.enrolment()?;
    let earlier = enrolment.entrants.len();
    let plan = plan(&list.students, enrolment);
    ensure!(earlier + plan.new.len() <= MAX_ENTRANTS, "a contest takes {MAX_ENTRANTS} students");

    // Keys cannot be shown again, so nobody is registered until they are out.
    let csv = spreadsheet_csv(&plan.printed)?;
    let printing = io::stdout().write_all(&csv).and_then(|()| io::stdout().flush());
    printing
        .map_err(|error| anyhow!("cannot print the keys, so nobody was registered: {error}"))?;
    let undone = "nobody was registered, so the keys above do not work";
    if !database.enrol(&plan.new, &plan.known).context(undone)? {
        bail!("{undone}: one of the names was taken just now. Run this again");
    }

    let notes = list.skipped.iter().cloned().chain(summary(&plan, &args.db.path));
    notes.for_each(|note| _ = writeln!(io::stderr(), "{note}"));
    Ok(())
}

fn read(args: &Args) -> anyhow::Result<ClassList> {
    let (limit, mut bytes) = (MAX_LIST_MEGABYTES << 20, Vec::new());
    File::open(&args.file)?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "a class list may have up to {MAX_LIST_MEGABYTES} MB");
    Ok(ClassList::read(&bytes, args.column.as_deref())?)
}

fn plan(students: &[Student], Enrolment { entrants, registered }: Enrolment) -> Plan<'_> {
    let earlier: Vec<_> = entrants.iter().map(|(_, entrant)| &entrant.student).collect();
    let matches = match_entrants(students, &earlier);
    let absent = entrants.iter().enumerate().filter(|(index, _)| !matches.contains(&Some(*index)));
    let absent = absent.map(|(_, (_, entrant))| entrant.player.to_string()).collect();

    let headings = students[0].cells.iter().map(|(heading, _)| heading.as_str());
    let header = headings.chain(["player", "key"]).map(str::to_owned).collect();
    let mut plan = Plan { new: Vec::new(), known: Vec::new(), printed: vec![header], absent };
    let mut names = PlayerNames::new(&registered);
    for (student, found) in students.iter().zip(matches) {
        let added = if let Some((row, entrant)) = found.map(|index| &entrants[index]) {
            plan.known.push((*row, entrant.student.updated(student)));
            [entrant.player.to_string(), String::new()]
        } else {
            let (name, key) = (names.assign(&student.name), Key::random());
            let added = [name.to_string(), key.to_string()];
            let (key, first_game, accounts) = (key.hash(), Preset::default(), Vec::new());
            plan.new
                .push((Registration { name, key, password: None, first_game, accounts }, student));
            added
        };
        plan.printed
            .push(student.cells.iter().map(|(_, cell)| cell.clone()).chain(added).collect());
    }
    plan
}

fn summary(Plan { new, known, absent, .. }: &Plan<'_>, db: &Path) -> Vec<String> {
    let mut notes = vec![format!("New entrants in {}: {}.", db.display(), new.len())];
    if !new.is_empty() {
        notes.push("Keep what was printed: their keys cannot be shown again.".to_owned());
    }
    if !known.is_empty() {
        notes.push(format!("Entrants already, who keep their old keys: {}.", known.len()));
    }
    if !absent.is_empty() {
        let more = absent.len().saturating_sub(NAMED);
        let more = if more > 0 { format!(" and {more} more") } else { String::new() };
        let names = absent[..absent.len().min(NAMED)].join(", ");
        notes.push(format!("Not on this list, but still entrants: {names}{more}."));
    }
    notes
}
