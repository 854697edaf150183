//! Hold'em's words, advice, house player and audit, as the rest of the program asks for them.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::equity::Hint;
use super::events::Event;
use super::game::Holdem;
use super::moves::Position;
use super::rules::Rules;
use super::strategy::{Sight, Strategy};
use super::view::{Middle, Place};
use super::{audit, phh, picture};
use super::{lessons, story};
use crate::engine::evidence::{Fault, Line, Recording, Shoes};
use crate::engine::page::{Ink, Page};
use crate::engine::picture::Spread;
use crate::engine::{
    Adviser, Auditor, Forbidden, Ground, HousePlayer, Lesson, MoveName, Name, Narrator, Order,
    Prompt, Seat, Turn,
};

impl Narrator for Holdem {
    const HELP: &str = "Hold'em     CHECK, CALL, FOLD, RAISE n, ALLIN, SHOW";
    const LESSONS: &[Lesson] = lessons::LESSONS;

    fn explain(rules: &Rules, page: &mut Page<'_>) {
        lessons::explain(rules, page);
    }

    fn describe_lineup(_players: &[Name], opening: Option<&Event>) -> String {
        let Some(Event::Opening(opening)) = opening else { return String::new() };
        let level = opening.level.map(|level| format!("level {level}, ")).unwrap_or_default();
        format!(": {level}blinds {}", opening.stakes())
    }

    fn describe_event(event: &Event, page: &mut Page<'_>) {
        story::event(event, page);
    }

    fn describe_turn<P>(turn: &Turn<P>, position: &Position, page: &mut Page<'_>) {
        story::turn(&turn.hand.who, position, turn.seconds, page);
    }

    fn describe_board(middle: &Middle, player: Option<&Name>, ink: Ink) -> Option<String> {
        Some(Self::picture_board(middle, player)?.in_a_line(ink))
    }

    fn describe_hand(place: &Place, ink: Ink) -> Option<String> {
        Some(picture::place(place)?.in_a_line(ink))
    }

    fn catch_up(middle: &Middle, page: &mut Page<'_>) {
        story::catch_up(middle, page);
    }

    fn picture_board(middle: &Middle, player: Option<&Name>) -> Option<Spread> {
        player.is_none().then(|| picture::middle(middle))
    }

    fn picture_hand(place: &Place) -> Option<Spread> {
        picture::place(place)
    }

    fn choices(position: &Position, _moves: &[MoveName]) -> Vec<String> {
        position.choices()
    }
}

impl Adviser for Holdem {
    type Odds = ();
    type Notes = ();

    fn odds(_rules: &Rules) {}

    fn hint(&self, seat: Seat) -> Option<Result<Event, Forbidden>> {
        let hand = self.hand();
        if !self.rules.hints && hand.opening.order.iter().filter(|who| !who.is_house()).count() > 1
        {
            let why = "there are no hints against other people, unless the room has hints=yes";
            return Some(Err(Ground::NoHints.saying(why)));
        }
        Some(Ok(Event::Hint(Hint::new(hand.cards_of(seat)?, &hand.position()?))))
    }
}

impl HousePlayer for Holdem {
    fn house_move(&self, seat: Seat, prompt: &Prompt<Position>, _odds: Option<&()>) -> Order {
        let cards = self.hand().cards_of(seat).expect("the seat was dealt in");
        let sight = Sight { seat, cards, turn: &prompt.position, habits: &self.habits };
        Strategy::Best.choose(sight, &mut Xoshiro256PlusPlus::seed_from_u64(self.whim)).into()
    }
}

impl Auditor for Holdem {
    const EVENTS: &[&str] =
        &["post", "dealt", "board", "returned", "show", "muck", "chances", "pot"];

    fn decks(_rules: &Rules) -> Option<u8> {
        None
    }

    fn verify(
        _rules: Option<Rules>,
        round: &Recording<Line<Self>>,
        shoes: &mut Shoes,
    ) -> Result<(), Fault> {
        audit::check(round, shoes)
    }

    fn phh(round: u64, lines: &[&str]) -> Option<String> {
        let events: Vec<Event> =
            lines.iter().filter_map(|line| serde_json::from_str(line).ok()).collect();
        let [Event::Opening(opening), Event::Post { .. }, ..] = &events[..] else { return None };
        Some(phh::write(round, opening, &events.iter().collect::<Vec<_>>()))
    }
}
