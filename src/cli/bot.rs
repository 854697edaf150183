use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use clap::builder::FalseyValueParser;

use super::arguments::ServerArg;
use crate::client::Strategy;
use crate::client::bot::Bot;
use crate::engine::{Name, Score};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    server: ServerArg,

    /// The bot's name [default: a made-up one]
    #[arg(long)]
    name: Option<Name>,

    /// The room to play in [default: _ and the bot's name, in hold'em with a house player]
    #[arg(long)]
    room: Option<Name>,

    /// The room's game and options, as for JOIN [default: the server's]
    #[arg(long, value_name = "GAME key=value ...")]
    rules: Option<String>,

    /// How it chooses its moves
    #[arg(long, default_value = "best")]
    strategy: Strategy,

    /// How many rounds to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    rounds: u64,

    /// The bet, in a game with chips [default: the minimum]
    #[arg(long, value_name = "N")]
    bet: Option<u32>,

    /// Resume with the key in this file, or if there is none, register and save the key in it
    /// [default: play as a guest, who is not ranked]
    #[arg(long, value_name = "PATH")]
    key_file: Option<PathBuf>,

    /// Resume with this key, such as one that a teacher handed out
    #[arg(long, env = "CARDROOM_KEY", hide_env_values = true, conflicts_with = "key_file")]
    key: Option<String>,

    /// Play in the server's contest or league, as a benchmark that takes no rank
    #[arg(long, env = "CARDROOM_ATTEMPT", value_parser = FalseyValueParser::new())]
    #[arg(conflicts_with_all = ["room", "rules", "rounds", "bet"])]
    attempt: bool,
}

#[tokio::main(flavor = "current_thread")]
pub async fn run(args: &Args) -> anyhow::Result<()> {
    let saved = args.key_file.as_deref().map(read_key).transpose()?.flatten();
    let key = args.key.as_deref().and_then(first_word).or(saved);
    if args.attempt {
        let key = key.context("--attempt needs --key, with the key that your teacher gave you")?;
        return super::attempt::run(&args.server.address(), &key, args.strategy).await;
    }
    let mut bot = Bot::connect(&args.server.address(), args.strategy).await?;
    let name = match (&key, &args.name) {
        (Some(key), _) => {
            let doubt = "Is the key in --key or --key-file from this server's database?";
            bot.demand(&format!("RESUME {key}"))
                .await
                .map_err(|error| anyhow!("{error}.\n{doubt}"))?;
            bot.name.as_ref().map(Name::to_string).unwrap_or_default()
        }
        (None, Some(name)) => name.to_string(),
        (None, None) => format!("bot{}", rand::random::<u32>()),
    };
    let room = args.room.as_ref().map_or_else(|| own_room(&name), Name::to_string);
    let rules = args.rules.iter().flat_map(|rules| rules.split_whitespace());
    let join = ["JOIN", &name, &room].into_iter().chain(rules).collect::<Vec<_>>().join(" ");
    bot.demand(&join).await?;
    if let Some(path) = args.key_file.as_ref().filter(|_| key.is_none()) {
        // Opened first: a name that is registered under a lost key is lost too.
        let file = OpenOptions::new().create(true).append(true).mode(0o600).open(path);
        let mut file = file.with_context(|| format!("cannot write {}", path.display()))?;
        bot.demand("REGISTER").await?;
        writeln!(file, "{}", bot.key.take().unwrap_or_default())?;
    }

    if args.room.is_none() && bot.needs_company() {
        bot.demand("BOT").await?;
    }
    bot.play(args.rounds, &join, &args.bet.map_or("AGAIN".to_owned(), |bet| format!("BET {bet}")))
        .await?;
    bot.demand("QUIT").await?;
    let (rounds, Score { wins, losses, pushes, chips }) = (bot.rounds, bot.score);
    let chips = chips.map(|chips| format!(", chips {chips}")).unwrap_or_default();
    let name = name.escape_debug();
    let guest = if key.is_none() && args.key_file.is_none() { " as a guest" } else { "" };
    let totals = format!("wins {wins}, losses {losses}, pushes {pushes}{chips}");
    Ok(writeln!(io::stdout(), "{name} played {rounds} rounds{guest}. In all: {totals}")?)
}

/// The `_` keeps a bot called `war` or `main` out of the room that has that name.
fn own_room(name: &str) -> String {
    let excess = (name.chars().count() + 1).saturating_sub(Name::LONGEST);
    "_".chars().chain(name.chars().skip(excess)).collect()
}

fn read_key(path: &Path) -> anyhow::Result<Option<String>> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(first_word(&text)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

fn first_word(text: &str) -> Option<String> {
    text.trim_start_matches('\u{feff}').split_whitespace().next().map(str::to_owned)
}
