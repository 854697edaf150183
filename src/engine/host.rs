//! What a game is lent by its table: secret seeds, and a way to tell of what happens.

use super::{Lineup, PlayerId, Reveal, Seat, Shuffle};
use crate::cards::{Card, Cut, Seed, Seeds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Everyone,
    Only(PlayerId),
}

/// `E` is a game's event.
pub enum Said<E> {
    Shuffle(Shuffle),
    Reveal(Reveal),
    /// A round begins, so many cards down. The fields of `opening` join those of `round`.
    Round {
        offset: usize,
        opening: Option<E>,
    },
    /// Part of the round in play, which `RECAP` tells again.
    Play(Audience, E),
    /// For everyone, and part of the round that has ended.
    Afterword(E),
    /// No part of a round.
    Aside(Audience, E),
}

impl<E> Said<E> {
    fn map<F>(self, wrap: fn(E) -> F) -> Said<F> {
        match self {
            Self::Shuffle(shuffle) => Said::Shuffle(shuffle),
            Self::Reveal(reveal) => Said::Reveal(reveal),
            Self::Round { offset, opening } => Said::Round { offset, opening: opening.map(wrap) },
            Self::Play(audience, event) => Said::Play(audience, wrap(event)),
            Self::Afterword(event) => Said::Afterword(wrap(event)),
            Self::Aside(audience, event) => Said::Aside(audience, wrap(event)),
        }
    }
}

pub struct Host<'a, E> {
    /// Of the round in play, or else of the last.
    pub lineup: &'a Lineup,
    /// The move in hand is the table's, made for a player who made none.
    pub is_auto: bool,
    pub source: &'a mut Source,
    pub say: &'a mut dyn FnMut(Said<E>),
}

impl<E> Host<'_, E> {
    pub fn say(&mut self, said: Said<E>) {
        (self.say)(said);
    }

    /// Lends this host of any game's events to one game.
    pub fn narrowed<G, T>(
        &mut self,
        wrap: fn(G) -> E,
        work: impl FnOnce(&mut Host<'_, G>) -> T,
    ) -> T {
        let say = &mut |said: Said<G>| (self.say)(said.map(wrap));
        work(&mut Host { lineup: self.lineup, is_auto: self.is_auto, source: self.source, say })
    }
}

/// All that a table's shuffles are made from.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    seeds: Seeds,
    next: Seed,
    /// In seat order.
    cuts: Vec<(Seat, Cut)>,
    /// For the top of the first shuffle.
    stack: Vec<Card>,
    is_secret: bool,
}

impl Source {
    pub fn new(mut seeds: Seeds, stack: Vec<Card>) -> Self {
        let is_secret = seeds == Seeds::System && stack.is_empty();
        Self { next: seeds.draw(), seeds, cuts: Vec::new(), stack, is_secret }
    }

    /// Whether the server's host has fixed neither the seeds nor any cards.
    pub fn is_secret(&self) -> bool {
        self.is_secret
    }

    /// The seed that the next shuffle is committed to.
    pub fn next(&self) -> Seed {
        self.next
    }

    pub fn set_cut(&mut self, seat: Seat, cut: Option<Cut>) {
        self.cuts.retain(|&(own, _)| own != seat);
        let index = self.cuts.partition_point(|&(own, _)| own < seat);
        self.cuts.splice(index..index, cut.map(|cut| (seat, cut)));
    }

    /// Uses up the next seed, the cuts, and any cards that go on top.
    pub fn draw(&mut self) -> (Seed, Vec<Cut>, Vec<Card>) {
        let cuts = self.cuts.drain(..).map(|(_, cut)| cut).collect();
        let seed = std::mem::replace(&mut self.next, self.seeds.draw());
        (seed, cuts, std::mem::take(&mut self.stack))
    }
}
