//! What `HELP` says.

use super::Verb;
use super::lookup::Known;
use crate::games;

const BEFORE_GAMES: &str = "\
Sit down    JOIN name [room [game] [option=value ...]], ROOMS, WATCH room
Games       classic, simple, casino (with chips) and war. RULES explains yours";
const AFTER_GAMES: &str = "\
Next round  YES or AGAIN, BET n, DEAL, REBUY; NO quits
The table   LOOK, SCORE, SAY text, IGNORE name, BOT, CUT word, INVITE
Friends     WHO, STANDINGS, SITOUT
Your room   KICK name, LOCK, UNLOCK, PAUSE, OWNER name, KEEP
Learn       HINT, COACH ON, REVIEW; in a class contest, ATTEMPT
Keep score  PASSWORD, LOGIN, KEY, RESUME, REGISTER, UNREGISTER, TOP, HISTORY
Other       MODE COLOR, LINK, PING, LEAVE, QUIT
Type HELP and a command for more, as in HELP JOIN. Any letter case will do.";

/// The help for one command, or the overview.
pub fn text(topic: Option<Verb>) -> String {
    match Known::all().find(|known| Some(known.verb()) == topic).map(Known::help) {
        Some((form, about)) => format!("{form}\n{about}"),
        None => format!("{BEFORE_GAMES}\n{}\n{AFTER_GAMES}", games::HELP.join("\n")),
    }
}

/// Every command, with the form of its arguments.
pub fn forms() -> impl Iterator<Item = (Verb, &'static str)> {
    Known::all().map(|known| match known {
        Known::Move(spec) => (spec.name, ""),
        Known::Command(spec) => (spec.verb, spec.form),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_overview_names_every_command_and_all_help_fits_a_terminal() {
        let overview = text(None);
        for verb in Known::all().map(Known::verb) {
            assert!(overview.contains(&verb.capitals().to_string()), "{verb}");
            let help = text(Some(verb));
            assert!(help.lines().chain(overview.lines()).all(|line| line.len() < 80), "{verb}");
        }
    }
}
