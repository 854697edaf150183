use std::io::{self, Write};

use serde_json::{Value, json};

use super::arguments::DatabaseArg;
use super::format::{Format, print_objects, write_table};
use super::spreadsheet::spreadsheet_csv;
use crate::classroom::Delimiter;
use crate::records::{RANKED_AFTER, Ranked};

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

/// One value for each of [`COLUMNS`].
type Row = [Value; COLUMNS.len()];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    db: DatabaseArg,

    /// How to print it
    #[arg(long, default_value = "table")]
    format: Format,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let rows = ranked(args.db.open()?.accounts()?);
    let mut out = io::BufWriter::new(io::stdout().lock());
    match args.format {
        Format::Table => write_for_people(&rows, &mut out)?,
        Format::Csv => out.write_all(&spreadsheet_csv(lines(&rows, 6), Delimiter::Comma)?)?,
        Format::Json => {
            print_objects(&COLUMNS.map(str::to_owned), rows.into_iter().map(Vec::from))?
        }
    }
    Ok(out.flush()?)
}

/// Game by game, the most skilful first. Equal costs share a rank.
fn ranked(mut accounts: Vec<Ranked>) -> Vec<Row> {
    accounts.retain(|own| own.game.can_be_rated());
    // Those with too few rounds come last.
    let cost = |own: &Ranked| own.account.skill.ranked().map_or(f64::INFINITY, |cost| cost.mean);
    let by_skill = |a: &Ranked, b: &Ranked| a.game.cmp(&b.game).then(cost(a).total_cmp(&cost(b)));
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
    [
        json!(name),
        json!(game),
        json!(standing.rounds),
        json!(standing.wins),
        json!(standing.losses),
        json!(standing.pushes),
        json!(game.has_chips().then_some(standing.chips)),
        json!(game.has_chips().then_some(standing.net)),
        json!(standing.rebuys),
        json!(skill.decisions),
        json!(skill.mistakes),
        json!(cost.map(|cost| cost.mean)),
        json!(cost.map(|cost| cost.error)),
        json!(skill.ranked().map(|_| rank)),
        json!(skill.rounds),
    ]
}

/// The header and the rows as text, with costs to so many decimals.
fn lines(rows: &[Row], decimals: usize) -> Vec<Vec<String>> {
    let cell = |(column, value): (&&str, &Value)| match (value, value.as_f64()) {
        (Value::Null, _) => String::new(),
        (Value::String(text), _) => text.clone(),
        (_, Some(cost)) if column.starts_with("cost") => format!("{cost:.decimals$}"),
        (number, _) => number.to_string(),
    };
    let rows = rows.iter().map(|row| COLUMNS.iter().zip(row).map(cell).collect());
    [COLUMNS.map(str::to_owned).into()].into_iter().chain(rows).collect()
}

fn write_for_people(rows: &[Row], out: &mut impl Write) -> anyhow::Result<()> {
    write_table(out, &lines(rows, 2), 2)?;
    if rows.is_empty() {
        return Ok(writeln!(out, "\nNobody has registered yet.")?);
    }
    Ok(writeln!(
        out,
        "\ncost is expected bets given away per 100 rounds. A rank takes {RANKED_AFTER} graded rounds."
    )?)
}
