//! What a terminal keeps drawn: the view of `LOOK`, with the viewer's cue and its clock.

use std::sync::Arc;
use std::time::Instant;

use super::{Bank, Deal, Table};
use crate::engine::{MoveName, Name, PlayerId, TableView};
use crate::games::{Board, Hand};
use crate::protocol::{Invitation, RoomConfig};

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
    Move(Vec<MoveName>),
    Invited(Invitation),
    WaitingFor(Name),
    WaitingForPlayers,
    WaitingForDeal,
    SittingOut,
    Paused,
    Watching,
}

impl Table {
    /// For a table that nobody keeps drawn.
    pub fn forget_last_deal(&mut self) {
        self.last_deal = None;
    }

    pub fn scene(&self, viewer: PlayerId, bank: &dyn Bank, now: Instant) -> Scene {
        let mut view = self.view(viewer, bank, now);
        if let Some(Deal { round, lineup, .. }) =
            self.last_deal.as_deref().filter(|_| !view.playing)
        {
            let seat_of = |id| lineup.0.iter().find(|who| who.id == id).map(|who| who.seat);
            view.board = Some(round.board(lineup));
            for shown in &mut view.seats {
                let Some(seat) = seat_of(shown.who.id) else { continue };
                (shown.hands, shown.dealt_in) = (round.hands(seat, seat_of(viewer)), true);
            }
        }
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
                return (Cue::Move(prompt.moves), player.deadline());
            }
            if player.is_on_break() {
                return (Cue::SittingOut, None);
            }
            if self.is_invited(player) {
                return (Cue::Invited(self.invitation(player, bank)), self.deal_at);
            }
        }
        match self.players.iter().find(|player| self.waits_on(player)) {
            Some(other) => (Cue::WaitingFor(other.who.name.clone()), other.deadline()),
            None if own.is_none() => (Cue::Watching, None),
            None if self.players_lacking() > 0 => (Cue::WaitingForPlayers, None),
            None => (Cue::WaitingForDeal, self.deal_at),
        }
    }
}
