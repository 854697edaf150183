//! War in words: a line a battle, or a summary of those that nobody was asked to flip for.

use super::events::{AUTO, Position, Reason};
use super::{Battle, Board, Event, FLIP, Rules, War};
use crate::engine::page::{Ink, Page, counted, say, series};
use crate::engine::picture::{Face, Spread};
use crate::engine::{Lesson, MoveName, Name, Narrator, Outcome, Settled, Turn};

const LESSON: Lesson = Lesson {
    topics: &["war"],
    text: "\
War is for two, and all luck. Each has half of the deck, face down. Both FLIP
their top card, and the higher takes the two. Aces are highest.
A tie is a war: each puts three cards down and flips a fourth, and the higher
takes them all. Whoever runs out of cards loses.
That can take hundreds of flips, so AUTO makes them for you. To play, type
JOIN, your name and war. With nobody else there, DEAL plays the dealer.",
};

#[derive(Default)]
struct Notes {
    /// Someone was asked for the next battle, so it comes at a person's pace.
    is_paced: bool,
    /// The battles that played themselves and have yet to be told, and the latest of them.
    battles: usize,
    wars: usize,
    latest: Option<Battle>,
}

impl Narrator for War {
    const HELP: &str = "War         FLIP, AUTO";
    const LESSONS: &[Lesson] = &[LESSON];

    fn explain(rules: &Rules, page: &mut Page<'_>) {
        let aces = rules.aces;
        say!(page, "Each side turns over a card, and the higher takes both. Aces are {aces}.");
        page.line("On a tie, each puts three cards down and one up, and the higher takes all.");
        page.line("Whoever runs out of cards loses.");
        if let Some(most) = rules.battles {
            say!(page, "After battle {most}, the larger pile wins.");
        }
    }

    fn describe_lineup(players: &[Name], _opening: Option<&Event>) -> String {
        let name = |index: usize| players.get(index).map_or("dealer", Name::as_str);
        format!(": {} against {}, 26 cards each", name(0), name(1))
    }

    fn describe_event(event: &Event, page: &mut Page<'_>) {
        page.with_notes(|notes: &mut Notes, page| match event {
            Event::Notice { message, .. } => page.line(message),
            Event::Move(moved) => notes.is_paced |= !moved.auto,
            Event::Battle(fought) if std::mem::take(&mut notes.is_paced) => battle(fought, page),
            Event::Battle(fought) => {
                (notes.battles, notes.wars) =
                    (notes.battles + 1, notes.wars + usize::from(fought.wars));
                notes.latest = Some(Battle::clone(fought));
            }
            Event::Result { settled, opponent } => {
                summary(notes, page);
                // A player needs only their own result, since the opponent's is its mirror.
                if opponent.is_none() || page.reader != *opponent {
                    result(settled, page);
                }
            }
        });
    }

    fn describe_turn<P>(turn: &Turn<P>, _position: &Position, page: &mut Page<'_>) {
        page.with_notes(|notes: &mut Notes, page| {
            summary(notes, page);
            notes.is_paced = true;
        });
        if page.is_me(&turn.hand.who) {
            // A bell for each of a game's hundreds of flips would be no help.
            if turn.is_handover && page.is_news("flipping") {
                page.ring();
            }
            page.offer(&[FLIP, AUTO]);
        }
    }

    fn describe_board(board: &Board, player: Option<&Name>, _ink: Ink) -> Option<String> {
        Some(Self::picture_board(board, player)?.value)
    }

    /// A side's pile, and its card that decided the last battle.
    fn picture_board(board: &Board, player: Option<&Name>) -> Option<Spread> {
        let owner = player.cloned().unwrap_or_else(Name::dealer);
        let side = board.piles.iter().position(|(name, _)| *name == owner)?;
        let pile = board.piles[side].1;
        let faces = [(pile > 0).then_some(Face::Down), board.face_up[side].map(Face::Up)];
        let cards = faces.into_iter().flatten().collect();
        Some(Spread { cards, ..Spread::in_words(counted(pile, "card", "cards")) })
    }

    fn choices(_position: &Position, _moves: &[MoveName]) -> Vec<String> {
        [FLIP, AUTO].map(|command| command.capitals().to_string()).into()
    }
}

fn summary(notes: &mut Notes, page: &mut Page<'_>) {
    let Notes { battles, wars, latest: Some(latest), .. } = std::mem::take(notes) else { return };
    if battles > 1 {
        let wars = counted(wars, "war", "wars");
        say!(page, "{battles} battles were played on AUTO, with {wars}. The last of them:");
    }
    battle(&latest, page);
}

fn battle(battle: &Battle, page: &mut Page<'_>) {
    let does = |page: &Page<'_>, side: usize, verb: &str| match &battle.sides[side] {
        Some(who) => page.does(who, verb),
        None => format!("Dealer {verb}s"),
    };
    page.explain_cards();
    for flip in 0..battle.cards[0].1.len() {
        let [first, second] = [0, 1].map(|side| {
            let card = page.ink.cards(&[battle.cards[side].1[flip]]);
            format!("{} {card}", does(page, side, "flip"))
        });
        if flip < battle.wars.into() {
            say!(page, "{first}. {second}. War! Each needs three cards down and one up.");
        } else {
            page.hold(format!("{first}. {second}. "));
        }
    }
    if let Some(side) =
        battle.piles.iter().position(|(name, _)| Some(name) == battle.winner.as_ref())
    {
        let piles = battle.sides.iter().zip(&battle.piles).map(|(who, (name, pile))| match who {
            Some(who) if page.is_me(who) => format!("you {pile}"),
            _ => format!("{name} {pile}"),
        });
        let (takes, piles) = (does(page, side, "take"), series(piles, "and"));
        let flips = page.take_held().unwrap_or_default();
        say!(page, "{flips}{takes} {} cards. Piles: {piles}", battle.pot);
    }
}

fn result(Settled { hand, outcome, reason, .. }: &Settled, page: &mut Page<'_>) {
    let cause = match (outcome, reason.word().parse()) {
        (Outcome::Win, Ok(Reason::LargerPile)) => "with the larger pile",
        (Outcome::Lose, Ok(Reason::LargerPile)) => "with the smaller pile",
        (Outcome::Push, Ok(Reason::LargerPile)) => "with equal piles",
        (Outcome::Push, _) => "because neither side can finish the war",
        (Outcome::Win, Ok(Reason::Forfeit)) => "because the opponent has left",
        (Outcome::Win, Ok(Reason::ShortOfCards)) => {
            "because the opponent has too few cards for the war"
        }
        (Outcome::Win, _) => "with all 52 cards",
        (Outcome::Lose, Ok(Reason::Forfeit)) => "by leaving",
        (Outcome::Lose, Ok(Reason::ShortOfCards)) => "with too few cards for the war",
        (Outcome::Lose, _) => "with no cards left",
    };
    let does =
        page.does(&hand.who, if *outcome == Outcome::Push { "draw" } else { outcome.word() });
    say!(page, "{does} the game {cause}");
}
