//! Checks one hand of a transcript: each card against the seal, and the chips on the real engine.

use serde_json::Value;

use super::deck::{Deck, Layout};
use super::events::{Event, Opened, Opening};
use super::game::Holdem;
use super::hand::{Hand, News};
use super::moves::{Action, CALL, CHECK, FOLD};
use super::phh;
use super::rotation::clockwise_from;
use super::rules::Rules;
use super::seal::{DECK_SIZE, Salt, Seal};
use super::street::Street;
use super::view::{Middle, Place};
use crate::cards::Card;
use crate::engine::evidence::{self, Fault, Line, Shoes};
use crate::engine::{Auditor, Name, Order, Seat, Shuffle};

/// What is wrong with a line.
pub type Problem = String;

type Recording = evidence::Recording<Line<Holdem>>;

impl Auditor for Holdem {
    const EVENTS: &[&str] =
        &["post", "dealt", "board", "returned", "show", "muck", "chances", "pot"];

    fn decks(_rules: &Rules) -> Option<u8> {
        None
    }

    fn names(event: &mut Event) -> Vec<&mut Name> {
        event.names()
    }

    fn phh(round: u64, lines: &[&str]) -> Option<String> {
        let events: Vec<Event> =
            lines.iter().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let [Event::Opening(opening), Event::Post { .. }, ..] = &events[..] else { return None };
        Some(phh::write(round, opening, &events.iter().collect::<Vec<_>>()))
    }

    fn verify(_rules: Option<Rules>, round: &Recording, shoes: &mut Shoes) -> Result<(), Fault> {
        let Some(label) = round.shoes[0] else { return Ok(()) };
        let fault = |line| move |problem| Fault::at(line, Some(label), problem);
        let opening = match &round.opening {
            Some((line, Line::Event(Event::Opening(opening)))) => Some((*line, &**opening)),
            _ => None,
        };
        let shoe = &mut shoes[label.index];
        let mut cards = match (&shoe.shuffled, opening) {
            (Some((line, Shuffle { commitment, cuts, hashes, .. })), Some((_, opening))) => {
                let seal =
                    Seal { commitment: *commitment, cuts: cuts.clone(), hashes: hashes.clone() };
                let seats = opening.order.iter().map(|who| who.seat).collect();
                Some(Cards::new(seal, seats, Some(opening.button)).map_err(fault(*line))?)
            }
            (Some((line, _)), None) if round.start.is_some() => {
                return Err(fault(*line)("no hand of hold'em follows".to_owned()));
            }
            _ => None,
        };
        let mut events = Vec::new();
        for (number, line) in &round.lines {
            if let Line::View(view) = line
                && let Some(proof) = view.board.as_ref().and_then(|middle| middle.proof.as_ref())
                && cards.is_none()
                && proof.seal.commitment == label.commitment
            {
                let late = Cards::new(Seal::clone(&proof.seal), proof.order.clone(), None);
                cards = Some(late.map_err(fault(*number))?);
            }
            if let Some(cards) = &mut cards {
                cards.check_line(line).map_err(fault(*number))?;
            }
            if let Line::Event(event) = line {
                events.push((*number, event));
            }
        }
        let Some(cards) = cards else { return Ok(()) };
        if let Some((_, opening)) = opening {
            let is_over =
                replay(opening, &cards, &events).map_err(|(line, problem)| fault(line)(problem))?;
            if let Some(line) = round.end.filter(|_| !is_over) {
                return Err(fault(line)("the hand ends before its pots are paid".to_owned()));
            }
        }
        shoe.matched = shoe.matched.max(cards.count());
        Ok(())
    }
}

/// The cards of one deck, as a reader is shown them.
pub struct Cards {
    seal: Seal,
    dealing_order: [usize; DECK_SIZE],
    /// The seats in the order of the deal.
    seats: Vec<Seat>,
    seen: [Option<Card>; DECK_SIZE],
}

impl Cards {
    pub fn new(seal: Seal, seats: Vec<Seat>, button: Option<Seat>) -> Result<Self, Problem> {
        if seal.hashes.len() != DECK_SIZE || Seal::hash_of(&seal.hashes) != seal.commitment {
            return Err("these are not the 52 hashes that were committed to".to_owned());
        }
        let goes_round = button.or(seats.last().copied()).is_some_and(|button| {
            seats.is_sorted_by(|a, b| clockwise_from(button, *a) < clockwise_from(button, *b))
        });
        if !goes_round || !(2..=Seat::MOST.into()).contains(&seats.len()) {
            return Err("the deal does not go once round the table from the button".to_owned());
        }
        Ok(Self { dealing_order: seal.dealing_order(), seal, seats, seen: [None; DECK_SIZE] })
    }

    /// How many have been checked.
    pub fn count(&self) -> usize {
        self.seen.iter().flatten().count()
    }

    fn check_line(&mut self, line: &Line<Holdem>) -> Result<(), Problem> {
        match line {
            Line::Event(event) => self.check_event(event),
            Line::Turn(turn) => self.check_repeated(&turn.position.board),
            Line::View(view) => {
                view.board.iter().try_for_each(|middle| self.check_middle(middle))?;
                view.seats.iter().try_for_each(|seat| match &seat.place {
                    Some(Place { opened: Some(opened), .. }) => {
                        self.check_hole(seat.who.seat, opened)
                    }
                    _ => Ok(()),
                })
            }
            Line::Refill => Err("a deck of hold'em is never refilled".to_owned()),
        }
    }

    pub fn check_event(&mut self, event: &Event) -> Result<(), Problem> {
        match event {
            Event::Dealt { who, opened } | Event::Show { who, opened, .. } => {
                self.check_hole(who.seat, opened)
            }
            Event::Board { street, opened } => {
                let before = Street::ALL[(*street as usize).saturating_sub(1)];
                let places = self.layout().board(before.board_size()..street.board_size());
                self.check(places.collect(), &opened.cards, &opened.salts)
            }
            _ => Ok(()),
        }
    }

    fn check_middle(&mut self, middle: &Middle) -> Result<(), Problem> {
        let places = self.layout().board(0..middle.street.map_or(0, Street::board_size)).collect();
        self.check(places, &middle.board, middle.proof.as_ref().map_or(&[], |proof| &proof.salts))
    }

    /// For a board that is only repeated, as in a `turn`.
    fn check_repeated(&self, board: &[Card]) -> Result<(), Problem> {
        let seen = self.seen[self.layout().board(0..5)].iter().flatten();
        if seen.eq(board) { Ok(()) } else { Err("this is not the board that was dealt".into()) }
    }

    fn layout(&self) -> Layout {
        Layout { players: self.seats.len() }
    }

    fn check_hole(&mut self, seat: Seat, opened: &Opened) -> Result<(), Problem> {
        let player = self.seats.iter().position(|&dealt| dealt == seat);
        let player = player.ok_or_else(|| format!("seat {seat} was not dealt in"))?;
        self.check(self.layout().hole(player).into(), &opened.cards, &opened.salts)
    }

    fn check(&mut self, places: Vec<usize>, cards: &[Card], salts: &[Salt]) -> Result<(), Problem> {
        if cards.len() != places.len() || salts.len() != places.len() {
            return Err(format!("there should be {} cards here, each with its salt", places.len()));
        }
        for ((place, &card), salt) in places.into_iter().zip(cards).zip(salts) {
            if salt.hash(card) != self.seal.hashes[self.dealing_order[place]] {
                return Err(format!("card {} was not sealed as {}", place + 1, card.code()));
            }
            if self.seen[place].is_none() && self.seen.contains(&Some(card)) {
                return Err(format!("the deck has {} twice", card.code()));
            }
            self.seen[place] = Some(card);
        }
        Ok(())
    }
}

/// Plays the hand again with the cards that were seen, and compares each post, move, show, pot
/// and result. `events` come with their line numbers, and may stop short: it says whether they
/// went to the end.
pub fn replay(
    opening: &Opening,
    cards: &Cards,
    events: &[(usize, &Event)],
) -> Result<bool, (usize, Problem)> {
    let is_compared = |event: &Event| !matches!(event, Event::Dealt { .. } | Event::Chances { .. });
    let events: Vec<_> = events.iter().filter(|(_, told)| is_compared(told)).collect();
    let mut news = News::new();
    let mut hand = Hand::deal(opening.clone(), Deck::partly_known(&cards.seen), &mut news);
    for (index, &&(line, told)) in events.iter().enumerate() {
        news.retain(|(_, event)| is_compared(event));
        if index == news.len() {
            prompt(&mut hand, told, &mut news).map_err(|problem| (line, problem))?;
        }
        let due = essence(&news[index].1);
        if essence(told) != due {
            return Err((line, format!("by the rules, this should be {due}")));
        }
    }
    Ok(hand.is_over() && events.len() == news.len())
}

/// Makes what a player chose to do, since the rules bring nothing more by themselves.
fn prompt(hand: &mut Hand, told: &Event, news: &mut News) -> Result<(), Problem> {
    match told {
        Event::Move { moved, amount, .. } => {
            let order = match moved.action {
                FOLD | CHECK | CALL => Order::plain(moved.action),
                _ => Action::Raise(amount.whole_part()).into(),
            };
            let made = hand.play(order, moved.auto, news);
            made.map(drop).map_err(|_| "this move is not legal".to_owned())
        }
        Event::Show { who, .. } if hand.show(who.seat, news) => Ok(()),
        _ => Err("the rules do not call for this here".to_owned()),
    }
}

/// An event as the wire has it, without the salts, which a replay lacks.
fn essence(event: &Event) -> Value {
    // By way of text, because `to_value` would compile every event's serializer a second time.
    let text = serde_json::to_string(event).unwrap_or_default();
    let mut value: Value = text.parse().unwrap_or_default();
    value.as_object_mut().map(|fields| fields.remove("salts"));
    value
}
