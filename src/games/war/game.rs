//! War at a table. It has no choices, so a side can be left to flip by itself.

use super::events::{AUTO, Board, Event, FLIP, Position};
use super::{Round, Rules};
use crate::cards::{Card, Seed};
use crate::engine::*;

/// Accepted for a flip.
const HIT: MoveName = MoveName::new("hit");
const NO_AUTO: &str = "AUTO is for a game of War that you are playing";

#[derive(Clone, Debug, PartialEq)]
pub struct War {
    rules: Rules,
    shoes: Shoes,
    round: Option<Round>,
    /// The seats on `AUTO`, and whether each has to stay on it.
    on_auto: Vec<(Seat, bool)>,
}

impl War {
    fn round(&self) -> &Round {
        self.round.as_ref().expect("a round has been dealt")
    }

    fn switch_auto(&mut self, who: &Who, is_on: bool, host: &mut Host<'_, Event>) {
        self.on_auto.retain(|&(seat, is_fixed)| seat != who.seat || is_fixed);
        self.on_auto.extend(is_on.then_some((who.seat, false)));
        let message = match is_on {
            true => "Your cards are flipped for you until this game ends.",
            false => "Your cards are your own to play again.",
        };
        let notice = Event::Notice { code: AUTO, message: message.to_owned() };
        host.say(Said::Aside(Audience::Only(who.id), notice));
    }
}

fn on_or_off(words: &str) -> Option<Argument> {
    match words.trim().to_ascii_lowercase().as_str() {
        "" | "on" => Some(Argument::Nothing),
        word => (word == "off").then_some(Argument::OFF),
    }
}

impl Game for War {
    type Rules = Rules;
    type Saved = ();
    type Event = Event;
    type Position = Position;
    type Board = Board;
    /// Piles lie face down, so there are no hands to see.
    type Hand = ();

    const COMMANDS: &[CommandSpec] = &[
        CommandSpec::of_move(FLIP, &["f"], "Turns over your next card in War. F for short."),
        CommandSpec {
            name: AUTO,
            aliases: &[],
            form: "[OFF]",
            about: "Flips for you until this game of War ends. OFF takes the flipping back.",
            kind: CommandKind::Request { read: on_or_off, asks_to_play: false, elsewhere: NO_AUTO },
        },
    ];

    fn new(rules: Rules, _saved: Option<()>, _next: Seed) -> Self {
        Self { rules, shoes: Shoes::new(1), round: None, on_auto: Vec::new() }
    }

    fn proof(&self, next: Seed) -> Proof {
        self.shoes.proof(next)
    }

    fn request(
        &mut self,
        order: Order,
        asker: &Asker<'_>,
        host: &mut Host<'_, Event>,
    ) -> Result<Readiness, Forbidden> {
        if order.verb != AUTO {
            return asker.plain_request(order);
        }
        let is_on = order.argument != Argument::OFF;
        if !asker.is_playing || !is_on && self.on_auto.contains(&(asker.who.seat, true)) {
            return Err(Ground::IllegalMove.saying(NO_AUTO));
        }
        self.switch_auto(asker.who, is_on, host);
        Ok(Readiness::AsBefore)
    }

    fn retire(&mut self, host: &mut Host<'_, Event>) {
        self.shoes.retire_below(usize::MAX, host);
    }

    fn deal(&mut self, start: &Start<'_>, host: &mut Host<'_, Event>) {
        let house = host.lineup.0.iter().filter(|who| who.is_house());
        self.on_auto = house.map(|who| (who.seat, true)).collect();
        self.round =
            Some(Round::deal(self.rules, start.entrants, &mut self.shoes.begin_round(host)));
    }

    fn waits_on(&self, seat: Seat) -> bool {
        self.round().waits_on(seat)
    }

    fn prompt(&self, _seat: Seat, _spare: Chips) -> Option<Prompt<Position>> {
        Some(Prompt::only_hand(Position {}, vec![FLIP], (FLIP, "flip")))
    }

    fn play(
        &mut self,
        seat: Seat,
        order: Order,
        _spare: Chips,
        host: &mut Host<'_, Event>,
    ) -> Result<MoveName, Forbidden> {
        let round = self.round.as_mut().filter(|_| [FLIP, HIT].contains(&order.verb));
        round.ok_or(Forbidden::Illegal)?.flip(seat, &mut self.shoes.dealer(host));
        Ok(FLIP)
    }

    fn plays_itself(&self, seat: Seat) -> bool {
        self.on_auto.iter().any(|&(own, _)| own == seat)
    }

    fn hurry(&mut self, seat: Seat, is_kicked: bool, host: &mut Host<'_, Event>) {
        self.switch_auto(host.lineup.at(seat), true, host);
        self.on_auto.extend(is_kicked.then_some((seat, true)));
    }

    fn abandon(&mut self, seat: Seat, host: &mut Host<'_, Event>) {
        if let Some(round) = &mut self.round {
            round.forfeit(seat, &mut self.shoes.dealer(host));
        }
    }

    fn is_over(&self) -> bool {
        self.round().is_over()
    }

    fn result(&self, seat: Seat) -> RoundResult {
        let result = self.round().outcome(seat).map(RoundResult::from).unwrap_or_default();
        RoundResult { is_walkover: self.round().is_walkover && result.wins > 0, ..result }
    }

    fn summary(&self, seat: Seat) -> (Vec<PastHand>, Vec<Card>) {
        let hand =
            self.round().outcome(seat).map(|outcome| PastHand { outcome, cards: Vec::new() });
        (hand.into_iter().collect(), Vec::new())
    }

    fn end_round(&mut self, _counted: bool, host: &mut Host<'_, Event>) {
        self.retire(host);
    }

    #[cfg(test)]
    fn check_cards(&self, is_in_play: bool) {
        self.shoes.check(if is_in_play { self.round().cards() } else { Vec::new() });
    }

    fn board(&self, lineup: Option<&Lineup>, _viewer: Option<Seat>) -> Option<Board> {
        lineup.map(|lineup| self.round().board(lineup))
    }
}

impl Adviser for War {
    type Odds = ();
    type Notes = ();

    fn odds(_rules: &Rules) {}
}

impl HousePlayer for War {}
