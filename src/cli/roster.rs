//! `cardroom roster`: registers a class list as the contest's entrants, and prints their keys.

use std::collections::HashMap;
use std::fs::{File, Permissions};
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::arguments::DatabaseArg;
use super::spreadsheet::spreadsheet_csv;
use crate::classroom::{
    Aliases, ClassList, Columns, KeySeed, MAX_ENTRANTS, PlayerNames, Student, Trace,
    distinct_headings, match_entrants,
};
use crate::store::{Database, Enrolled, Enrolment, IN_MEMORY, Issue};

const MAX_LIST_MEGABYTES: u64 = 8;
/// What is printed after the list's own columns.
const ADDED: [&str; 3] = ["alias", "player", "key"];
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

    /// Replace the keys that cannot be printed, such as those from an older cardroom
    #[arg(long)]
    reissue: bool,

    /// Register deleted students again, if they are on the list
    #[arg(long)]
    readmit: bool,
}

/// What running the command does.
#[derive(Default)]
struct Plan<'a> {
    /// Of every list so far.
    columns: Columns,
    entrants: Vec<Enrolled>,
    /// The row of the list for each of them.
    rows: Vec<&'a Student>,
    /// The deleted students on the list, and what they were known by.
    kept_out: Vec<String>,
    readmitted: Vec<Trace>,
    /// Entrants whom this list does not have.
    absent: Vec<String>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(args.db.path != Path::new(IN_MEMORY), "a contest needs a file, so name one with --db");
    let list = read(args).with_context(|| args.file.display().to_string())?;
    let database = Database::amend(&args.db.path)?;
    let plan = Plan::of(&list, database.enrolment()?, args);
    let total = plan.entrants.len() + plan.absent.len();
    ensure!(total <= MAX_ENTRANTS, "a contest takes {MAX_ENTRANTS} students");

    let privacy = make_output_private().err().map(|error| {
        format!("Others may be able to read the file of keys, so keep it somewhere safe: {error}")
    });
    // No key is replaced until its successor is out.
    let csv = spreadsheet_csv(plan.printed(&list.columns), list.columns.delimiter)?;
    let printing = io::stdout().write_all(&csv).and_then(|()| io::stdout().flush());
    printing
        .map_err(|error| anyhow!("cannot print the keys, so nobody was registered: {error}"))?;
    let undone = "nobody was registered, so the new keys above do not work";
    if !database.enrol(&plan.columns, &plan.entrants, &plan.readmitted).context(undone)? {
        bail!("{undone}: one of the names was taken just now. Run this again");
    }

    let notes = list.skipped.iter().cloned().chain(plan.summary(&args.db.path)).chain(privacy);
    notes.for_each(|note| _ = writeln!(io::stderr(), "{note}"));
    Ok(())
}

fn read(args: &Args) -> anyhow::Result<ClassList> {
    let (limit, mut bytes) = (MAX_LIST_MEGABYTES << 20, Vec::new());
    File::open(&args.file)?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "a class list may have up to {MAX_LIST_MEGABYTES} MB");
    Ok(ClassList::read(&bytes, args.column.as_deref())?)
}

fn make_output_private() -> io::Result<()> {
    let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let is_file = output.metadata()?.is_file();
    if is_file { output.set_permissions(Permissions::from_mode(0o600)) } else { Ok(()) }
}

impl<'a> Plan<'a> {
    fn of(list: &'a ClassList, enrolment: Enrolment, args: &Args) -> Self {
        let Enrolment { mut columns, entrants, registered, dropped } = enrolment;
        let earlier: Vec<_> = entrants.iter().map(|entrant| &entrant.student).collect();
        let matches = match_entrants(list, &earlier, &columns);
        let places = columns.place(&list.columns.headings);
        // A list of one column says nothing of the teacher's spreadsheet.
        if places.len() > 1 {
            columns.delimiter = list.columns.delimiter;
        }
        let mut names = PlayerNames::new(&registered);
        let mut aliases = Aliases::beside(entrants.iter().map(|entrant| entrant.alias.clone()));
        let mut unlisted: Vec<_> = entrants.into_iter().map(Some).collect();
        let mut dropped = Dropped::from(dropped);
        let traces = Trace::of_all(&list.students, &list.columns.headings);

        let mut plan = Self { columns, ..Self::default() };
        for ((row, found), trace) in list.students.iter().zip(matches).zip(traces) {
            let known = found.and_then(|index| unlisted[index].take());
            match known.is_none().then(|| dropped.take(&trace)).flatten() {
                Some(trace) if args.readmit => plan.readmitted.push(trace),
                Some(_) => {
                    plan.kept_out.push(row.name.clone());
                    continue;
                }
                None => {}
            }
            let mut entrant = known.unwrap_or_else(|| Enrolled {
                row: None,
                player: names.assign(&row.name),
                alias: aliases.draw(),
                student: Student::default(),
                key: Issue::New(KeySeed::random()),
            });
            entrant.student.update(row, &places);
            if args.reissue && matches!(entrant.key, Issue::Unknown) {
                entrant.key = Issue::New(KeySeed::random());
            }
            plan.entrants.push(entrant);
            plan.rows.push(row);
        }
        plan.absent = unlisted.iter().flatten().map(|own| own.player.to_string()).collect();
        plan
    }

    /// The list under its header, with [`ADDED`].
    fn printed(&self, columns: &Columns) -> impl Iterator<Item = Vec<String>> {
        let header = [distinct_headings(&columns.headings, &ADDED), ADDED.map(String::from).into()];
        let rows = self.rows.iter().zip(&self.entrants).map(|(row, entrant)| {
            let key = match entrant.key {
                Issue::Known(key) => key.to_string(),
                Issue::New(seed) => seed.key().to_string(),
                Issue::Unknown => String::new(),
            };
            let added = [entrant.alias.to_string(), entrant.player.to_string(), key];
            row.cells.iter().cloned().chain(added).collect()
        });
        [header.concat()].into_iter().chain(rows)
    }

    fn summary(&self, db: &Path) -> impl Iterator<Item = String> {
        let old = self.entrants.iter().filter(|own| own.row.is_some());
        let players = |wanted: fn(&Issue) -> bool| -> Vec<String> {
            old.clone().filter(|own| wanted(&own.key)).map(|own| own.player.to_string()).collect()
        };
        let unknown = players(|key| matches!(key, Issue::Unknown));
        let reissued = players(|key| matches!(key, Issue::New(_)));
        let (known, new) = (old.clone().count(), self.entrants.len() - old.clone().count());
        [
            Some(format!("New entrants in {}: {new}. Entrants already: {known}.", db.display())),
            note("Their keys still work, but cannot be printed. --reissue replaces them", &unknown),
            note("Their old keys no longer work", &reissued),
            note("Deleted, and so left out. --readmit registers them again", &self.kept_out),
            note("Not on this list, but still entrants", &self.absent),
        ]
        .into_iter()
        .flatten()
    }
}

fn note(about: &str, names: &[String]) -> Option<String> {
    let (named, others) = names.split_at(names.len().min(NAMED));
    let more =
        if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    (!names.is_empty()).then(|| format!("{about}: {}{more}.", named.join("; ")))
}

/// The traces of deleted students, by the hash of the name. Each keeps out one row.
struct Dropped(HashMap<u32, Vec<Trace>>);

impl Dropped {
    fn from(traces: Vec<Trace>) -> Self {
        let mut by_name: HashMap<_, Vec<_>> = HashMap::new();
        traces.into_iter().for_each(|trace| by_name.entry(trace.name).or_default().push(trace));
        Self(by_name)
    }

    fn take(&mut self, row: &Trace) -> Option<Trace> {
        let namesakes = self.0.get_mut(&row.name)?;
        Some(namesakes.swap_remove(namesakes.iter().position(|trace| trace.fits(row))?))
    }
}
