//! Plays a round of blackjack again with its own cards and moves, to see that each card went to
//! the hand that the rules give it to, and that none is missing.

use std::fmt;

use super::Fault;
use super::event::Event;
use super::fault::codes;
use super::replay::{Replay, entrants};
use super::visits::Round;
use crate::cards::Card;
use crate::game::{Chips, Move, Play, Seat, blackjack};

/// A line that deals a card, or that needs all cards before it to have been dealt.
#[derive(PartialEq)]
enum Step<'a> {
    Card { player: &'a str, hand: Option<u8>, card: Card, hole: bool },
    Hole,
    Turn { player: &'a str, cards: Vec<Card>, up: Option<Card> },
    Move { player: &'a str, action: Move, hands: Vec<Vec<Card>> },
    End,
}

struct Table<'a> {
    players: &'a [String],
    round: blackjack::Round,
    replay: Replay,
}

/// A round can be replayed only if the reader saw it dealt, and knows its rules and hole card.
pub fn check(round: &Round, cards: Vec<Option<Card>>) -> Result<(), Fault> {
    let rules = round.rules.as_ref().and_then(|rules| rules.blackjack());
    let (Some(&rules), Some(opening)) = (rules, &round.opening) else { return Ok(()) };
    let Some(cards) = cards.into_iter().collect() else { return Ok(()) };

    let (players, replay) = (opening.players.as_slice(), Replay::new(cards, None));
    let mut table = Table { players, round: blackjack::Round::new(rules), replay };
    table.round.deal(&entrants(players.len()), &mut table.replay);
    for (label, line) in round.lines_by_shoe() {
        if let Some(step) = Step::of(&line.event) {
            table.follow(&step).map_err(|problem| Fault::at(line.number, label, problem))?;
        }
    }
    let (Some(end), Some(&label)) = (round.end, round.shoes.last()) else { return Ok(()) };
    table.follow(&Step::End).map_err(|problem| Fault::at(end, label, problem))
}

impl<'a> Table<'a> {
    fn follow(&mut self, seen: &Step<'_>) -> Result<(), String> {
        let due = self.next_announced().unwrap_or_else(|| self.answer(seen));
        if due == *seen { Ok(()) } else { Err(format!("the rules call for {due}, not {seen}")) }
    }

    fn name(&self, seat: Seat) -> &'a str {
        &self.players[seat.index()]
    }

    fn next_announced(&mut self) -> Option<Step<'a>> {
        Some(match self.replay.plays.pop_front()? {
            Play::Card { spot, hand } => {
                let player = self.name(spot.seat);
                Step::Card { player, hand: Some(spot.hand), card: hand.last(), hole: false }
            }
            Play::DealerCard { hand, was_hole } => {
                Step::Card { player: "dealer", hand: None, card: hand.last(), hole: was_hole }
            }
            Play::HoleDealt => Step::Hole,
            Play::Moved { spot, action, hands, .. } => {
                let hands = hands.iter().map(|hand| hand.cards().to_vec()).collect();
                Step::Move { player: self.name(spot.seat), action, hands }
            }
            _ => return self.next_announced(),
        })
    }

    /// With no card on its way, the round is over, takes a move, or goes on waiting for one.
    fn answer(&mut self, seen: &Step<'_>) -> Step<'a> {
        let Some(&blackjack::PlayerHand { seat, cards, .. }) = self.round.to_act() else {
            return Step::End;
        };
        let up = self.round.decision(Chips::ZERO).map(|decision| decision.up);
        if let Step::Move { action, .. } = *seen
            && self.round.play(seat, action, Chips::ZERO, &mut self.replay).is_ok()
            && let Some(made) = self.next_announced()
        {
            return made;
        }
        Step::Turn { player: self.name(seat), cards: cards.cards().to_vec(), up }
    }
}

impl<'a> Step<'a> {
    fn of(event: &'a Event) -> Option<Self> {
        Some(match *event {
            Event::Card { ref player, hand, card, hole } => Self::Card { player, hand, card, hole },
            Event::Hole => Self::Hole,
            Event::Turn { ref player, ref cards, dealer } => {
                Self::Turn { player, cards: cards.clone(), up: dealer }
            }
            Event::Move { ref player, action, ref hands } => {
                Self::Move { player, action, hands: hands.clone() }
            }
            _ => return None,
        })
    }
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Card { card, hole: true, .. } => write!(f, "the hole card {}", card.code()),
            Self::Card { player, hand: Some(hand @ 2..), card, .. } => {
                write!(f, "the card {} to hand {hand} of {player}", card.code())
            }
            Self::Card { player, card, .. } => write!(f, "the card {} to {player}", card.code()),
            Self::Hole => f.write_str("a card face down"),
            Self::Turn { player, cards, up } => {
                write!(f, "{player}'s turn with {} against {}", codes(cards), codes(up.as_slice()))
            }
            Self::Move { player, action: Move::Split, hands } => {
                write!(f, "{player}'s split, holding {}", codes(&hands.concat()))
            }
            Self::Move { player, action, .. } => write!(f, "{player}'s {action}"),
            Self::End => f.write_str("the end of the round"),
        }
    }
}
