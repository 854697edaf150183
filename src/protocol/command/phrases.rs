//! What people say at a card table, put as the command that they mean. Only a line that is no
//! command as it stands comes here.

/// Each command, and the whole lines that mean it.
const PHRASES: &[(&str, &str)] = &[
    ("hit", "hit me|hit me again|hit again|hit it|twist|card|another|another card|one more card"),
    ("hit", "draw|draw a card|take a card|give me a card|give me another|one more"),
    ("stand", "stay|stick|hold|stand pat|im good|no more|no more cards|enough"),
    ("double", "double down|doubledown|double it|double up|dd"),
    ("split", "split them|split em|split it"),
    ("surrender", "give up"),
    ("insure", "insurance|take insurance|buy insurance|insure me|even money"),
    ("decline", "no insurance|decline insurance"),
    ("flip", "flip it|flip card"),
    ("auto", "autoplay|auto play|auto flip"),
    ("yes", "yeah|yep|yup|ya|sure|ok|okay"),
    ("no", "nope|nah"),
    ("again", "ready|im ready|im in|deal me in|count me in|play again|deal again|next|next round"),
    ("again", "next hand|another round|one more round|same|same again|same bet|rebet"),
    ("again", "rematch|new game|im back|sit in"),
    ("sitout", "sit out|sit this one out|deal me out|take a break|break|brb|be right back|afk"),
    ("bet all", "all in|allin|all-in|max bet"),
    ("bet min", "min bet"),
    ("bet off", "unbet|no bet|cancel bet|cancel my bet|undo bet|take back my bet"),
    ("rebuy", "buy in|buyin|buy back in|re-buy|buy chips|more chips"),
    ("score", "chips|my chips|balance|bankroll|stack|scores|my score|stats"),
    ("score", "how many chips|how many chips do i have|how much do i have"),
    ("look", "l|table|look around|cards|my cards|hand|my hand|status|whose turn|whose turn is it"),
    ("who", "players|who is here|whos here"),
    ("standings", "results|who won|who is winning|whos winning"),
    ("standings all", "season"),
    ("recap", "last round|last hand|what happened|what did i miss"),
    ("pause off", "unpause"),
    ("review", "mistakes|my mistakes"),
    ("key", "my key"),
    ("hint", "hints|tip|advice|best move|what should i do"),
    ("coach on", "coach|coach me"),
    ("rooms", "list|tables|list rooms|lobby"),
    ("top", "leaderboard|rankings|ranking|high scores|highscores"),
    ("bot", "add bot|add a bot"),
    ("bot off", "no bots|remove bots|bots off"),
    ("mode color", "color|colour|colors|colours|color on|colour on|mode colour"),
    ("mode text", "color off|colour off|mode plain"),
    ("help", "commands|menu|help me|what now|what do i do|what can i do"),
    ("help poker", "how to play poker|how do i play poker"),
    ("show", "show cards|show my cards|show my hand|show them"),
    ("help blackjack", "how to play|how do i play|help how to play|instructions|tutorial"),
    ("leave", "leave table|leave the table|leave room|leave the room"),
    ("quit", "exit|quit game|exit game|logout|log out|log off|disconnect"),
];

/// Each command that goes on with the player's own words, and other ways to begin it.
const OPENINGS: &[(&str, &str)] = &[
    ("say", "chat|say:|shout"),
    ("bet", "wager|stake|raise to|i bet|ill bet|i'll bet"),
    ("watch", "spectate"),
    ("login", "log in|sign in|signin"),
    ("join", "sit down as|join as"),
    ("help", "how to|how do i|what is|whats|what's|explain|help with"),
];

const POLITE_STARTS: [&str; 7] =
    ["please ", "ok ", "i will ", "id like to ", "i want to ", "ill ", "i "];
const POLITE_ENDS: [&str; 5] = [" please", " pls", " plz", " thanks", " thank you"];

/// The commands that a line may stand for, the likeliest first.
pub fn readings(line: &str) -> impl Iterator<Item = String> {
    let words: Vec<_> = line.split_whitespace().collect();
    let (line, plain) = (words.join(" "), plain(&words));
    let phrase = entries(PHRASES).find(|&(_, phrase)| phrase == plain);
    let opened = entries(OPENINGS).find_map(|(command, opening)| {
        let (start, rest) = line.split_at_checked(opening.len())?;
        let is_opening = start.eq_ignore_ascii_case(opening) && rest.starts_with(' ');
        is_opening.then(|| format!("{command}{rest}"))
    });
    // Only these lose their letter case, and a password or a name must keep it.
    let is_plain = !plain.contains(' ') || plain.starts_with("bet ") || plain.starts_with("help ");
    let phrase = phrase.map(|(command, _)| command.to_owned());
    [phrase, opened, is_plain.then_some(plain)].into_iter().flatten()
}

/// The words in lower case, without punctuation or politeness.
fn plain(words: &[&str]) -> String {
    let bare = words.iter().map(|word| word.trim_end_matches(['!', '?', '.', ',', ';']));
    let line = Vec::from_iter(bare).join(" ").to_lowercase();
    let line = line.replace(['\'', '"', '‘', '’', '“', '”'], "");
    let mut line = line.trim();
    POLITE_ENDS.iter().for_each(|end| line = line.strip_suffix(end).unwrap_or(line));
    POLITE_STARTS.iter().for_each(|start| line = line.strip_prefix(start).unwrap_or(line));
    line.to_owned()
}

fn entries(table: &'static [(&str, &str)]) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.iter().flat_map(|&(command, ways)| ways.split('|').map(move |way| (command, way)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Preset;
    use crate::protocol::Command;

    #[test]
    fn no_phrase_is_taken_for_another_command() {
        for (command, phrase) in entries(PHRASES) {
            let parse = |line| Command::parse(line, Preset::default().rules());
            assert_eq!(parse(phrase), Ok(parse(command).unwrap()), "{phrase}");
        }
    }
}
