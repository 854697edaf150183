//! The chips of one hand, and whose turn it is. It knows nothing of cards.
//!
//! Players are counted from the button's left.

use super::moves::Action;
use crate::engine::Chips;

#[derive(Clone, Debug, PartialEq)]
pub struct Betting {
    pub players: Vec<Stack>,
    /// The total for the street that has to be matched.
    pub price: Chips,
    /// The last to bet or raise on this street.
    pub aggressor: Option<usize>,
    big_blind: Chips,
    /// The street's last full bet or raise, and at least the big blind.
    full_raise: Chips,
    /// The search for the next player to act starts here.
    next: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stack {
    pub behind: Chips,
    /// On this street.
    pub bet: Chips,
    /// In the whole hand.
    pub paid: Chips,
    pub has_folded: bool,
    /// The price as their last move on this street left it.
    acted_at: Option<Chips>,
}

impl Stack {
    /// Pays as much of `amount` as there is, and returns that.
    pub fn pay(&mut self, amount: Chips) -> Chips {
        let amount = amount.min(self.behind);
        self.behind = self.behind.saturating_sub(amount);
        self.paid += amount;
        amount
    }

    /// As `pay`, to bring their bet up to `total`.
    pub fn bet_up_to(&mut self, total: Chips) -> Chips {
        let amount = self.pay(total.saturating_sub(self.bet));
        self.bet += amount;
        amount
    }

    /// The most that their bet can come to.
    fn reach(&self) -> Chips {
        self.bet + self.behind
    }
}

impl Betting {
    /// The price is the whole big blind, even if its player cannot post that much.
    pub fn new(stacks: impl Iterator<Item = Chips>, big_blind: Chips, first: usize) -> Self {
        Self {
            players: stacks.map(|behind| Stack { behind, ..Stack::default() }).collect(),
            price: big_blind,
            aggressor: None,
            big_blind,
            full_raise: big_blind,
            next: first,
        }
    }

    /// Those who have not folded.
    pub fn live(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.players.len()).filter(|&player| !self.players[player].has_folded)
    }

    /// Everyone once, starting with `first`.
    pub fn round_from(&self, first: usize) -> impl Iterator<Item = usize> + use<> {
        (first..self.players.len()).chain(0..first)
    }

    pub fn pot(&self) -> Chips {
        self.players.iter().map(|stack| stack.paid).sum()
    }

    /// The next player who has something to decide. With none, the street is over.
    pub fn actor(&self) -> Option<usize> {
        self.round_from(self.next).find(|&player| {
            let Stack { behind, bet, has_folded, acted_at, .. } = self.players[player];
            let is_due = !has_folded && !behind.is_zero() && acted_at != Some(self.price);
            is_due && self.can_be_outbid(player, bet)
        })
    }

    fn can_be_outbid(&self, player: usize, total: Chips) -> bool {
        self.live().any(|other| other != player && self.players[other].reach() > total)
    }

    /// Whether all-ins have left nobody to bet against.
    pub fn is_all_in(&self) -> bool {
        self.live().filter(|&player| !self.players[player].behind.is_zero()).count() < 2
    }

    pub fn cost_to_call(&self, player: usize) -> Chips {
        let Stack { bet, behind, .. } = self.players[player];
        self.price.saturating_sub(bet).min(behind)
    }

    /// The least and the most that `player` may raise to.
    pub fn raise_bounds(&self, player: usize) -> Option<(Chips, Chips)> {
        let (stack, max) = (self.players[player], self.players[player].reach());
        let is_open = stack.acted_at.is_none_or(|then| self.price >= then + self.full_raise);
        (is_open && max > self.price && self.can_be_outbid(player, self.price))
            .then(|| (max.min(self.price + self.full_raise), max))
    }

    /// Makes a move that is known to be legal.
    pub fn act(&mut self, player: usize, action: Action) {
        if let Action::Raise(total) = action {
            self.full_raise = self.full_raise.max(total.saturating_sub(self.price));
            (self.price, self.aggressor) = (total, Some(player));
        }
        let stack = &mut self.players[player];
        match action {
            Action::Fold => stack.has_folded = true,
            _ => _ = stack.bet_up_to(self.price),
        }
        stack.acted_at = Some(self.price);
        self.next = player + 1;
    }

    /// Gathers the street's bets, and gives back what nobody matched: to whom, and how much.
    pub fn gather(&mut self) -> Option<(usize, Chips)> {
        for stack in &mut self.players {
            (stack.bet, stack.acted_at) = (Chips::ZERO, None);
        }
        let paid = |player: &usize| self.players[*player].paid;
        let top = self.live().max_by_key(paid)?;
        let matched = self.round_from(0).filter(|&other| other != top).map(|other| paid(&other));
        let matched = matched.max()?;
        let stack = &mut self.players[top];
        let excess = Some(stack.paid.saturating_sub(matched)).filter(|chips| !chips.is_zero())?;
        (stack.paid, stack.behind) = (matched, stack.behind + excess);
        Some((top, excess))
    }

    pub fn open_street(&mut self) {
        (self.price, self.full_raise) = (Chips::ZERO, self.big_blind);
        (self.aggressor, self.next) = (None, 0);
    }
}
