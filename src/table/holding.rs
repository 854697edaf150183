//! What waits for a player whose connection has dropped: their seat, their bet and their turn.

use std::time::{Duration, Instant};

use super::player::{Hold, Player, Presence};
use super::{Context, Table};
use crate::engine::{PlayerId, Who};
use crate::protocol::{Departure, Message};
use crate::records::Place;

/// How long that lasts.
pub const HOLD: Duration = Duration::from_secs(120);

/// A turn whose clock is running is kept to its end.
pub(super) fn hold_end(player: &Player) -> Option<Instant> {
    player.hold().filter(|_| player.clock().is_none()).map(|hold| hold.since + HOLD)
}

impl Table {
    pub(super) fn drop_out(&mut self, id: PlayerId, cx: &mut Context<'_>) {
        let Some(index) = self.seated(id) else { return };
        let was_alone = self.players.iter().filter(|player| !player.who.is_house()).count() == 1;
        let player = &mut self.players[index];
        player.presence = Presence::Dropped(Hold { since: cx.now, is_given_up: false, was_alone });
        cx.bank.keep_place(id, Some(player.place()));
        cx.make_noise(Message::Left { who: player.who.clone(), reason: Departure::Disconnected });
    }

    pub(super) fn next_hold_end(&self) -> Option<Instant> {
        self.players.iter().filter_map(hold_end).min()
    }

    /// The first to drop goes first, and so is the one who forfeits a duel.
    pub(super) fn end_holds(&mut self, ends: impl Fn(&Player) -> bool, cx: &mut Context<'_>) {
        let first = |table: &Self| {
            let players = table.players.iter().enumerate().filter(|(_, player)| ends(player));
            players.filter_map(|(index, player)| Some((player.hold()?.since, index))).min()
        };
        while let Some((_, index)) = first(self) {
            self.unseat(index, Departure::Disconnected, cx);
        }
    }

    /// A newcomer does not wait for the hand of someone who was playing alone.
    pub(super) fn make_way(&mut self, cx: &mut Context<'_>) {
        let has_company = self.people().next().is_some();
        let mut dealt = self.players.iter_mut().filter(|p| p.is_dealt_in() && !p.who.is_house());
        if let (Some(lone), None, false) = (dealt.next(), dealt.next(), has_company)
            && let Presence::Dropped(hold) = &mut lone.presence
        {
            hold.is_given_up = true;
            let seat = lone.who.seat;
            self.with_game(true, cx, |game, host| game.abandon(seat, host));
        }
    }

    /// Puts back someone who was in a knockout when the room's last table ended, as if they had
    /// just dropped. Their seat may be another's by now.
    pub fn restore(&mut self, who: Who, now: Instant) {
        let place = Place { seat: Some(who.seat), ..Place::default() };
        let Some(seat) = self.seat_for(who.id, Some(place), now) else { return };
        let mut player = Player { is_bound: true, ..Player::new(Who { seat, ..who }, now) };
        if !player.who.is_house() {
            player.presence =
                Presence::Dropped(Hold { since: now, is_given_up: false, was_alone: false });
        }
        self.players.insert(self.players.partition_point(|other| other.who.seat < seat), player);
    }

    /// Whether `id` has dropped, and has a hand waiting in a round that others are part of.
    pub fn holds_shared_hand(&self, id: PlayerId) -> bool {
        let is_held = |p: &Player| p.who.id == id && p.hold().is_some() && p.is_dealt_in();
        let mut others = self.players.iter().filter(|p| p.who.id != id && !p.who.is_house());
        self.players.iter().any(is_held) && others.any(|p| p.is_here() || p.is_dealt_in())
    }

    pub fn held(&self) -> impl Iterator<Item = &Who> {
        self.players.iter().filter(|player| player.hold().is_some()).map(|player| &player.who)
    }

    pub fn is_holding(&self) -> bool {
        self.next_hold_end().is_some() || self.deal.is_some()
    }
}
