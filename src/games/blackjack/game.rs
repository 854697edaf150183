//! Blackjack at a table.

use super::events::{Board, HandView};
use super::{Event, Move, Position, Round, Rules, betting, moves};
use crate::cards::{Card, Seed};
use crate::engine::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Blackjack {
    rules: Rules,
    shoes: Shoes,
    round: Round,
}

impl Options for Rules {
    const PRESETS: &[Self] = &[Self::CLASSIC, Self::SIMPLE, Self::CASINO];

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
        match self.is_casino() {
            true => Format {
                entry: Entry::Staked,
                economy: Economy::House,
                least_stake: self.min,
                phrases: &Phrases { ready: "BET and an amount", ..Phrases::USUAL },
                ..Format::PLAIN
            },
            false => Format::PLAIN,
        }
    }
}

impl Game for Blackjack {
    type Rules = Rules;
    type Saved = ();
    type Event = Event;
    type Position = Position;
    type Board = Board;
    type Hand = HandView;

    const COMMANDS: &[CommandSpec] = moves::SPECS;

    fn new(rules: Rules, _saved: Option<()>, _next: Seed) -> Self {
        Self { rules, shoes: Shoes::new(rules.decks), round: Round::new(rules) }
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
        betting::request(&self.rules, order, asker, host)
    }

    fn invitation(&self, asker: &Asker<'_>) -> Option<Invitation> {
        Some(betting::invitation(&self.rules, asker))
    }

    fn return_pledge(&self, asker: &Asker<'_>, host: &mut Host<'_, Event>) {
        let _ = betting::take_back(asker, host);
    }

    fn retire(&mut self, host: &mut Host<'_, Event>) {
        self.shoes.retire_below(usize::MAX, host);
    }

    fn deal(&mut self, start: &Start<'_>, host: &mut Host<'_, Event>) {
        self.round.deal(start.entrants, &mut self.shoes.begin_round(host));
    }

    fn waits_on(&self, seat: Seat) -> bool {
        self.round.to_act().is_some_and(|hand| hand.seat == seat)
    }

    fn prompt(&self, _seat: Seat, spare: Chips) -> Option<Prompt<Position>> {
        let (hand, decision) = (self.round.to_act()?, self.round.decision(spare)?);
        Some(Prompt {
            hand: (hand.number, hand.of),
            bet: hand.bet,
            position: (&decision).into(),
            moves: decision.moves.iter().map(Move::name).collect(),
            fallback: match self.round.offer() {
                Some(Move::Insure) => (Move::Decline.name(), "decline insurance"),
                Some(_) => (Move::Decline.name(), "play on"),
                None => (Move::Stand.name(), "stand"),
            },
            offer: self.round.offer().map(Move::name),
        })
    }

    fn play(
        &mut self,
        _seat: Seat,
        order: Order,
        spare: Chips,
        host: &mut Host<'_, Event>,
    ) -> Result<MoveName, Forbidden> {
        let action = Move::named(order.verb).ok_or(Forbidden::Illegal)?;
        self.round.play(action, spare, &mut self.shoes.dealer(host)).map(|()| order.verb)
    }

    fn is_over(&self) -> bool {
        self.round.to_act().is_none()
    }

    fn is_done_with(&self, seat: Seat) -> bool {
        self.round.is_done_with(seat)
    }

    fn stake(&self, seat: Seat) -> Chips {
        self.round.hands_of(seat).map(|hand| hand.bet + hand.insurance.unwrap_or_default()).sum()
    }

    fn result(&self, seat: Seat) -> RoundResult {
        self.round.result(seat)
    }

    fn summary(&self, seat: Seat) -> (Vec<PastHand>, Vec<Card>) {
        let hands = self.round.hands_of(seat).filter_map(|hand| {
            Some(PastHand { outcome: hand.settlement?.outcome, cards: hand.cards.cards().to_vec() })
        });
        (hands.collect(), self.round.board().dealer.hand.cards)
    }

    fn end_round(&mut self, _counted: bool, host: &mut Host<'_, Event>) {
        self.shoes.retire_below(self.rules.least_cards(), host);
    }

    #[cfg(test)]
    fn check_cards(&self, is_in_play: bool) {
        self.shoes.check(if is_in_play { self.round.cards() } else { Vec::new() });
    }

    fn board(&self, lineup: Option<&Lineup>, _viewer: Option<Seat>) -> Option<Board> {
        lineup.map(|_| self.round.board())
    }

    fn hands(&self, seat: Seat) -> Vec<HandView> {
        self.round.hands_of(seat).map(HandView::from).collect()
    }
}
