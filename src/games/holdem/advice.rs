//! `HINT`, and the house player's move.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::equity::Hint;
use super::events::Event;
use super::game::Holdem;
use super::moves::Position;
use super::rules::Rules;
use super::strategy::{Sight, Strategy};
use crate::engine::{Adviser, Forbidden, Ground, HousePlayer, Order, Prompt, Seat};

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
