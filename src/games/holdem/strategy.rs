//! Programs that play. Each is given its own cards, and otherwise only what everyone is told.

use rand::{Rng, RngExt};

use super::equity::against_random;
use super::events::Event;
use super::moves::{Action, CALL, FOLD, Position, RAISE};
use crate::cards::Card;
use crate::engine::{Chips, MoveName, Moved, Name, Seat, Who, keywords};

/// The deals from which a decision's equity is estimated.
const DEALS: usize = 200;

keywords! {
    pub enum Strategy {
        /// The house player.
        Best = "best",
        Call = "call",
        Random = "random",
        /// The least raise, whenever it may.
        Raise = "raise",
        AllIn = "allin",
        /// Puts in chips with strong hands only.
        Tight = "tight",
    }
}

/// All that a strategy goes by.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub seat: Seat,
    pub cards: [Card; 2],
    pub turn: &'a Position,
    pub habits: &'a Habits,
}

impl Strategy {
    pub fn choose(self, sight: Sight<'_>, rng: &mut impl Rng) -> Action {
        let turn = sight.turn;
        let raise_to = |total: Option<Chips>| total.map_or(turn.check_or_call(), Action::Raise);
        match self {
            Self::Best => best(sight, rng),
            Self::Call => turn.check_or_call(),
            Self::Random => random(turn, rng),
            Self::Raise => raise_to(turn.min),
            Self::AllIn => raise_to(turn.max),
            Self::Tight => match strength(against_random(sight.cards, turn, DEALS, rng), turn) {
                0.72.. => raise_to(turn.quarters_of_pot(3)),
                0.6.. => turn.check_or_call(),
                _ => turn.check_or_fold(),
            },
        }
    }
}

/// An equity among many, as the one that would match it against a single opponent.
fn strength(equity: f64, turn: &Position) -> f64 {
    equity.powf(1.0 / (1.0 + 0.72 * (f64::from(turn.opponents) - 1.0)))
}

fn best(Sight { seat, cards, turn, habits }: Sight<'_>, rng: &mut impl Rng) -> Action {
    let threat: f64 = habits.opponents(seat).filter_map(|habit| habit.threat).sum();
    let all_fold: f64 = habits.opponents(seat).map(|habit| habit.folding.mean).product();
    let equity = against_random(cards, turn, DEALS, rng).powf(1.0 + threat);
    let is_strong = strength(equity, turn) > 0.6 + 0.07 * f64::from(habits.raises.min(4));
    let may_bluff = habits.raises == 0 && threat == 0.0 && turn.opponents <= 2;
    let is_bluff = may_bluff && rng.random::<f64>() < all_fold.powi(2);
    match turn.quarters_of_pot(3) {
        Some(total) if is_strong || is_bluff => Action::Raise(total),
        _ if equity > turn.pot_odds() + 0.05 => turn.check_or_call(),
        _ => turn.check_or_fold(),
    }
}

fn random(turn: &Position, rng: &mut impl Rng) -> Action {
    match (rng.random_range(0..3), turn.min.zip(turn.max)) {
        (0, _) => turn.check_or_fold(),
        (1, Some((min, max))) => {
            let most = max.min(min + turn.pot).tenths();
            Action::Raise(Chips::from_tenths(rng.random_range(min.tenths()..=most)).whole_part())
        }
        _ => turn.check_or_call(),
    }
}

/// How the players at a table have been betting. It is gathered from public events alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Habits {
    /// One for each seat at most.
    players: Vec<Habit>,
    /// On this street.
    raises: u8,
}

#[derive(Clone, Debug, PartialEq)]
struct Habit {
    seat: Seat,
    name: Name,
    /// Of all their moves.
    raising: Share,
    /// Of the bets that they do not raise.
    folding: Share,
    /// While they are known to be in the hand, what their raises say of their cards.
    threat: Option<f64>,
}

/// How often something happens, with the latest times counting most.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Share {
    mean: f64,
    count: u8,
}

impl Share {
    /// A first guess, which counts as four observations.
    const fn guess(mean: f64) -> Self {
        Self { mean, count: 4 }
    }

    fn add(&mut self, happened: bool) {
        self.count = (self.count + 1).min(100);
        self.mean += (f64::from(happened) - self.mean) / f64::from(self.count);
    }
}

impl Habits {
    pub fn hear(&mut self, event: &Event) {
        match event {
            Event::Post { who, .. } => _ = self.of(who).threat.get_or_insert(0.0),
            Event::Move { moved, .. } => self.note_move(moved),
            Event::Board { .. } => self.raises = 0,
            Event::Result { .. } => self.end_hand(),
            _ => {}
        }
    }

    pub fn note_move(&mut self, moved: &Moved) {
        self.raises = self.raises.saturating_add((moved.action == RAISE).into());
        self.of(&moved.hand.who).note(moved.action);
    }

    pub fn end_hand(&mut self) {
        self.raises = 0;
        self.players.iter_mut().for_each(|habit| habit.threat = None);
    }

    fn of(&mut self, Who { seat, name, .. }: &Who) -> &mut Habit {
        self.players.retain(|habit| habit.seat != *seat || habit.name == *name);
        if let Some(index) = self.players.iter().position(|habit| habit.seat == *seat) {
            return &mut self.players[index];
        }
        let (raising, folding) = (Share::guess(0.25), Share::guess(0.4));
        let name = name.clone();
        self.players.push_mut(Habit { seat: *seat, name, raising, folding, threat: None })
    }

    fn opponents(&self, seat: Seat) -> impl Iterator<Item = &Habit> {
        self.players.iter().filter(move |habit| habit.seat != seat && habit.threat.is_some())
    }
}

impl Habit {
    fn note(&mut self, action: MoveName) {
        self.raising.add(action == RAISE);
        if action == FOLD || action == CALL {
            self.folding.add(action == FOLD);
        }
        // A raise from someone who seldom raises means far better cards than random ones.
        let more = if action == RAISE { 1.5 * (1.0 - self.raising.mean).powi(2) } else { 0.0 };
        self.threat = (action != FOLD).then(|| self.threat.unwrap_or(0.0) + more);
    }
}
