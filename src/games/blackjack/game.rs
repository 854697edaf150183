//! Blackjack at a table.

use super::drill::Driller;
use super::events::{Board, HandView};
use super::rules::Reshuffle;

use super::{Event, Move, Position, Round, Rules, betting, commands};
use crate::cards::{Card, Seed};
use crate::engine::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Blackjack {
    pub(super) rules: Rules,
    pub(super) shoes: Shoes,
    pub(super) round: Round,
    pub(super) driller: Driller,
}

impl Blackjack {
    fn is_past_cut_card(&self) -> bool {
        self.shoes.undealt().is_none_or(|cards| cards.len() < self.rules.least_cards())
    }

    /// Where others are still playing, one can bet on the next round before this one has ended.
    fn warn_of_cut_card(&self, host: &mut Host<'_, Event>) {
        if host.lineup.0.len() > 1 && self.is_past_cut_card() && !self.is_over() {
            self.tell_of_cut_card("The cut card is out: this is the shoe's last round.", host);
        }
    }

    fn tell_of_cut_card(&self, sentence: &str, host: &mut Host<'_, Event>) {
        if self.rules.reshuffle != Reshuffle::Always {
            let notice =
                Event::Notice { code: Word::new("cut_card"), message: sentence.to_owned() };
            host.say(Said::Aside(Audience::Everyone, notice));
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

    const COMMANDS: &[CommandSpec] = commands::SPECS;

    fn new(rules: Rules, _saved: Option<()>, _next: Seed) -> Self {
        Self {
            rules,
            shoes: Shoes::new(rules.decks),
            round: Round::new(rules),
            driller: Driller::default(),
        }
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
        let mut cut = self.driller.cut(&self.rules, host.source.next(), start.entrants.len());
        if cut.is_some() {
            start.entrants.iter().for_each(|entrant| host.source.set_cut(entrant.seat, cut.take()));
        }
        self.round.deal(start.entrants, &mut self.shoes.begin_round(host));
        self.warn_of_cut_card(host);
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
        if order.argument != Argument::Nothing {
            let why = match action {
                Move::Insure => "insurance is always half of your bet".to_owned(),
                _ => format!("a {action} is always for the whole bet again"),
            };
            let typed = order.verb.capitals();
            return Err(Ground::IllegalMove.saying(format!("{why}. Type {typed} by itself")));
        }
        let was_past = self.is_past_cut_card();
        self.round.play(action, spare, &mut self.shoes.dealer(host))?;
        if !was_past {
            self.warn_of_cut_card(host);
        }
        Ok(order.verb)
    }

    fn means_chips(&self, verb: MoveName) -> bool {
        matches!(Move::named(verb), Some(Move::Double | Move::Split | Move::Insure))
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
        if self.shoes.undealt().is_none() {
            self.tell_of_cut_card("The cut card has come: the next round gets a new shoe.", host);
        }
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
