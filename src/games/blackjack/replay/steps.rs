//! Plays a round of blackjack again with its own cards and moves, to see that each card went to
//! the hand that the rules give it to, and that none is missing.

use std::fmt;

use super::draws;
use super::run::{Line, Recording};
use crate::cards::Card;
use crate::engine::evidence::{Fault, Replay, Shoes, codes};
use crate::engine::{Auditor, Chips, MoveName, Name};
use crate::games::blackjack::events::Holder;
use crate::games::blackjack::{Blackjack, Event, Move, PlayerHand, Round, Rules};

/// A line that deals a card, or that needs all cards before it to have been dealt.
#[derive(PartialEq)]
enum Step {
    Card { player: Name, hand: Option<u8>, card: Card, hole: bool },
    Hole,
    Turn { player: Name, cards: Vec<Card>, up: Card },
    Move { player: Name, action: MoveName, hands: Vec<Vec<Card>> },
    End,
}

impl Auditor for Blackjack {
    const EVENTS: &[&str] = &["card", "hole", "peek", "insurance"];

    fn decks(rules: &Rules) -> Option<u8> {
        Some(rules.decks)
    }

    fn names(event: &mut Event) -> Vec<&mut Name> {
        match event {
            Event::Card { to: Holder::Player(hand), .. } => vec![&mut hand.who.name],
            Event::Move { moved, .. } => vec![&mut moved.hand.who.name],
            _ => Vec::new(),
        }
    }

    fn verify(rules: Option<Rules>, seen: &Recording, shoes: &mut Shoes) -> Result<(), Fault> {
        let cards = draws::check(rules, seen, shoes)?;
        // To replay a round, the reader must have seen it dealt, and know its rules and hole card.
        let (Some(rules), Some(start)) = (rules, &seen.start) else { return Ok(()) };
        let Some(cards) = cards.into_iter().collect() else { return Ok(()) };

        let mut round = Round::new(rules);
        let mut dealer = Replay::new(&start.players, cards, None);
        round.deal(&dealer.entrants(), &mut dealer);
        let steps =
            seen.lines_by_shoe().filter_map(|(at, shoe, line)| Some((at, shoe, Step::of(line)?)));
        let end = seen.end.zip(seen.shoes.last()).map(|(at, &shoe)| (at, shoe, Step::End));
        for (at, shoe, step) in steps.chain(end) {
            let due =
                next_step(&mut dealer).unwrap_or_else(|| answer(&mut round, &mut dealer, &step));
            if due != step {
                return Err(Fault::at(at, shoe, format!("the rules call for {due}, not {step}")));
            }
        }
        Ok(())
    }
}

fn next_step(dealer: &mut Replay<Event>) -> Option<Step> {
    std::iter::from_fn(|| dealer.events.pop_front()).find_map(|event| Step::of(&Line::Event(event)))
}

/// With no card on its way, the round is over, takes a move, or goes on waiting for one.
fn answer(round: &mut Round, dealer: &mut Replay<Event>, seen: &Step) -> Step {
    let Some(&PlayerHand { seat, cards, .. }) = round.to_act() else { return Step::End };
    if let Step::Move { action, .. } = *seen
        && Move::named(action).is_some_and(|action| round.play(action, Chips::ZERO, dealer).is_ok())
        && let Some(made) = next_step(dealer)
    {
        return made;
    }
    let player = dealer.lineup.at(seat).name.clone();
    Step::Turn { player, cards: cards.cards().to_vec(), up: round.up() }
}

impl Step {
    fn of(line: &Line) -> Option<Self> {
        Some(match line {
            &Line::Event(Event::Card { ref to, card, hole, .. }) => {
                let (player, hand) = match to {
                    Holder::Player(hand) => (hand.who.name.clone(), Some(hand.number)),
                    Holder::Dealer { player } => (player.clone(), None),
                };
                Self::Card { player, hand, card, hole }
            }
            Line::Event(Event::Hole) => Self::Hole,
            Line::Event(Event::Move { moved, hands, .. }) => {
                let player = moved.hand.who.name.clone();
                Self::Move { player, action: moved.action, hands: hands.clone() }
            }
            Line::Turn(turn) => {
                let (player, position) = (turn.hand.who.name.clone(), turn.position.clone());
                Self::Turn { player, cards: position.hand.cards, up: position.dealer }
            }
            _ => return None,
        })
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Card { card, hole: true, .. } => write!(f, "the hole card {}", card.code()),
            Self::Card { player, hand: Some(hand @ 2..), card, .. } => {
                write!(f, "the card {} to hand {hand} of {player}", card.code())
            }
            Self::Card { player, card, .. } => write!(f, "the card {} to {player}", card.code()),
            Self::Hole => f.write_str("a card face down"),
            Self::Turn { player, cards, up } => {
                write!(f, "{player}'s turn with {} against {}", codes(cards), up.code())
            }
            Self::Move { player, hands, .. } if !hands.is_empty() => {
                write!(f, "{player}'s split, holding {}", codes(&hands.concat()))
            }
            Self::Move { player, action, .. } => write!(f, "{player}'s {action}"),
            Self::End => f.write_str("the end of the round"),
        }
    }
}
