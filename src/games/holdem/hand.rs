//! One hand, from the blinds to the last pot.

use super::betting::Betting;
use super::deck::{Deck, Layout};
use super::equity;
use super::events::{Event, Opened, Opening, PostKind, Reason};
use super::moves::{Action, Position};
use super::pots::{self, Pot};
use super::ranking::{Best, Holding, Strength};
use super::street::Street;
use crate::cards::Card;
use crate::engine::{Audience, Chips, Forbidden, Moved, Net, Order, Outcome, Seat, Settled, Who};

/// What has happened, each with who may know it.
pub type News = Vec<(Audience, Event)>;

/// It holds every card, and never reaches the wire. Players are counted from the button's left.
#[derive(Clone, Debug, PartialEq)]
pub struct Hand {
    pub(super) opening: Opening,
    pub(super) deck: Deck,
    pub(super) betting: Betting,
    pub(super) street: Street,
    pub(super) is_shown: Vec<bool>,
    /// The pot as each street was dealt, the hole cards first.
    pub(super) pots_dealt_to: Vec<Chips>,
    /// `None` once the hand is over.
    actor: Option<usize>,
}

impl Hand {
    pub fn deal(opening: Opening, deck: Deck, news: &mut News) -> Self {
        let first = opening.place(opening.big_blind).map_or(0, |big| big + 1);
        let stacks = opening.order.iter().map(|who| opening.stack(who));
        let mut hand = Self {
            betting: Betting::new(stacks, opening.stakes().big, first),
            street: Street::Preflop,
            is_shown: vec![false; opening.order.len()],
            pots_dealt_to: Vec::new(),
            actor: None,
            opening,
            deck,
        };
        hand.post(news);
        hand.pots_dealt_to.push(hand.betting.pot());
        for (player, who) in hand.opening.order.iter().enumerate() {
            let dealt = Event::Dealt { who: who.clone(), opened: hand.open_hole(player) };
            news.push((Audience::Only(who.id), dealt));
        }
        hand.move_on(news);
        hand
    }

    pub fn is_over(&self) -> bool {
        self.actor.is_none()
    }

    /// Who is to act.
    pub fn actor(&self) -> Option<&Who> {
        Some(&self.opening.order[self.actor?])
    }

    /// What they are asked.
    pub fn position(&self) -> Option<Position> {
        let (player, betting) = (self.actor?, &self.betting);
        let (stack, call) = (betting.players[player], betting.cost_to_call(player));
        let (min, max) = betting.raise_bounds(player).unzip();
        Some(Position {
            street: self.street,
            board: self.board().to_vec(),
            pot: betting.pot(),
            call,
            min,
            max,
            price: betting.price,
            chips: stack.behind,
            can_win: pots::up_to(betting, stack.paid + call),
            opponents: betting.live().count() as u8 - 1,
        })
    }

    /// Makes the move of whoever is to act, or with `auto`, the table's for them. A refusal
    /// changes nothing.
    pub fn play(&mut self, order: Order, auto: bool, news: &mut News) -> Result<Action, Forbidden> {
        let (player, position) = self.actor.zip(self.position()).ok_or(Forbidden::Illegal)?;
        let action = position.resolve(order)?;
        self.betting.act(player, action);
        let (stack, hand) = (self.betting.players[player], self.who(player).only_hand());
        let event = Event::Move {
            moved: Moved { hand, action: action.name(), auto },
            amount: stack.bet,
            chips: stack.behind,
            allin: stack.behind.is_zero(),
            opens: position.price.is_zero() && action != Action::Check,
        };
        news.push((Audience::Everyone, event));
        self.move_on(news);
        Ok(action)
    }

    /// Turns a player's cards up once the hand is over. False if they have none that are hidden.
    pub fn show(&mut self, seat: Seat, news: &mut News) -> bool {
        self.is_over() && self.opening.place(seat).is_some_and(|player| self.turn_up(player, news))
    }

    pub fn board(&self) -> &[Card] {
        self.deck.board(self.layout(), self.street.board_size())
    }

    /// For that seat's eyes alone.
    pub fn cards_of(&self, seat: Seat) -> Option<[Card; 2]> {
        Some(self.hole(self.opening.place(seat)?))
    }

    /// How a finished hand went for a player.
    pub fn result(&self, player: usize) -> (Outcome, Reason, Net) {
        let stack = self.betting.players[player];
        let net = stack.behind.won() + self.opening.stack(self.who(player)).lost();
        let outcome = match net {
            _ if stack.has_folded || net < Net::ZERO => Outcome::Lose,
            Net::ZERO => Outcome::Push,
            _ => Outcome::Win,
        };
        let reason = match self.betting.live().count() {
            _ if stack.has_folded => Reason::Fold,
            1 => Reason::Uncontested,
            _ => Reason::Showdown,
        };
        (outcome, reason, net)
    }

    pub(super) fn layout(&self) -> Layout {
        Layout { players: self.opening.order.len() }
    }

    pub(super) fn hole(&self, player: usize) -> [Card; 2] {
        self.deck.hole(self.layout(), player)
    }

    pub(super) fn open_hole(&self, player: usize) -> Opened {
        self.deck.open(self.layout().hole(player))
    }

    fn who(&self, player: usize) -> &Who {
        &self.opening.order[player]
    }

    /// Antes, the small blind, the big, and then any that were missed.
    fn post(&mut self, news: &mut News) {
        let Self { opening, betting, .. } = self;
        let mut announce = |who: &Who, kind, amount: Chips| {
            if !amount.is_zero() {
                news.push((Audience::Everyone, Event::Post { who: who.clone(), kind, amount }));
            }
        };
        for (who, stack) in opening.order.iter().zip(&mut betting.players) {
            announce(who, PostKind::Ante, stack.pay(opening.ante));
        }
        let first = opening.place(opening.small_blind.unwrap_or(opening.big_blind));
        for player in betting.round_from(first.unwrap_or(0)) {
            let who = &opening.order[player];
            if let Some((kind, blind)) = opening.blind(who.seat) {
                announce(who, kind, betting.players[player].bet_up_to(blind));
            }
        }
    }

    /// Goes on until someone has a decision to make, or the hand is over.
    fn move_on(&mut self, news: &mut News) {
        loop {
            self.actor = self.betting.actor();
            if self.actor.is_some() {
                return;
            }
            if let Some((player, amount)) = self.betting.gather() {
                let returned = Event::Returned { who: self.who(player).clone(), amount };
                news.push((Audience::Everyone, returned));
            }
            if self.betting.live().count() == 1 {
                return self.settle(news);
            }
            if self.betting.is_all_in() {
                self.show_all(news);
            }
            let Some(street) = self.street.next() else { return self.settle(news) };
            let new_cards = self.layout().board(self.street.board_size()..street.board_size());
            let board = Event::Board { street, opened: self.deck.open(new_cards) };
            news.push((Audience::Everyone, board));
            self.street = street;
            self.pots_dealt_to.push(self.betting.pot());
            self.betting.open_street();
        }
    }

    /// The live players, from the last to bet or raise on this street, or else the button's left.
    fn showing_order(&self) -> Vec<usize> {
        let order = self.betting.round_from(self.betting.aggressor.unwrap_or(0));
        order.filter(|&player| !self.betting.players[player].has_folded).collect()
    }

    fn show_all(&mut self, news: &mut News) {
        for player in self.showing_order() {
            self.turn_up(player, news);
        }
        // The chances are for people to watch, and a hand with no proof is played by programs.
        if self.street != Street::River && self.deck.seal().is_some() {
            let holes: Vec<_> = self.betting.live().map(|player| self.hole(player)).collect();
            let names = self.betting.live().map(|player| self.who(player).name.clone());
            let equity = names.zip(equity::chances(&holes, self.board())).collect();
            news.push((Audience::Everyone, Event::Chances { equity }));
        }
    }

    /// False if the cards are face up already.
    fn turn_up(&mut self, player: usize, news: &mut News) -> bool {
        if std::mem::replace(&mut self.is_shown[player], true) {
            return false;
        }
        let (who, opened) = (self.who(player).clone(), self.open_hole(player));
        news.push((Audience::Everyone, Event::Show { who, opened, best: self.best(player) }));
        true
    }

    /// Only of a hand that is face up, on a whole board.
    fn best(&self, player: usize) -> Option<Best> {
        let is_public = self.is_shown[player] && self.street == Street::River;
        is_public.then(|| Best::of(&self.hole(player), self.board()))?
    }

    /// Each hand in turn is shown, unless it is already beaten for every pot that it is in.
    fn showdown(&mut self, pots: &[Pot], news: &mut News) -> Vec<Option<Strength>> {
        let mut shown = vec![None; self.is_shown.len()];
        if self.betting.live().count() == 1 {
            return shown;
        }
        for player in self.showing_order() {
            let strength = Holding::of(self.board()).with(&self.hole(player)).strength();
            let strength = self.deck.knows_hole(self.layout(), player).then_some(strength);
            let mut own_pots = pots.iter().filter(|pot| pot.contenders.contains(&player));
            if self.is_shown[player] || own_pots.any(|pot| strength >= pot.best(&shown)) {
                self.turn_up(player, news);
            } else {
                news.push((Audience::Everyone, Event::Muck(self.who(player).clone())));
            }
            shown[player] = strength.filter(|_| self.is_shown[player]);
        }
        shown
    }

    fn settle(&mut self, news: &mut News) {
        let pots = pots::of(&self.betting);
        let shown = self.showdown(&pots, news);
        for (index, pot) in pots.iter().enumerate() {
            let shares = pot.shares(&shown);
            for &(player, share) in &shares {
                self.betting.players[player].behind += share;
            }
            let named = |&(player, share): &(usize, Chips)| (self.who(player).name.clone(), share);
            let event = Event::Pot {
                amount: pot.amount,
                winners: shares.iter().map(named).collect(),
                best: self.best(shares[0].0),
                number: (index, pots.len()),
            };
            news.push((Audience::Everyone, event));
        }
        for (player, who) in self.opening.order.iter().enumerate() {
            let ((outcome, reason, net), hand) = (self.result(player), who.only_hand());
            let settled =
                Settled { hand, outcome, reason: reason.into(), total: None, net: Some(net) };
            let chips = self.betting.players[player].behind;
            news.push((Audience::Everyone, Event::Result { settled, chips }));
        }
    }
}
