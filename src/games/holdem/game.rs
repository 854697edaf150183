//! Hold'em at a table: hand after hand, each from a deck that was sealed during the one before.

use super::commands::{self, SHOW};
use super::deck::SealedDeck;
use super::events::Event;
use super::hand::{Hand, News};
use super::moves::{CALL, Position};
use super::rotation::Rotation;
use super::rules::Rules;
use super::strategy::Habits;
use super::view::{Middle, Place};
use crate::cards::{Card, Seed};
use crate::engine::*;

#[derive(Clone, Debug, PartialEq)]
pub struct Holdem {
    pub(super) rules: Rules,
    rotation: Rotation,
    /// As it was before the hand in play, in case that is void.
    rotation_before: Rotation,
    next_deck: SealedDeck,
    /// The hand in play, or else the last.
    pub(super) hand: Option<Hand>,
    pub(super) habits: Habits,
    /// Seeds the house's next decision. It comes from the hand's seed, and tells nothing of it.
    pub(super) whim: u64,
}

impl Holdem {
    pub(super) fn hand(&self) -> &Hand {
        self.hand.as_ref().expect("a hand has been dealt")
    }

    fn player(&self, seat: Seat) -> usize {
        self.hand().opening.place(seat).expect("the seat was dealt in")
    }

    fn pass_on(&mut self, news: News, host: &mut Host<'_, Event>) {
        for (audience, event) in news {
            if audience == Audience::Everyone {
                self.habits.hear(&event);
            }
            host.say(Said::Play(audience, event));
        }
    }

    fn show(&mut self, asker: &Asker<'_>, host: &mut Host<'_, Event>) -> Result<(), Forbidden> {
        let hand = self.hand.as_mut().filter(|hand| hand.is_over() && !asker.is_dealt_in);
        let hand = hand.ok_or_else(|| {
            Ground::IllegalMove.saying("SHOW is for after a hand, until the next is dealt")
        })?;
        let own = hand.opening.order.iter().find(|who| who.id == asker.who.id).map(|who| who.seat);
        let mut news = News::new();
        if !own.is_some_and(|seat| hand.show(seat, &mut news)) {
            return Err(Ground::IllegalMove.saying("you have no hidden cards from the last hand"));
        }
        news.into_iter().for_each(|(_, event)| host.say(Said::Afterword(event)));
        Ok(())
    }
}

impl Game for Holdem {
    type Rules = Rules;
    type Saved = Rotation;
    type Event = Event;
    type Position = Position;
    type Board = Middle;
    type Hand = Place;

    const COMMANDS: &[CommandSpec] = commands::SPECS;

    fn read(line: &str) -> Option<(Order, Option<TurnId>)> {
        commands::read(line)
    }

    fn new(rules: Rules, saved: Option<Rotation>, next: Seed) -> Self {
        Self {
            rules,
            rotation: saved.unwrap_or_default(),
            rotation_before: Rotation::default(),
            next_deck: SealedDeck::new(next),
            hand: None,
            habits: Habits::default(),
            whim: 0,
        }
    }

    fn saved(&self) -> Option<Rotation> {
        Some(self.rotation.clone())
    }

    fn is_under_way(&self) -> bool {
        self.rotation.button().is_some()
    }

    fn admits_newcomers(&self) -> bool {
        self.rotation.level(&self.rules) == 1
    }

    fn level(&mut self) {
        self.rotation = Rotation::default();
    }

    fn proof(&self, _next: Seed) -> Proof {
        let seal = self.hand.as_ref().and_then(|hand| hand.deck.seal());
        let in_use = seal.map(|seal| seal.commitment).into_iter().collect();
        Proof { in_use, next: self.next_deck.commitment(), cards_left: None }
    }

    fn request(
        &mut self,
        order: Order,
        asker: &Asker<'_>,
        host: &mut Host<'_, Event>,
    ) -> Result<Readiness, Forbidden> {
        match order.verb {
            SHOW => self.show(asker, host).map(|()| Readiness::AsBefore),
            _ if order != Order::AGAIN => Err(Forbidden::Foreign),
            _ if asker.spare.is_zero() && asker.may_rebuy && !asker.is_dealt_in => {
                Err(Ground::NoChips.saying("you are out of chips. Type REBUY for more"))
            }
            _ => Ok(Readiness::Ready(Chips::ZERO)),
        }
    }

    fn invitation(&self, asker: &Asker<'_>) -> Option<Invitation> {
        Some(match (asker.spare.is_zero(), asker.may_rebuy) {
            (true, true) => {
                Invitation::new("You are out of chips. Type REBUY for more.", &["REBUY"])
            }
            (false, _) if !self.is_under_way() => Invitation::plain(false),
            _ => return None,
        })
    }

    fn deal(&mut self, start: &Start<'_>, host: &mut Host<'_, Event>) {
        let (seed, cuts, stack) = host.source.draw();
        let next_deck = SealedDeck::new(host.source.next());
        let mut deck = std::mem::replace(&mut self.next_deck, next_deck).cut(cuts);
        deck.stack(&stack);
        if let Some(seal) = deck.seal() {
            host.say(Said::Shuffle(seal.announcement(self.next_deck.commitment())));
        }
        self.whim = seed.number("house");

        let players: Vec<_> =
            host.lineup.0.iter().cloned().zip(start.stacks.iter().copied()).collect();
        self.rotation_before.clone_from(&self.rotation);
        let opening = self.rotation.open(&self.rules, &players, start.elapsed);
        host.say(Said::Round { offset: 0, opening: Some(Event::Opening(opening.clone().into())) });
        let mut news = News::new();
        self.hand = Some(Hand::deal(opening, deck, &mut news));
        self.pass_on(news, host);
    }

    fn waits_on(&self, seat: Seat) -> bool {
        self.hand().actor().is_some_and(|who| who.seat == seat)
    }

    fn prompt(&self, _seat: Seat, _spare: Chips) -> Option<Prompt<Position>> {
        let position = self.hand().position()?;
        let (moves, fallback) = (position.moves(), position.check_or_fold().name());
        let words = if position.call.is_zero() { "check" } else { "fold" };
        Some(Prompt::only_hand(position, moves, (fallback, words)))
    }

    fn play(
        &mut self,
        _seat: Seat,
        order: Order,
        _spare: Chips,
        host: &mut Host<'_, Event>,
    ) -> Result<MoveName, Forbidden> {
        let hand = self.hand.as_mut().ok_or(Forbidden::Illegal)?;
        let mut news = News::new();
        let made = hand.play(order, host.is_auto, &mut news)?;
        self.whim = self.whim.wrapping_add(1);
        self.pass_on(news, host);
        Ok(made.name())
    }

    fn means_chips(&self, verb: MoveName) -> bool {
        verb == CALL
    }

    fn rename(&mut self, who: &Who) {
        self.hand.iter_mut().for_each(|hand| hand.opening.rename(who));
    }

    fn is_over(&self) -> bool {
        self.hand().is_over()
    }

    fn is_done_with(&self, seat: Seat) -> bool {
        self.is_over() || self.hand().betting.players[self.player(seat)].has_folded
    }

    fn stake(&self, seat: Seat) -> Chips {
        self.hand().betting.players[self.player(seat)].paid
    }

    fn result(&self, seat: Seat) -> RoundResult {
        let (outcome, _, net) = self.hand().result(self.player(seat));
        RoundResult::default().and(outcome, net)
    }

    fn summary(&self, seat: Seat) -> (Vec<PastHand>, Vec<Card>) {
        let (hand, player) = (self.hand(), self.player(seat));
        let own = PastHand { outcome: hand.result(player).0, cards: hand.hole(player).into() };
        (vec![own], hand.board().to_vec())
    }

    fn end_round(&mut self, counted: bool, _host: &mut Host<'_, Event>) {
        if !counted {
            self.rotation.clone_from(&self.rotation_before);
        }
    }

    #[cfg(test)]
    fn check_cards(&self, _is_in_play: bool) {
        let Some(hand) = &self.hand else { return };
        let mut cards = hand.deck.open(0..52).cards;
        cards.sort();
        assert_eq!(cards, Card::in_order(52));
    }

    fn board(&self, lineup: Option<&Lineup>, viewer: Option<Seat>) -> Option<Middle> {
        let stakes = self.rules.stakes_at(self.rotation.level(&self.rules));
        let middle = match (&self.hand, lineup) {
            (Some(hand), Some(_)) => Middle::of(hand, viewer),
            (last, _) => Middle::bare(stakes, self.rotation.button(), last.as_ref()),
        };
        Some(Middle { schedule: self.rotation.schedule(&self.rules), ..middle })
    }

    fn place(&self, dealt: Option<Seat>, is_own: bool) -> Option<Place> {
        Some(dealt.and_then(|seat| Place::of(self.hand(), seat, is_own)).unwrap_or_default())
    }
}
