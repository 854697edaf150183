//! What `HELP` and `RULES` say of hold'em.

use std::time::Duration;

use super::rules::{LevelLength, Rules};
use crate::engine::Lesson;
use crate::engine::page::{Page, counted, listed, say};

/// How many levels `RULES` lists.
const LEVELS_SHOWN: u32 = 12;

pub const LESSONS: &[Lesson] = &[
    Lesson {
        topics: &["holdem", "poker", "hold'em", "texas"],
        text: "\
In hold'em you play the others for the pot: all the chips bet in one hand.
You get two cards that only you see. Five more, the board, are for everyone.
Your hand is the best five of those seven. HELP ranks lists what beats what.

Two players start the pot with forced bets, the blinds. Then come four rounds
of betting: on your two cards, and after the flop (three cards of the board),
the turn (a fourth) and the river (the last). When it is your turn:
  CHECK      stay in for nothing, if nobody has bet
  CALL       match the bet, and stay in
  RAISE 50   make the bet 50 in all. The others must match it or fold
  FOLD       give up this hand, and what you have put in
  ALLIN      bet all you have. You stay in, and can win as much from each
If all the others fold, you win without showing your cards. Otherwise the best
hand wins after the river. A good start: play pairs and two high cards, fold
the rest, and bet when the board improves your hand.

To try it, type JOIN, your name and poker, and then BOT for an opponent.
HINT gives your chances. SAY talks. HELP blinds has the finer points.",
    },
    Lesson {
        topics: &["ranks", "flush", "straight", "kicker"],
        text: "\
Poker hands, best first. An ace is high, or low in the straight 5 4 3 2 A.
  Straight flush    9H 8H 7H 6H 5H   five in a row, of one suit
  Four of a kind    QH QC QD QS 4C
  Full house        8H 8C 8D KS KC   three of one rank, and two of another
  Flush             AD JD 8D 6D 2D   five of one suit
  Straight          JC 10H 9S 8D 7C  five in a row
  Three of a kind   7H 7C 7S KD 2C
  Two pair          JH JC 4D 4S AC
  Pair              AH AC 9D 6S 3C
  High card         KH JC 8D 5S 2C
Of two hands of one kind, the higher cards win, and then the higher of those
left over, the kickers. Only five cards count. Suits are equal, and ties split.",
    },
    Lesson {
        topics: &["blinds", "button", "pots", "levels"],
        text: "\
The button moves one seat each hand. The next two players post the small blind
and the big, and whoever misses a big blind posts it on coming back. The player
after the big blind acts first. Later, the one after the button does.
RAISE 50 raises to 50, and RAISE BY 50 to 50 more. A raise must be as large as
the last, and at least the big blind, but you may always go all in for less.
MIN, HALF and POT make the least raise, or one of half the pot or all of it.
What an all-in player cannot match goes to a side pot, which they cannot win.
SHOW turns your cards up after a hand. SITOUT takes a break, and AGAIN ends it.
REBUY tops up your chips. With levels=12 or levels=10m the blinds rise every 12
hands or 10 minutes, and the last player with chips wins the tournament.",
    },
];

pub fn explain(rules: &Rules, page: &mut Page<'_>) {
    page.line("No-limit Texas hold'em, by the Poker TDA's rules. HELP holdem teaches it.");
    let Some(length) = rules.levels else {
        return say!(page, "The blinds are {}.", rules.stakes);
    };
    let length = match length {
        LevelLength::Hands(hands) => counted(hands, "hand", "hands"),
        LevelLength::Seconds(time) => {
            humantime::Duration::from(Duration::from_secs(time.into())).to_string()
        }
    };
    say!(page, "It is a tournament: the last player with chips wins. Each level lasts {length}.");
    let levels =
        (1..=LEVELS_SHOWN).map(|level| rules.stakes_at(level).to_string().replace(',', ""));
    let levels: Vec<_> = levels.chain(["and so on".to_owned()]).collect();
    page.line(listed("Blinds:", &levels));
}
