//! Who sits where: arriving, leaving, dropping out and giving way.

use std::time::{Duration, Instant};

use super::absence::LONGEST_BREAK;
use super::player::{Player, Presence};
use super::{Arrival, Context, Place, Table};
use crate::engine::{Name, PlayerId, Seat, Standing, Who};
use crate::protocol::{Departure, Joined, Message, Refusal};

/// How long a dropped player's hand and seat wait for them.
pub const HOLD: Duration = Duration::from_secs(120);
/// How long a seat must be idle before a full room gives it to a newcomer.
const IDLE_SEAT: Duration = Duration::from_secs(600);

/// Why a seat can be had, from the least disturbance to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Vacancy {
    Empty,
    KeptForSomeone,
    /// Its player has left, and their hands are still in the round.
    Unsettled,
    House,
    Dropped,
    Idle {
        since: Instant,
    },
}

impl Table {
    /// Whether `id` could sit down, if `promised` others sit down first.
    pub fn check_room(&self, id: PlayerId, promised: usize, now: Instant) -> Result<(), Refusal> {
        let has_room = match self.players.iter().find(|player| player.who.id == id) {
            Some(own) => {
                self.holder(own.who.seat).is_none_or(|holder| self.players[holder].who.id == id)
            }
            None => self.vacancies(now).count() > promised,
        };
        if has_room { Ok(()) } else { Err(self.full()) }
    }

    fn full(&self) -> Refusal {
        Refusal::RoomFull(self.config.name.clone())
    }

    fn holder(&self, seat: Seat) -> Option<usize> {
        self.players.iter().position(|p| p.who.seat == seat && p.presence != Presence::Left)
    }

    fn vacancies(&self, now: Instant) -> impl Iterator<Item = (Vacancy, Seat)> {
        Seat::all(self.config.settings.seats).filter_map(move |seat| {
            let vacancy = match self.holder(seat).map(|index| &self.players[index]) {
                Some(holder) if holder.who.is_house() => Vacancy::House,
                Some(holder) if !holder.is_here() => Vacancy::Dropped,
                Some(holder) if self.paused || holder.is_on_break() => return None,
                Some(holder) if now < holder.active_at + IDLE_SEAT => return None,
                Some(holder) => Vacancy::Idle { since: holder.active_at },
                None if self.players.iter().any(|p| p.who.seat == seat) => Vacancy::Unsettled,
                None if self.kept.iter().any(|&(kept, until)| kept == seat && now < until) => {
                    Vacancy::KeptForSomeone
                }
                None => Vacancy::Empty,
            };
            Some((vacancy, seat))
        })
    }

    pub(super) fn sit(&mut self, arrival: Arrival, cx: &mut Context<'_>) -> Result<(), Refusal> {
        let (Arrival { id, name, agreed, back_to }, now) = (arrival, cx.now);
        self.check_room(id, 0, now)?;
        let was_seated = self.seated(id).is_some();
        let resumed = back_to.filter(|place| place.seat.is_some());
        let index = match self.players.iter().position(|player| player.who.id == id) {
            Some(index) => index,
            None => {
                let own = resumed
                    .and_then(|place| place.seat)
                    .filter(|&seat| self.holder(seat).is_none());
                let best = self.vacancies(now).min().map(|(_, seat)| seat);
                let seat = own.or(best).ok_or_else(|| self.full())?;
                let left = back_to.and_then(|place| place.standing);
                let standing = (!self.config.rated).then(|| self.starting_standing(&name, left));
                self.place(Player::new(Who { id, name, seat }, standing, now), cx)
            }
        };
        let player = &mut self.players[index];
        player.presence = Presence::Here;
        player.active_at = now;
        player.agreed = resumed.map_or(agreed, |place| place.agreed);
        let sits_out = resumed.is_some_and(|place| place.sitting_out);
        player.break_ends = sits_out.then(|| now + LONGEST_BREAK);

        let joined = self.joined(index, resumed.is_some());
        if was_seated {
            cx.tell(id, joined);
        } else {
            cx.announce(joined);
        }
        if resumed.is_none() {
            self.welcome(index, cx);
        }
        Ok(())
    }

    /// Puts a new player in their seat, which its holder gives up.
    fn place(&mut self, player: Player, cx: &mut Context<'_>) -> usize {
        let seat = player.who.seat;
        if let Some(holder) = self.holder(seat) {
            let house = self.players[holder].who.is_house();
            self.unseat(holder, if house { Departure::Dismissed } else { Departure::Idle }, cx);
        }
        self.kept.retain(|&(kept, _)| kept != seat);
        let index = self.players.partition_point(|other| other.who.seat <= seat);
        self.players.reserve_exact(1);
        self.players.insert(index, player);
        index
    }

    fn joined(&self, index: usize, resumed: bool) -> Message {
        let who = self.players[index].who.clone();
        let others = self.players.iter().filter(|other| other.is_here() && other.who.id != who.id);
        Message::Joined(Box::new(Joined {
            others: others.map(|other| other.who.name.clone()).collect(),
            who,
            config: self.config_in_force(),
            commitment: self.shoes.commitments().last(),
            next: self.shoes.next(),
            resumed,
        }))
    }

    pub(super) fn unseat(&mut self, index: usize, reason: Departure, cx: &mut Context<'_>) {
        let (seat, dealt_in) = (self.players[index].who.seat, self.players[index].is_dealt_in());
        self.vacate(index, Presence::Left, reason, cx);
        if dealt_in {
            self.with_round(true, cx, |round, dealer| round.abandon(seat, dealer));
        }
    }

    pub(super) fn drop_out(&mut self, id: PlayerId, cx: &mut Context<'_>) {
        if let Some(index) = self.seated(id) {
            let (now, player) = (cx.now, &self.players[index]);
            self.kept.push((player.who.seat, player.break_ends.unwrap_or(now).max(now + HOLD)));
            self.vacate(index, Presence::Dropped { at: now }, Departure::Disconnected, cx);
        }
    }

    fn vacate(
        &mut self,
        index: usize,
        presence: Presence,
        reason: Departure,
        cx: &mut Context<'_>,
    ) {
        let player = &mut self.players[index];
        if player.is_here() {
            let (id, place) = (player.who.id, player.place());
            match reason {
                Departure::Disconnected => cx.bank.keep_place(id, place),
                Departure::Missed | Departure::Idle => {
                    cx.bank.keep_place(id, Place { seat: None, ..place })
                }
                Departure::Left | Departure::Dismissed | Departure::Kicked => {}
            }
            cx.announce(Message::Left { who: player.who.clone(), reason });
        }
        (player.presence, player.ready, player.asked) = (presence, None, false);
        if !player.is_dealt_in() {
            cx.bank.set_stake(self.players.remove(index).who.id, None);
        }
    }

    /// When the hands that wait for a dropped player stop waiting.
    pub(super) fn hold_ends(&self) -> Option<Instant> {
        let dropped = self.players.iter().filter_map(Player::dropped_at).max();
        dropped.filter(|_| self.active_people().next().is_none()).map(|at| at + HOLD)
    }

    /// The first to drop goes first, and so is the one who forfeits a duel.
    pub(super) fn end_holds(&mut self, cx: &mut Context<'_>) {
        if self.hold_ends().is_none() {
            return;
        }
        while let Some((_, index)) =
            self.players.iter().enumerate().filter_map(|(i, p)| Some((p.dropped_at()?, i))).min()
        {
            self.unseat(index, Departure::Disconnected, cx);
        }
    }

    pub(super) fn seat_house(&mut self, cx: &mut Context<'_>) -> Result<(), Refusal> {
        let now = cx.now;
        let free =
            self.vacancies(now).min().filter(|&(vacancy, _)| vacancy <= Vacancy::KeptForSomeone);
        let (_, seat) = free.ok_or(Refusal::NoSeatForHouse)?;
        let who = Who { id: PlayerId::House(seat), name: Name::house(seat), seat };
        let index = self.place(Player::new(who, Some(Standing::NEW), now), cx);
        cx.announce(self.joined(index, false));
        Ok(())
    }

    pub(super) fn dismiss_house(&mut self, cx: &mut Context<'_>) -> Result<(), Refusal> {
        let house =
            |table: &Self| table.players.iter().position(|p| p.who.is_house() && p.is_here());
        house(self).ok_or(Refusal::NoHousePlayer)?;
        while let Some(index) = house(self) {
            self.unseat(index, Departure::Dismissed, cx);
        }
        Ok(())
    }

    pub(super) fn dismiss_house_if_alone(&mut self, cx: &mut Context<'_>) {
        if !self.players.iter().any(|p| !p.who.is_house() && p.presence != Presence::Left) {
            let _ = self.dismiss_house(cx);
        }
    }
}
