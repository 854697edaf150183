//! The calculator and the engine share only their rules, so each checks the other.

use super::{analyse, assert_near, rules};
use crate::cards::{Card, Rank, Suit};
use crate::engine::{Chips, Dealer, Entrant, Lineup, Seat};
use crate::games::blackjack::odds::counts::{POINTS, slot};
use crate::games::blackjack::odds::{Analysis, Counts};
use crate::games::blackjack::{Event, Round};
use crate::testing::simulate;

/// Deals the cards that it was given, and notes whether the round wanted more.
struct Scripted<'a> {
    cards: std::slice::Iter<'a, Card>,
    ran_out: bool,
}

impl Dealer<Event> for Scripted<'_> {
    fn draw(&mut self, _: bool) -> Card {
        let card = self.cards.next().copied();
        self.ran_out |= card.is_none();
        card.unwrap_or(Card::new(Rank::King, Suit::Spades))
    }

    fn shuffle(&mut self, _: &mut [Card]) {}

    fn announce(&mut self, _: impl FnOnce(&Lineup) -> Event) {}
}

/// The real engine's return in percent, over every order of `rest` that can follow `top`.
fn play_every_order(analysis: &Analysis, top: &[Card], rest: Counts) -> f64 {
    let mut dealer = Scripted { cards: top.iter(), ran_out: false };
    let (mut round, spare) = (Round::new(*analysis.rules()), Chips::BUY_IN);
    round.deal(&[Entrant { seat: Seat::FIRST, bet: Chips::whole(10) }], &mut dealer);
    while let Some(decision) = round.decision(spare).filter(|_| !dealer.ran_out) {
        round.play(analysis.best(&decision).unwrap(), spare, &mut dealer).unwrap();
    }
    if !dealer.ran_out {
        return round.result(Seat::FIRST).net.tenths() as f64;
    }
    let with_next = |points| {
        let top = [top, &[Card::new(Rank::ALL[slot(points)], Suit::Spades)]].concat();
        rest.chance(points) * play_every_order(analysis, &top, rest.without(points))
    };
    POINTS.filter(|&points| rest.count(points) > 0).map(with_next).sum()
}

#[test]
fn every_order_of_a_small_shoe_returns_exactly_what_is_calculated() {
    // With so few tens, best play takes no insurance.
    let shoe = "3 0 0 0 0 3 0 0 3 3".parse().unwrap();
    for hole in ["peek", "none"] {
        for surrender in ["no", "yes", "early"] {
            for others in ["soft17=hit pays=6:5 ties=dealer", "hit-split-aces=yes charlie=5"] {
                let text = format!("casino hands=2 hole={hole} surrender={surrender} {others}");
                let analysis = Analysis::of_shoe(&rules(&text), shoe).unwrap();
                let played = play_every_order(&analysis, &[], shoe);
                assert_near(played, analysis.return_percent(), 1e-10, text);
            }
        }
    }
}

#[test]
fn the_simulator_returns_what_is_calculated() {
    for rules in [
        "classic",
        "simple",
        "classic aces=1 ties=dealer decks=8",
        "casino decks=1 ties=player resplit-aces=yes hands=3 pays=1:1",
        "casino hole=none surrender=early hit-split-aces=yes charlie=5",
    ] {
        let analysis = analyse(&format!("{rules} reshuffle=always"));
        let returns = simulate(&analysis, 50_000);
        let error = returns.standard_error().unwrap();
        assert_near(returns.mean(), analysis.return_percent(), 3.5 * error, rules);
    }
}

#[test]
fn a_shoe_that_runs_dry_is_refilled() {
    let analysis = analyse("casino decks=1 hands=2 reshuffle=0");
    let returns = simulate(&analysis, 30_000);
    assert_eq!(returns.count(), 30_000);
    assert_near(returns.mean(), analysis.return_percent(), 2.5, "dealt to the last card");
}
