//! The smallest game that hides something: the example in docs/architecture.md, listed in tests only.
//!
//! Each player is dealt one card that only they see. In turn, each may `SHOW` it, which wins if it
//! is an eight or higher, or `FOLD`, which loses and keeps the card secret.

use serde::{Deserialize, Serialize};

use crate::cards::{Card, Rank};
use crate::engine::page::{Ink, Page, say};
use crate::engine::replay::{Fault, Line, Recording, Shoes};
use crate::engine::*;

const SHOW: MoveName = MoveName::new("show");
const FOLD: MoveName = MoveName::new("fold");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HighCard;

#[derive(Clone, Debug, PartialEq)]
pub struct Holding {
    seat: Seat,
    card: Card,
    choice: Option<MoveName>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    Secret {
        #[serde(flatten)]
        who: Who,
        card: Card,
    },
    Move(Moved),
    Result(Settled),
}

/// A `turn` and the board add nothing to what every game has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nothing {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hand {
    /// `None` if the viewer may not see it.
    card: Option<Card>,
}

impl Holding {
    fn outcome(&self) -> Outcome {
        let wins = self.choice == Some(SHOW) && self.card.rank() >= Rank::Eight;
        if wins { Outcome::Win } else { Outcome::Lose }
    }
}

fn of(round: &[Holding], seat: Seat) -> &Holding {
    round.iter().find(|holding| holding.seat == seat).expect("the seat was dealt in")
}

impl Game for HighCard {
    type Round = Vec<Holding>;
    type Event = Event;
    type Position = Nothing;
    type Board = Nothing;
    type Hand = Hand;
    type Odds = ();
    type Notes = ();

    const PRESETS: &[Self] = &[Self];
    const MOVES: &[MoveSpec] = &[
        MoveSpec { name: SHOW, aliases: &[], about: "Turns your card over." },
        MoveSpec { name: FOLD, aliases: &[], about: "Gives up, and keeps your card secret." },
    ];
    const HELP: &str = "High card   SHOW, FOLD";
    const EVENTS: &[&str] = &["secret"];

    fn name(&self) -> &'static str {
        "highcard"
    }

    fn options(&self) -> Vec<(&'static str, OptionValue)> {
        Vec::new()
    }

    fn change(&mut self, _settings: &[Setting]) -> Result<(), OptionError> {
        Ok(())
    }

    fn format(&self) -> Format {
        Format {
            decks: 1,
            least_cards: usize::MAX,
            bets: None,
            is_duel: false,
            has_choices: true,
            phrases: &Phrases::USUAL,
        }
    }

    fn deal(&self, entrants: &[Entrant], dealer: &mut impl Dealer<Event>) -> Vec<Holding> {
        let deal = |&Entrant { seat, .. }| {
            let card = dealer.draw(true);
            dealer.announce(|lineup| Event::Secret { who: lineup.at(seat).clone(), card });
            Holding { seat, card, choice: None }
        };
        entrants.iter().map(deal).collect()
    }

    fn waits_on(round: &Vec<Holding>, seat: Seat) -> bool {
        round.iter().find(|holding| holding.choice.is_none()).is_some_and(|next| next.seat == seat)
    }

    fn prompt(_round: &Vec<Holding>, _seat: Seat, _spare: Chips) -> Option<Prompt<Nothing>> {
        Some(Prompt::only_hand(Nothing {}, vec![SHOW, FOLD], (FOLD, "fold")))
    }

    fn play(
        round: &mut Vec<Holding>,
        seat: Seat,
        action: MoveName,
        _spare: Chips,
        dealer: &mut impl Dealer<Event>,
    ) -> Result<(), Forbidden> {
        let own = round.iter_mut().find(|holding| holding.seat == seat);
        let own = own.filter(|_| [SHOW, FOLD].contains(&action)).ok_or(Forbidden::Illegal)?;
        own.choice = Some(action);
        let (auto, outcome) = (dealer.is_auto(), own.outcome());
        let hand = |lineup: &Lineup| lineup.at(seat).only_hand();
        dealer.announce(|lineup| Event::Move(Moved { hand: hand(lineup), action, auto }));
        dealer.announce(|lineup| {
            let (hand, reason) = (hand(lineup), action);
            Event::Result(Settled { hand, outcome, reason, total: None, net: None })
        });
        Ok(())
    }

    fn is_over(round: &Vec<Holding>) -> bool {
        round.iter().all(|holding| holding.choice.is_some())
    }

    fn result(round: &Vec<Holding>, seat: Seat) -> RoundResult {
        of(round, seat).outcome().into()
    }

    fn summary(round: &Vec<Holding>, seat: Seat) -> (Vec<PastHand>, Vec<Card>) {
        let own = of(round, seat);
        (vec![PastHand { outcome: own.outcome(), cards: vec![own.card] }], Vec::new())
    }

    fn cards(round: &Vec<Holding>) -> Vec<Card> {
        round.iter().map(|holding| holding.card).collect()
    }

    fn only_for(event: &Event) -> Option<PlayerId> {
        match event {
            Event::Secret { who, .. } => Some(who.id),
            _ => None,
        }
    }

    fn board(_round: &Vec<Holding>, _lineup: &Lineup) -> Nothing {
        Nothing {}
    }

    fn hands(round: &Vec<Holding>, seat: Seat, viewer: Option<Seat>) -> Vec<Hand> {
        let held = of(round, seat);
        vec![Hand {
            card: (viewer == Some(seat) || held.choice == Some(SHOW)).then_some(held.card),
        }]
    }

    fn explain(&self, page: &mut Page<'_>) {
        page.line("SHOW an eight or higher to win, or FOLD.");
    }

    fn describe_event(event: &Event, page: &mut Page<'_>) {
        let ink = page.ink;
        match event {
            Event::Secret { card, .. } => say!(page, "Your card is the {}", ink.card(*card)),
            Event::Move(moved) => page.line(page.does(&moved.hand.who, moved.action.word())),
            Event::Result(end) => page.line(page.does(&end.hand.who, end.outcome.word())),
        }
    }

    fn describe_turn<P>(turn: &Turn<P>, _position: &Nothing, page: &mut Page<'_>) {
        if page.is_me(&turn.hand.who) {
            page.offer(&turn.moves);
        }
    }

    fn describe_board(_board: &Nothing, _player: Option<&Name>, _ink: Ink) -> Option<String> {
        None
    }

    fn describe_hand(hand: &Hand, ink: Ink) -> String {
        hand.card.map_or("??".to_owned(), |card| ink.cards(&[card]))
    }

    fn odds(&self) {}

    /// The reader's own card must be the one that their place in the lineup gives them.
    fn verify(
        _: Option<Self>,
        round: &Recording<Line<Self>>,
        shoes: &mut Shoes,
    ) -> Result<(), Fault> {
        let (Some(start), Some(label)) = (&round.start, round.shoes[0]) else { return Ok(()) };
        let shoe = &mut shoes[label.index];
        for (number, line) in &round.lines {
            if let (Line::Event(Event::Secret { who, card }), Some(seed)) = (line, &shoe.revealed) {
                let place = start.players.iter().position(|name| *name == who.name);
                if place.and_then(|place| seed.order.get(place)) != Some(card) {
                    return Err(Fault::at(*number, Some(label), "the seed gives another card"));
                }
                shoe.matched += 1;
            }
        }
        Ok(())
    }
}
