//! War: the higher card takes the pot, until one side runs out.

mod events;
mod picture;
mod replay;
mod round;
mod rules;
mod simulation;
mod words;

use events::{Battle, Board, Event, Position};
use round::Round;
pub use rules::Rules;

use crate::cards::Card;
use crate::engine::page::{Ink, Page};
use crate::engine::picture::Spread;
use crate::engine::replay::{Fault, Line, Recording, Shoes};
use crate::engine::*;

const FLIP: MoveName = MoveName::new("flip");
/// Accepted for a flip.
const HIT: MoveName = MoveName::new("hit");

impl Game for Rules {
    type Round = Round;
    type Event = Event;
    type Position = Position;
    type Board = Board;
    /// Piles lie face down, so there are no hands to see.
    type Hand = ();
    type Odds = ();
    type Notes = ();

    const PRESETS: &[Self] = &[Self::DEFAULT];
    const MOVES: &[MoveSpec] = &[MoveSpec {
        name: FLIP,
        aliases: &["f"],
        about: "Turns over your next card in War. F for short.",
    }];
    const HELP: &str = "War         FLIP, AUTO";
    const LESSONS: &[Lesson] = &[words::LESSON];
    const EVENTS: &[&str] = &["battle"];

    fn name(&self) -> &'static str {
        "war"
    }

    fn options(&self) -> Vec<(&'static str, OptionValue)> {
        vec![
            ("aces", OptionValue::Word(self.aces.word())),
            ("battles", OptionValue::limit(self.battles)),
        ]
    }

    fn change(&mut self, settings: &[Setting]) -> Result<(), OptionError> {
        for setting in settings {
            match setting.key.as_str() {
                "aces" => self.aces = setting.keyword()?,
                _ => self.battles = setting.limit()?,
            }
        }
        Ok(())
    }

    fn format(&self) -> Format {
        Format {
            decks: 1,
            least_cards: usize::MAX,
            bets: None,
            is_duel: true,
            has_choices: false,
            phrases: &Phrases { round: "game", moved: "flipped" },
        }
    }

    fn deal(&self, entrants: &[Entrant], dealer: &mut impl Dealer<Event>) -> Round {
        Round::deal(*self, entrants, dealer)
    }

    fn waits_on(round: &Round, seat: Seat) -> bool {
        round.waits_on(seat)
    }

    fn prompt(_round: &Round, _seat: Seat, _spare: Chips) -> Option<Prompt<Position>> {
        Some(Prompt::only_hand(Position {}, vec![FLIP], (FLIP, "flip")))
    }

    fn play(
        round: &mut Round,
        seat: Seat,
        action: MoveName,
        _spare: Chips,
        dealer: &mut impl Dealer<Event>,
    ) -> Result<(), Forbidden> {
        [FLIP, HIT].contains(&action).then(|| round.flip(seat, dealer)).ok_or(Forbidden::Illegal)
    }

    fn abandon(round: &mut Round, seat: Seat, dealer: &mut impl Dealer<Event>) {
        round.forfeit(seat, dealer);
    }

    fn is_over(round: &Round) -> bool {
        round.is_over()
    }

    fn result(round: &Round, seat: Seat) -> RoundResult {
        let result = round.outcome(seat).map(RoundResult::from).unwrap_or_default();
        RoundResult { is_walkover: round.is_walkover && result.wins > 0, ..result }
    }

    fn summary(round: &Round, seat: Seat) -> (Vec<PastHand>, Vec<Card>) {
        let hand = round.outcome(seat).map(|outcome| PastHand { outcome, cards: Vec::new() });
        (hand.into_iter().collect(), Vec::new())
    }

    #[cfg(test)]
    fn cards(round: &Round) -> Vec<Card> {
        round.cards()
    }

    fn board(round: &Round, lineup: &Lineup) -> Board {
        round.board(lineup)
    }

    fn hands(_round: &Round, _seat: Seat, _viewer: Option<Seat>) -> Vec<()> {
        Vec::new()
    }

    fn explain(&self, page: &mut Page<'_>) {
        words::explain(*self, page);
    }

    fn describe_lineup(players: &[Name]) -> String {
        let name = |index: usize| players.get(index).map_or("dealer", Name::as_str);
        format!(": {} against {}, 26 cards each", name(0), name(1))
    }

    fn describe_event(event: &Event, page: &mut Page<'_>) {
        words::event(event, page);
    }

    fn describe_turn<P>(turn: &Turn<P>, _position: &Position, page: &mut Page<'_>) {
        words::turn(turn, page);
    }

    fn describe_board(board: &Board, player: Option<&Name>, _ink: Ink) -> Option<String> {
        let owner = player.cloned().unwrap_or_else(Name::dealer);
        let (_, pile) = board.piles.iter().find(|(name, _)| *name == owner)?;
        Some(page::counted(pile, "card", "cards"))
    }

    fn describe_hand((): &(), _ink: Ink) -> String {
        String::new()
    }

    fn picture_board(board: &Board, player: Option<&Name>) -> Option<Spread> {
        picture::side(board, &player.cloned().unwrap_or_else(Name::dealer))
    }

    fn odds(&self) {}

    fn verify(
        rules: Option<Self>,
        round: &Recording<Line<Self>>,
        shoes: &mut Shoes,
    ) -> Result<(), Fault> {
        replay::check(rules, round, shoes)
    }
}
