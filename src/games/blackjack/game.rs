//! Blackjack as a [`Game`].

use super::events::{Board, HandView};
use super::odds::Analysis;
use super::rules::Reshuffle;
use super::{Event, Move, Position, Round, Rules, lessons, moves, picture, replay, review, words};
use crate::cards::Card;
use crate::engine::page::{Ink, Page};
use crate::engine::picture::Spread;
use crate::engine::replay::{Fault, Line, Recording, Shoes};
use crate::engine::*;

impl Game for Rules {
    type Round = Round;
    type Event = Event;
    type Position = Position;
    type Board = Board;
    type Hand = HandView;
    type Odds = Analysis;
    type Notes = review::Notes;

    const PRESETS: &[Self] = &[Self::CLASSIC, Self::SIMPLE, Self::CASINO];
    const MOVES: &[MoveSpec] = moves::SPECS;
    const HELP: &str =
        "Your turn   HIT, STAND; in casino DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE";
    const LESSONS: &[Lesson] = lessons::LESSONS;
    const EVENTS: &[&str] = &["card", "hole", "peek", "insurance"];

    fn name(&self) -> &'static str {
        self.variant.word()
    }

    fn options(&self) -> Vec<(&'static str, OptionValue)> {
        self.list_options()
    }

    fn change(&mut self, settings: &[Setting]) -> Result<(), OptionError> {
        self.change_options(settings)
    }

    fn format(&self) -> Format {
        Format {
            decks: self.decks,
            least_cards: self.least_cards(),
            bets: self.is_casino().then_some(self.min..=self.max),
            is_duel: false,
            has_choices: true,
            phrases: &Phrases::USUAL,
        }
    }

    fn deal(&self, entrants: &[Entrant], dealer: &mut impl Dealer<Event>) -> Round {
        let mut round = Round::new(*self);
        round.deal(entrants, dealer);
        round
    }

    fn waits_on(round: &Round, seat: Seat) -> bool {
        round.to_act().is_some_and(|hand| hand.seat == seat)
    }

    fn prompt(round: &Round, _seat: Seat, spare: Chips) -> Option<Prompt<Position>> {
        let (hand, decision) = (round.to_act()?, round.decision(spare)?);
        Some(Prompt {
            hand: (hand.number, hand.of),
            bet: hand.bet,
            position: (&decision).into(),
            moves: decision.moves.iter().map(Move::name).collect(),
            fallback: match round.offer() {
                Some(Move::Insure) => (Move::Decline.name(), "decline insurance"),
                Some(_) => (Move::Decline.name(), "play on"),
                None => (Move::Stand.name(), "stand"),
            },
            offer: round.offer().map(Move::name),
        })
    }

    fn play(
        round: &mut Round,
        _seat: Seat,
        action: MoveName,
        spare: Chips,
        dealer: &mut impl Dealer<Event>,
    ) -> Result<(), Forbidden> {
        round.play(Move::named(action).ok_or(Forbidden::Illegal)?, spare, dealer)
    }

    fn is_over(round: &Round) -> bool {
        round.to_act().is_none()
    }

    fn is_done_with(round: &Round, seat: Seat) -> bool {
        round.is_done_with(seat)
    }

    fn stake(round: &Round, seat: Seat) -> Chips {
        round.hands_of(seat).map(|hand| hand.bet + hand.insurance.unwrap_or_default()).sum()
    }

    fn result(round: &Round, seat: Seat) -> RoundResult {
        round.result(seat)
    }

    fn summary(round: &Round, seat: Seat) -> (Vec<PastHand>, Vec<Card>) {
        let hands = round.hands_of(seat).filter_map(|hand| {
            Some(PastHand { outcome: hand.settlement?.outcome, cards: hand.cards.cards().to_vec() })
        });
        (hands.collect(), round.board().dealer.hand.cards)
    }

    #[cfg(test)]
    fn cards(round: &Round) -> Vec<Card> {
        round.cards()
    }

    fn board(round: &Round, _lineup: &Lineup) -> Board {
        round.board()
    }

    fn hands(round: &Round, seat: Seat, _viewer: Option<Seat>) -> Vec<HandView> {
        round.hands_of(seat).map(HandView::from).collect()
    }

    fn explain(&self, page: &mut Page<'_>) {
        words::explain(self, page);
    }

    fn describe_event(event: &Event, page: &mut Page<'_>) {
        words::event(event, page);
    }

    fn describe_turn<P>(turn: &Turn<P>, position: &Position, page: &mut Page<'_>) {
        words::turn(turn, position, page);
    }

    fn describe_board(board: &Board, player: Option<&Name>, ink: Ink) -> Option<String> {
        player.is_none().then(|| words::dealer(board, ink))
    }

    fn describe_hand(hand: &HandView, ink: Ink) -> String {
        words::hand(hand, ink)
    }

    fn picture_board(board: &Board, player: Option<&Name>) -> Option<Spread> {
        player.is_none().then(|| picture::dealer(board))
    }

    fn picture_hand(hand: &HandView) -> Spread {
        picture::hand(hand)
    }

    fn for_odds(&self) -> Option<Self> {
        Some(Self { reshuffle: Reshuffle::Always, min: Chips::ZERO, max: Chips::ZERO, ..*self })
    }

    fn odds(&self) -> Analysis {
        Analysis::new(self)
    }

    fn advise(odds: &Analysis, position: &Position, moves: &[MoveName]) -> Advice {
        odds.values(&position.decision(odds.rules(), moves))
    }

    fn note(
        notes: &mut Self::Notes,
        position: &Position,
        moves: &[MoveName],
        action: MoveName,
        space: usize,
    ) {
        notes.note(position, moves, action, space);
    }

    fn grade(notes: &mut Self::Notes, odds: &Analysis, space: usize) {
        notes.grade(odds, space);
    }

    fn review(notes: &Self::Notes) -> Review {
        notes.review()
    }

    fn verify(
        rules: Option<Self>,
        round: &Recording<Line<Self>>,
        shoes: &mut Shoes,
    ) -> Result<(), Fault> {
        replay::check(rules, round, shoes)
    }
}
