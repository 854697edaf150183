//! `cardroom results`: the contest's gradebook.

mod grades;
mod sheet;
mod tables;

use std::io::{self, Write};

use anyhow::ensure;

use crate::classroom::{Scale, local_zone};
use crate::cli::arguments::DatabaseArg;
use crate::cli::format::Format;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    db: DatabaseArg,

    /// How to print it [default: table, or csv with --grade]
    #[arg(long)]
    format: Option<Format>,

    /// List every finished attempt, or match
    #[arg(long)]
    all: bool,

    /// Print a file for Canvas or Moodle, with the grades under this heading
    #[arg(long, value_name = "HEADING", conflicts_with = "all")]
    grade: Option<String>,

    /// The highest grade
    #[arg(long, value_name = "N", default_value = "100", requires = "grade", value_parser = points)]
    points: f64,

    /// The result that earns all of the points, and the one that earns none
    /// [default: 0:10 in cost, or in a league, the best house player's points and 0]
    #[arg(long, value_name = "FULL:ZERO", requires = "grade")]
    scale: Option<Scale>,
}

fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse().ok().filter(|&points: &f64| points > 0.0 && points.is_finite());
    points.ok_or("expected a number above 0, such as 20")
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let database = args.db.open()?;
    let book = database.gradebook()?;
    ensure!(
        !book.students.is_empty(),
        "{} has no entrants. Name the contest's database with --db, or register a class with \
         cardroom roster",
        args.db.path.display()
    );
    if let Some(heading) = &args.grade {
        let sheet = grades::sheet(&book, heading.trim(), args.points, args.scale)?;
        let format = args.format.unwrap_or(Format::Csv);
        sheet.print(format)?;
        if format != Format::Table {
            let _ = writeln!(io::stderr(), "{}", sheet.legend);
        }
        return Ok(());
    }
    let sheet = match (book.standings.league.is_some(), args.all) {
        (false, false) => tables::standings(&book, &local_zone()?),
        (false, true) => tables::attempts(&book, &database.attempts()?, &local_zone()?),
        (true, false) => tables::league(&book),
        (true, true) => tables::matches(&book, &database.leagues()?),
    };
    sheet.print(args.format.unwrap_or_default())
}
