//! What `HELP` says.

use super::Verb;

pub const OVERVIEW: &str = "\
Sit down    JOIN name [room [game] [option=value ...]], ROOMS, WATCH room
Games       classic, simple, casino (with chips) and war. RULES explains yours
Your turn   HIT, STAND; in casino DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE
War         FLIP, AUTO
Next round  YES or AGAIN, BET n, DEAL, REBUY; NO quits
The table   LOOK, SCORE, SAY text, IGNORE name, BOT, CUT word
Learn       HINT, COACH ON
Keep score  REGISTER, RESUME key, TOP, HISTORY
Other       MODE COLOR, PING, LEAVE, QUIT
Type HELP and a command for more, as in HELP JOIN. Any letter case will do.";

impl Verb {
    pub(super) fn usage(self) -> &'static str {
        self.help().0
    }

    /// The command's form, and what it does.
    pub(super) fn help(self) -> (&'static str, &'static str) {
        match self {
            Self::Join => (
                "JOIN [name [room [game] [option=value ...]]]",
                "Takes a seat, in room main unless you name another. A new room opens with the\n\
                 game (classic, simple, casino or war) and options that you name. For example:\n  \
                 JOIN ann\n  \
                 JOIN ann casino\n  \
                 JOIN ann den casino decks=2 players=3 turn=60 password=plum\n\
                 RULES lists a room's options.",
            ),
            Self::Hit => ("HIT [turn]", "Takes another card. H for short. In War it flips."),
            Self::Stand => ("STAND [turn]", "Keeps your hand as it is. S for short."),
            Self::Double => {
                ("DOUBLE [turn]", "Doubles your bet for exactly one more card. D for short.")
            }
            Self::Split => {
                ("SPLIT [turn]", "Makes two hands of a pair, each with your bet. P for short.")
            }
            Self::Surrender => {
                ("SURRENDER [turn]", "Gives up your first two cards for half of your bet.")
            }
            Self::Insure => (
                "INSURE [turn]",
                "Bets half as much again, at 2:1, that the dealer has a blackjack.",
            ),
            Self::Decline => ("DECLINE [turn]", "Turns insurance down."),
            Self::Flip => ("FLIP [turn]", "Turns over your next card in War. F for short."),
            Self::Auto => ("AUTO", "Flips for you until this game of War ends."),
            Self::Again => {
                ("AGAIN", "Puts you in the next round. In casino it repeats your last bet.")
            }
            Self::Bet => (
                "BET n",
                "Bets n whole chips on the next round of casino. Just the number will do.",
            ),
            Self::Deal => (
                "DEAL",
                "Stops waiting for more players to arrive. Alone at War, plays the dealer.",
            ),
            Self::Rebuy => {
                ("REBUY", "Brings you back to 1000 chips when you have less than the minimum bet.")
            }
            Self::Yes => {
                ("YES", "Takes insurance or plays again, whichever you were asked. Y for short.")
            }
            Self::No => {
                ("NO", "Declines insurance, or quits if you were asked to play again. N for short.")
            }
            Self::Look => ("LOOK", "Shows the table, and what you can do now."),
            Self::Score => ("SCORE", "Shows everyone's wins, losses and chips."),
            Self::Rooms => ("ROOMS", "Lists the open rooms, except those with a password."),
            Self::Rules => ("RULES", "Explains this room's game, and lists its options."),
            Self::Help => ("HELP [command]", "Lists the commands, or explains one."),
            Self::Watch => ("WATCH room [password=WORD]", "Looks on at a room without a seat."),
            Self::Say => ("SAY text", "Says something to the room."),
            Self::Ignore => {
                ("IGNORE name [OFF]", "Hides that player's chat from you. OFF shows it again.")
            }
            Self::Leave => {
                ("LEAVE", "Leaves the room. A hand in play stands, and a game of War is forfeited.")
            }
            Self::Quit => ("QUIT", "Leaves the room and disconnects."),
            Self::Mode => (
                "MODE TEXT|COLOR|JSON",
                "Chooses plain text, text in color, or JSON lines for programs.",
            ),
            Self::Resume => (
                "RESUME key",
                "Brings back your name, seat, hand and score, with the key that you were given.",
            ),
            Self::Register => {
                ("REGISTER", "Keeps your name, chips and score for good, under a new key.")
            }
            Self::Top => (
                "TOP [chips|wins|skill] [game]",
                "Ranks registered players by chips won, hands won, or how little their\nmistakes cost.",
            ),
            Self::History => {
                ("HISTORY [n]", "Shows a registered player's last n rounds: 10, or up to 1000.")
            }
            Self::Cut => (
                "CUT word",
                "Mixes your word into the next shuffle, so the server alone cannot choose it.",
            ),
            Self::Hint => ("HINT", "Shows what each of your moves is worth, and which is best."),
            Self::Coach => ("COACH ON|OFF", "Points out each mistake of yours, and what it costs."),
            Self::Bot => ("BOT [OFF]", "Seats a house player. OFF dismisses them all."),
            Self::Ping => ("PING", "Gets an answer, and keeps a quiet connection open."),
        }
    }
}

/// The help for one command, or the overview.
pub fn text(topic: Option<Verb>) -> String {
    topic
        .map(Verb::help)
        .map_or_else(|| OVERVIEW.to_owned(), |(usage, about)| format!("{usage}\n{about}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_overview_names_every_command_and_all_help_fits_a_terminal() {
        for &verb in Verb::ALL {
            assert!(OVERVIEW.contains(&verb.word().to_uppercase()), "{verb}");
            assert!(
                text(Some(verb)).lines().chain(OVERVIEW.lines()).all(|line| line.len() < 80),
                "{verb}"
            );
        }
    }
}
