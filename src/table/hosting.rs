//! Lends the game what it needs, and turns what it says into messages.

use super::{Context, Deal, Table, To};
use crate::engine::{Audience, Host, Lineup, Problem, Proof, RoundStart, Said};
use crate::games::{AnyGame, Event};
use crate::protocol::{Message, RoomConfig};

/// What the table adds to a game's words.
struct Stage<'a> {
    config: &'a RoomConfig,
    lineup: &'a Lineup,
    round: u64,
    is_exam: bool,
}

impl Stage<'_> {
    fn pass_on(&self, said: Said<Event>, cx: &mut Context<'_>) {
        let Self { config, lineup, round, is_exam } = *self;
        match said {
            Said::Shuffle(refill) if refill.is_refill => {
                cx.narrate(Message::Shuffle(refill.into()))
            }
            Said::Shuffle(shuffle) => cx.announce(Message::Shuffle(shuffle.into())),
            Said::Reveal(_) if is_exam => {}
            Said::Reveal(reveal) => cx.announce(Message::Reveal(reveal.into())),
            Said::Round { offset, opening } => {
                let players = lineup.0.iter().map(|who| who.name.clone()).collect();
                let of_match = config.settings.match_round(cx.bank.played());
                cx.narrate(Message::Round {
                    start: RoundStart { round, players, offset, of_match },
                    opening: opening.map(Box::new),
                    game: config.settings.rules.game(),
                    sole: lineup.0.first().filter(|_| lineup.0.len() == 1).map(|who| who.id),
                });
            }
            Said::Play(Audience::Everyone, event) => cx.narrate(Message::Game(event)),
            Said::Play(Audience::Only(id), event) => {
                cx.messages.push((To::Story(Some(id)), Message::Game(event)))
            }
            Said::Afterword(event) => cx.messages.push((To::Afterword, Message::Game(event))),
            Said::Aside(Audience::Everyone, event) => cx.announce(Message::Game(event)),
            Said::Aside(Audience::Only(id), event) => cx.tell(id, Message::Game(event)),
        }
    }
}

impl Table {
    /// `is_auto` marks a move as the table's own doing.
    pub(super) fn with_game<T>(
        &mut self,
        is_auto: bool,
        cx: &mut Context<'_>,
        work: impl FnOnce(&mut AnyGame, &mut Host<'_, Event>) -> T,
    ) -> T {
        let lineup = self.deal.as_ref().map_or(&self.last_lineup, |Deal { lineup, .. }| lineup);
        let stage =
            Stage { config: &self.config, lineup, round: self.rounds, is_exam: self.is_exam };
        let say = &mut |said| stage.pass_on(said, cx);
        work(&mut self.game, &mut Host { lineup, is_auto, source: &mut self.source, say })
    }

    /// It holds hidden cards, and is never shown to anyone as it is.
    pub fn game(&self) -> &AnyGame {
        &self.game
    }

    pub fn drill_on(&mut self, mistakes: Vec<Problem>) {
        self.game.drill_on(mistakes);
    }

    pub fn proof(&self) -> Proof {
        self.game.proof(self.source.next())
    }
}
