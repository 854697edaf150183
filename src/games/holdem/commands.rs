//! Hold'em's commands, and its moves as people and programs type them.

use super::moves::{ALL_IN, CALL, CHECK, FOLD, HALF, LEAST, OR_CHECK, POT, QUESTION, RAISE};
use crate::engine::{Argument, Chips, CommandKind, CommandSpec, Order, TurnId, Word};

pub const SHOW: Word = Word::new("show");

pub const SPECS: &[CommandSpec] = &[
    CommandSpec::of_move(
        CHECK,
        &[],
        "In hold'em, stays in for nothing, when there is no bet to call.",
    ),
    CommandSpec::of_move(CALL, &[], "In hold'em, matches the bet. C for short, which also checks."),
    CommandSpec::of_move(
        FOLD,
        &[],
        "In hold'em, gives up the hand, when there is a bet. F for short.",
    ),
    CommandSpec {
        name: RAISE,
        aliases: &[],
        form: "n|MIN|HALF|POT [turn]",
        about: "In hold'em, bets n, or raises the bet to n in all. R n or just n will do.\n\
                RAISE BY n raises it by n. HALF and POT raise by that much of the pot.",
        kind: CommandKind::SizedMove,
    },
    CommandSpec::of_move(ALL_IN, &[], "In hold'em, bets all of your chips."),
    CommandSpec {
        name: SHOW,
        aliases: &[],
        form: "",
        about: "After a hand of hold'em, and until the next, shows your cards to all.",
        kind: CommandKind::Request {
            read: |words| words.trim().is_empty().then_some(Argument::Nothing),
            asks_to_play: false,
            elsewhere: "SHOW is for hold'em. LOOK shows the table",
        },
    },
];

/// Words that add nothing to a move, as in `I'll bet 50 chips, please`: before it, and after.
const OPENERS: [&str; 10] = ["i", "ill", "im", "am", "will", "ok", "okay", "just", "go", "going"];
const FILLERS: [&str; 12] =
    ["pls", "thanks", "it", "that", "you", "the", "a", "of", "my", "for", "chip", "chips"];

/// The move that a whole line asks for, and the turn that it names. `None` if it is no move.
pub fn read(line: &str) -> Option<(Order, Option<TurnId>)> {
    let plain = line.to_ascii_lowercase().replace(['\'', '’'], "");
    let words = plain.split_whitespace().map(|word| word.trim_end_matches(['!', '?', '.', ',']));
    let mut words = words
        .filter(|word| !["", "please"].contains(word))
        .skip_while(|word| OPENERS.contains(word));
    let words: Vec<_> =
        words.next().into_iter().chain(words.filter(|word| !FILLERS.contains(word))).collect();
    let (wanted, rest) = match &words[..] {
        ["fold" | "f", rest @ ..] => (Order::plain(FOLD), rest),
        ["check" | "x", rest @ ..] => (Order::plain(CHECK), rest),
        ["call", rest @ ..] => (Order::plain(CALL), rest),
        ["c", rest @ ..] => (Order { verb: CALL, argument: OR_CHECK }, rest),
        ["all", "in", rest @ ..] | ["allin" | "all-in" | "shove", rest @ ..] => {
            (Order::plain(ALL_IN), rest)
        }
        ["raise" | "r" | "bet" | "b" | "reraise" | "re-raise", rest @ ..] => {
            sized(rest).unwrap_or((raise(Argument::Unclear), &[]))
        }
        // Alone, these are as likely to be talk: `all`, `by 5`, `50!`.
        ["all" | "everything" | "by" | "to", ..] => return None,
        _ if line.contains('!') => return None,
        amount => sized(amount)?,
    };
    match rest {
        _ if line.contains('?') => Some((Order { argument: QUESTION, ..wanted }, None)),
        [] => Some((wanted, None)),
        [id] if let Ok(id) = id.parse() => Some((wanted, Some(TurnId(id)))),
        _ => (wanted.verb == RAISE).then_some((raise(Argument::Unclear), None)),
    }
}

fn raise(argument: Argument) -> Order {
    Order { verb: RAISE, argument }
}

/// The raise that these words begin with, and the words after it.
fn sized<'a>(words: &'a [&'a str]) -> Option<(Order, &'a [&'a str])> {
    let (size, rest) = match words {
        ["to", rest @ ..] if rest.first() != Some(&"to") => return sized(rest),
        ["all", "in", rest @ ..]
        | ["all" | "allin" | "all-in" | "max" | "everything", rest @ ..] => {
            return Some((Order::plain(ALL_IN), rest));
        }
        ["by", more, rest @ ..] | [more, "more", rest @ ..] => {
            (Argument::More(Chips::typed(more)?), rest)
        }
        ["min", "raise" | "bet", rest @ ..] | ["min" | "minimum", rest @ ..] => (LEAST, rest),
        ["half", "pot", rest @ ..] | ["half", rest @ ..] => (HALF, rest),
        ["pot", rest @ ..] => (POT, rest),
        [total, rest @ ..]
            if total.starts_with(|c: char| c.is_ascii_digit() || "$£€".contains(c)) =>
        {
            (Chips::typed(total).map_or(Argument::Unclear, Argument::Chips), rest)
        }
        _ => return None,
    };
    Some((raise(size), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIFTY: Argument = Argument::Chips(Chips::whole(50));

    #[test]
    fn each_way_of_saying_a_move_is_read_as_it_is_meant() {
        for (wanted, lines) in [
            (raise(FIFTY), "raise 50|raise to 50|bet 50|50|R 50|$50|I bet 50 chips."),
            (raise(Argument::More(Chips::whole(50))), "raise by 50|raise 50 more|raise it by 50"),
            (raise(LEAST), "min|RAISE MIN|min raise|bet the minimum"),
            (raise(HALF), "half|bet half the pot|raise half"),
            (raise(POT), "POT|raise pot|bet the pot"),
            (raise(Argument::Unclear), "raise|bet lots|raise 7.5|raise -5|bet 5 6 7|raise 50 bb"),
            (Order::plain(ALL_IN), "all in|ALLIN|all-in|I'm all in!|go all in|bet all|raise max"),
            (Order::plain(FOLD), "i fold|f|Fold.|ok, I’ll fold"),
            (Order::plain(CHECK), "check|I check"),
            (Order::plain(CALL), "call|i call you|just call"),
            (Order { verb: CALL, argument: OR_CHECK }, "c"),
        ] {
            for line in lines.split('|') {
                assert_eq!(read(line), Some((wanted, None)), "{line}");
            }
        }
        for line in ["call?", "all in?", "pot?", "raise 50 ?", "50?"] {
            assert!(matches!(read(line), Some((Order { argument: QUESTION, .. }, None))), "{line}");
        }
    }

    #[test]
    fn a_last_number_names_the_turn() {
        let id = Some(TurnId(7));
        assert_eq!(read("RAISE 50 7"), Some((raise(FIFTY), id)));
        assert_eq!(read("pot 7"), Some((raise(POT), id)));
        assert_eq!(read("fold 7"), Some((Order::plain(FOLD), id)));
        assert_eq!(read("allin 7"), Some((Order::plain(ALL_IN), id)));
    }

    #[test]
    fn talk_is_no_move() {
        for line in [
            "",
            "ok",
            "50!",
            "all",
            "call me later",
            "check this out",
            "nice hand",
            "you fold",
            "the pot",
            "by 5",
        ] {
            assert_eq!(read(line), None, "{line}");
        }
    }
}
