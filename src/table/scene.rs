//! What a terminal keeps drawn: the view of `LOOK`, with the viewer's cue and its clock.

use std::sync::Arc;
use std::time::Instant;

use super::{Bank, Table};
use crate::engine::{Invitation, Name, PlayerId, TableView};
use crate::games::{Board, Hand};
use crate::protocol::RoomConfig;

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub config: Arc<RoomConfig>,
    /// Between rounds, it still has the cards of the last one.
    pub view: TableView<Board, Hand>,
    pub viewer: PlayerId,
    pub cue: Cue,
    /// When the table stops waiting for what the cue speaks of.
    pub deadline: Option<Instant>,
}

/// What the table wants of the viewer, or else what it waits for.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    /// Each choice begins with its command.
    Move(Vec<String>),
    Invited(Invitation),
    WaitingFor(Name),
    WaitingForOpponent,
    WaitingForPlayers,
    WaitingForDeal,
    SittingOut,
    Paused,
    Watching,
}

impl Table {
    pub fn scene(&self, viewer: PlayerId, bank: &dyn Bank, now: Instant) -> Scene {
        let last = Some(&self.last_lineup).filter(|lineup| !lineup.0.is_empty());
        let view =
            self.view_of(self.deal.as_ref().map(|deal| &deal.lineup).or(last), viewer, bank, now);
        let (cue, deadline) = self.cue(viewer, bank);
        Scene { config: Arc::clone(&self.config), view, viewer, cue, deadline }
    }

    fn cue(&self, viewer: PlayerId, bank: &dyn Bank) -> (Cue, Option<Instant>) {
        if self.paused && self.deal.is_none() {
            return (Cue::Paused, None);
        }
        let own = self.seated(viewer).map(|index| &self.players[index]);
        if let Some(player) = own {
            if let Some(prompt) = self.prompt_for(player, bank) {
                return (Cue::Move(prompt.position.choices(&prompt.moves)), player.deadline());
            }
            if player.is_on_break() {
                return (Cue::SittingOut, None);
            }
            if let Some(invitation) = self.invitation(player, bank) {
                return (Cue::Invited(invitation), self.deal_at);
            }
        }
        match self.players.iter().find(|player| self.waits_on(player)) {
            Some(other) => (Cue::WaitingFor(other.who.name.clone()), other.deadline()),
            None if own.is_none() => (Cue::Watching, None),
            None if self.lacks_company(bank) => (Cue::WaitingForOpponent, None),
            None if self.players_lacking() > 0 => (Cue::WaitingForPlayers, None),
            None => (Cue::WaitingForDeal, self.deal_at),
        }
    }
}
