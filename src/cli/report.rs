use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;

use super::arguments::DatabaseArg;
use super::format::{Format, print_json, write_table};
use super::spreadsheet::spreadsheet_csv;
use crate::classroom::Delimiter;
use crate::engine::{Chips, Name, Net};
use crate::games::Preset;
use crate::records::{Board, RANKED_AFTER, Ranked};

const COLUMNS: [&str; 15] = [
    "player",
    "game",
    "rounds",
    "wins",
    "losses",
    "pushes",
    "chips",
    "net",
    "rebuys",
    "decisions",
    "mistakes",
    "cost",
    "cost_error",
    "rank",
    "graded_rounds",
];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    db: DatabaseArg,

    /// How to print it
    #[arg(long, default_value = "table")]
    format: Format,
}

#[derive(Serialize)]
struct Row {
    player: Name,
    game: Preset,
    rounds: u32,
    wins: u32,
    losses: u32,
    pushes: u32,
    chips: Option<Chips>,
    net: Option<Net>,
    rebuys: u32,
    decisions: u32,
    mistakes: u32,
    cost: Option<f64>,
    cost_error: Option<f64>,
    rank: Option<usize>,
    graded_rounds: u32,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let rows = ranked(args.db.open()?.accounts()?);
    let mut out = io::BufWriter::new(io::stdout().lock());
    match args.format {
        Format::Table => write_for_people(&rows, &mut out)?,
        Format::Csv => out.write_all(&spreadsheet_csv(lines(&rows, 6)?, Delimiter::Comma)?)?,
        Format::Json => print_json(&rows)?,
    }
    Ok(out.flush()?)
}

/// Game by game, the most skilful first. Equal costs share a rank.
fn ranked(mut accounts: Vec<Ranked>) -> Vec<Row> {
    accounts.retain(|own| own.game.can_be_rated());
    let by_skill = |a: &Ranked, b: &Ranked| {
        a.game.cmp(&b.game).then(Board::Skill.compare(&a.account, &b.account))
    };
    accounts.sort_by(|a, b| by_skill(a, b).then_with(|| a.name.folded().cmp(b.name.folded())));
    let mut rows = Vec::new();
    for game in accounts.chunk_by(|a, b| a.game == b.game) {
        let mut rank = 1;
        for equals in game.chunk_by(|a, b| by_skill(a, b).is_eq()) {
            rows.extend(equals.iter().map(|account| row(account, rank)));
            rank += equals.len();
        }
    }
    rows
}

fn row(Ranked { name, game, account }: &Ranked, rank: usize) -> Row {
    let (standing, skill, cost) = (account.standing, account.skill, account.skill.per_hundred());
    Row {
        player: name.clone(),
        game: *game,
        rounds: standing.rounds,
        wins: standing.wins,
        losses: standing.losses,
        pushes: standing.pushes,
        chips: game.has_chips().then_some(standing.chips),
        net: game.has_chips().then_some(standing.net),
        rebuys: standing.rebuys,
        decisions: skill.decisions,
        mistakes: skill.mistakes,
        cost: cost.map(|cost| cost.mean),
        cost_error: cost.map(|cost| cost.error),
        rank: skill.ranked().map(|_| rank),
        graded_rounds: skill.rounds,
    }
}

impl Row {
    /// One cell for each of [`COLUMNS`], with costs to so many decimals.
    fn cells(&self, decimals: usize) -> anyhow::Result<[String; COLUMNS.len()]> {
        let fields = serde_json::to_value(self)?;
        Ok(COLUMNS.map(|column| match &fields[column] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            cost if column.starts_with("cost") => {
                format!("{:.decimals$}", cost.as_f64().unwrap_or_default())
            }
            number => number.to_string(),
        }))
    }
}

fn lines(rows: &[Row], decimals: usize) -> anyhow::Result<Vec<[String; COLUMNS.len()]>> {
    let header = Ok(COLUMNS.map(str::to_owned));
    [header].into_iter().chain(rows.iter().map(|row| row.cells(decimals))).collect()
}

fn write_for_people(rows: &[Row], out: &mut impl Write) -> anyhow::Result<()> {
    write_table(out, &lines(rows, 2)?, 2)?;
    if rows.is_empty() {
        return Ok(writeln!(out, "\nNobody has registered yet.")?);
    }
    Ok(writeln!(
        out,
        "\ncost is expected bets given away per 100 rounds. A rank takes {RANKED_AFTER} graded rounds."
    )?)
}
