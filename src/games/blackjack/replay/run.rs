//! The cards that a round of blackjack drew from one shoe, beside the order that the seed gives.

use crate::cards::Card;
use crate::engine::evidence::{self, Fault, Label, Revealed, Sequel, Shoe, codes};
use crate::games::blackjack::{Event, Rules};

pub type Line = evidence::Line<crate::games::blackjack::Blackjack>;
pub type Recording = evidence::Recording<Line>;

struct Draw {
    /// The line that drew it, and the line that showed it, which is later for a hole card.
    drawn_on: usize,
    shown: Option<(usize, Card)>,
}

/// The cards that one round took from one shoe.
pub struct Run<'a> {
    pub label: Option<Label>,
    pub shoe: Option<&'a Revealed>,
    /// How many cards the shoe had dealt before.
    pub start: Option<usize>,
    draws: Vec<Draw>,
}

/// One run for each of the round's shoes, each taken to start at the top of its shoe.
pub fn runs<'a>(round: &Recording, shoes: &'a [Shoe]) -> Vec<Run<'a>> {
    let run = |&label: &Option<Label>| {
        let shoe = label.and_then(|label| shoes[label.index].revealed.as_ref());
        Run { label, shoe, start: Some(0), draws: Vec::new() }
    };
    let mut runs: Vec<_> = round.shoes.iter().map(run).collect();
    let (mut current, mut hole) = (0, None);
    for &(drawn_on, ref line) in &round.lines {
        match *line {
            Line::Refill => current += 1,
            Line::Event(Event::Hole) => {
                hole = Some((current, runs[current].draws.len()));
                runs[current].draws.push(Draw { drawn_on, shown: None });
            }
            Line::Event(Event::Card { card, hole: false, .. }) => {
                runs[current].draws.push(Draw { drawn_on, shown: Some((drawn_on, card)) });
            }
            Line::Event(Event::Card { card, hole: true, .. }) => {
                if let Some((run, draw)) = hole.take() {
                    runs[run].draws[draw].shown = Some((drawn_on, card));
                }
            }
            _ => {}
        }
    }
    runs
}

impl Run<'_> {
    pub fn drawn(&self) -> usize {
        self.draws.len()
    }

    pub fn shown(&self) -> usize {
        self.draws.iter().filter(|draw| draw.shown.is_some()).count()
    }

    pub fn drawn_before(&self, line: usize) -> usize {
        self.draws.partition_point(|draw| draw.drawn_on < line)
    }

    /// Where the run starts, or else the last place where it fits best.
    pub fn place(&self) -> Option<usize> {
        let order = &self.shoe?.order;
        let fit = |&start: &usize| {
            let pairs = self.draws.iter().zip(&order[start..]);
            pairs.filter(|(draw, due)| draw.shown.is_none_or(|(_, card)| card == **due)).count()
        };
        self.start.or_else(|| (0..=order.len()).max_by_key(fit))
    }

    pub fn compare(&self) -> Result<(), Fault> {
        let (Some(shoe), Some(start)) = (self.shoe, self.place()) else { return Ok(()) };
        for (index, draw) in self.draws.iter().enumerate() {
            let place = start.saturating_add(index);
            let (line, problem) = match (shoe.order.get(place), draw.shown) {
                (None, _) => (draw.drawn_on, "the shoe has no card left to deal".to_owned()),
                (Some(due), Some((line, card))) if card != *due => {
                    let (nth, due, card) = (place + 1, due.code(), card.code());
                    (line, format!("card {nth} is {due} by the seed, but {card} was dealt"))
                }
                _ => continue,
            };
            return Err(Fault::at(line, self.label, problem));
        }
        Ok(())
    }

    /// The card of each draw, as it was shown or else as the seed has it.
    pub fn cards(&self) -> impl Iterator<Item = Option<Card>> {
        let by_seed = |index: usize| self.shoe?.order.get(self.start?.checked_add(index)?).copied();
        let draws = self.draws.iter().enumerate();
        draws.map(move |(index, draw)| draw.shown.map(|(_, card)| card).or_else(|| by_seed(index)))
    }

    /// What the run leaves in the shoe.
    pub fn rest(&self) -> Option<&[Card]> {
        self.shoe?.order.get(self.start?..)?.get(self.draws.len()..)
    }

    /// No card is skipped between rounds, and no shoe is put away before the rules say so.
    pub fn check_sequel(&self, rules: Option<Rules>, round: &Recording) -> Result<(), Fault> {
        let (Some((line, sequel)), Some(shoe), Some(rest)) = (round.sequel, self.shoe, self.rest())
        else {
            return Ok(());
        };
        let dealt = shoe.order.len() - rest.len();
        let least = rules.map_or(usize::MAX, |rules| rules.least_cards());
        let problem = match sequel {
            Sequel::DealtFrom { offset } if offset != dealt => {
                let (nth, due) = (dealt + 1, codes(&rest[..rest.len().min(1)]));
                format!("card {nth}, {due}, is next, but the round begins {offset} cards down")
            }
            // A refill that brought in new decks is put away however many cards it has.
            Sequel::Replaced if rest.len() >= least && !shoe.is_refill => {
                let (nth, left) = (dealt + 1, rest.len());
                let due = codes(&rest[..left.min(1)]);
                format!("the shoe is replaced early, with {left} cards left from card {nth}, {due}")
            }
            _ => return Ok(()),
        };
        Err(Fault::at(line, self.label, problem))
    }
}
