//! Blackjack's words, advice and audit, as the rest of the program asks for them.

use super::events::{Board, HandView};
use super::game::Blackjack;
use super::odds::Analysis;
use super::rules::Reshuffle;
use super::{Event, Position, Rules, lessons, picture, replay, review, words};
use crate::engine::evidence::{Fault, Line, Recording, Shoes};
use crate::engine::page::{Ink, Page};
use crate::engine::picture::Spread;
use crate::engine::{
    Advice, Adviser, Auditor, Chips, HousePlayer, Lesson, MoveName, Name, Narrator, Problem,
    Question, Review, Study, Turn,
};

impl Narrator for Blackjack {
    const HELP: &str =
        "Blackjack   HIT, STAND; in casino DOUBLE, SPLIT, SURRENDER, INSURE, DECLINE";
    const LESSONS: &[Lesson] = lessons::LESSONS;

    fn explain(rules: &Rules, page: &mut Page<'_>) {
        words::explain(rules, page);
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

    fn describe_hand(hand: &HandView, ink: Ink) -> Option<String> {
        Some(words::hand(hand, ink))
    }

    fn describe_shoe(rules: &Rules, cards_left: Option<usize>) -> Option<String> {
        words::shoe(rules, cards_left)
    }

    fn picture_board(board: &Board, player: Option<&Name>) -> Option<Spread> {
        player.is_none().then(|| picture::dealer(board))
    }

    fn picture_hand(hand: &HandView) -> Option<Spread> {
        Some(picture::hand(hand))
    }
}

impl Adviser for Blackjack {
    type Odds = Analysis;
    type Notes = review::Notes;

    fn for_odds(rules: &Rules) -> Option<Rules> {
        Some(Rules {
            reshuffle: Reshuffle::Always,
            min: Chips::ZERO,
            max: Chips::ZERO,
            drill: None,
            ..*rules
        })
    }

    fn odds(rules: &Rules) -> Analysis {
        Analysis::new(rules)
    }

    fn advise(odds: &Analysis, position: &Position, moves: &[MoveName]) -> Advice {
        odds.values(&position.decision(odds.rules(), moves))
    }

    fn study(
        &self,
        question: Question,
        moves: Option<&[MoveName]>,
    ) -> Option<Study<Analysis, Event>> {
        let tutor = self.tutor(moves);
        let is_slow = tutor.is_slow(question);
        Some(Study { is_slow, work: Box::new(move |odds| tutor.answer(question, odds)) })
    }

    fn drill_on(&mut self, mistakes: Vec<Problem>) {
        self.driller.mistakes = mistakes;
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

    fn grade(notes: &mut Self::Notes, odds: &Analysis, space: usize) -> Vec<Problem> {
        notes.grade(odds, space)
    }

    fn review(notes: &Self::Notes) -> Review {
        notes.review()
    }
}

impl HousePlayer for Blackjack {}

impl Auditor for Blackjack {
    const EVENTS: &[&str] = &["card", "hole", "peek", "insurance"];

    fn decks(rules: &Rules) -> Option<u8> {
        Some(rules.decks)
    }

    fn verify(
        rules: Option<Rules>,
        round: &Recording<Line<Self>>,
        shoes: &mut Shoes,
    ) -> Result<(), Fault> {
        replay::check(rules, round, shoes)
    }
}
