//! What `HELP` says.

use super::{Verb, guess, lookup, phrases};
use crate::engine::Lesson;
use crate::games;
use crate::protocol::{Code, Error};

const BEFORE_GAMES: &str = "\
Sit down    JOIN name [room [game] [option=value ...]], ROOMS, WATCH room
Games       poker; classic, simple and casino blackjack; war. RULES tells more";
const AFTER_GAMES: &str = "\
Next round  YES or AGAIN, BET n, DEAL, REBUY; SITOUT for a break; NO quits
The table   LOOK, WHO, STANDINGS, SCORE, RECAP, SAY text, IGNORE name, BOT
Your room   INVITE SET RESET KICK LOCK UNLOCK PAUSE MERGE STACK OWNER KEEP
Learn       HINT, COACH ON, REVIEW, CHART, COUNT, DRILL; in class, ATTEMPT
Keep score  PASSWORD, LOGIN, KEY, RESUME, REGISTER, UNREGISTER, TOP, HISTORY
Other       MODE COLOR, CUT word, REPORT name, LINK, PING, LEAVE, QUIT
New here? Try HELP poker, HELP blackjack or HELP friends. A command: HELP BET";

const FRIENDS: Lesson = Lesson {
    topics: &["friends", "room", "match", "private"],
    text: "\
Open a room of your own, with any name:  JOIN ann den casino password=plum
Each friend then types:                  JOIN bob den password=plum
INVITE shows how they connect. Add rounds=10 to your JOIN to play matches.
SAY chats, SITOUT takes a break, and STANDINGS shows who leads.
The room is yours to PAUSE, LOCK, SET the rules of, and KICK a pest out of.
It remembers all for 7 days. PASSWORD keeps your name, and KEEP the room.",
};

fn lessons() -> impl Iterator<Item = &'static Lesson> {
    games::LESSONS.iter().copied().flatten().chain([&FRIENDS])
}

fn lesson(topic: &str) -> Option<&'static Lesson> {
    lessons().find(|lesson| lesson.topics.contains(&topic))
}

/// The command or lesson that a word asks about.
pub(super) fn topic(word: &str) -> Result<Verb, Error> {
    let word = word.trim_end_matches(['?', '!', '.']).to_lowercase();
    let command = |word: &str| lookup::find(word).map(|spec| spec.verb);
    let taught = || lesson(&word).map(|lesson| Verb::new(lesson.topics[0]));
    let meant = || phrases::readings(&word).find_map(|reading| command(&reading));
    command(&word).or_else(taught).or_else(meant).ok_or_else(|| {
        let advice = match guess::nearest(&word) {
            Some(verb) => format!("Did you mean HELP {}?", verb.capitals()),
            None => "Try HELP poker, HELP blackjack, HELP war, or just HELP".to_owned(),
        };
        Error::new(Code::BadArgument, format!("there is no help on that. {advice}"))
    })
}

/// The help for one topic, or the overview.
pub fn text(topic: Option<Verb>) -> String {
    let Some(topic) = topic else {
        return format!("{BEFORE_GAMES}\n{}\n{AFTER_GAMES}", games::HELP.join("\n"));
    };
    let Some(spec) = lookup::find(topic.word()) else {
        return lesson(topic.word()).map_or("", |lesson| lesson.text).to_owned();
    };
    let form = format!("{} {}", spec.verb.capitals(), spec.form);
    format!("{}\n{}", form.trim_end(), spec.about)
}

/// Every command, with the form of its arguments.
pub fn forms() -> impl Iterator<Item = (Verb, &'static str)> {
    lookup::ALL.iter().map(|spec| (spec.verb, spec.form))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_overview_names_every_command_and_all_help_fits_a_terminal() {
        let overview = text(None);
        for (verb, _) in forms() {
            assert!(overview.contains(&verb.capitals().to_string()), "{verb}");
            let help = text(Some(verb));
            assert!(help.lines().chain(overview.lines()).all(|line| line.len() < 80), "{verb}");
        }
    }

    #[test]
    fn the_overview_and_every_lesson_fit_a_screen() {
        for help in lessons().map(|lesson| lesson.text).chain([text(None).as_str()]) {
            assert!(
                help.lines().count() <= 20 && help.lines().all(|line| line.len() < 80),
                "{help}"
            );
        }
    }

    #[test]
    fn every_topic_leads_to_its_lesson() {
        for Lesson { topics, text: lesson } in lessons() {
            for word in *topics {
                assert_eq!(text(topic(&word.to_uppercase()).ok()), *lesson, "{word}");
            }
        }
    }
}
