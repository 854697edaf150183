//! Who sits where: arriving, leaving and giving way.

use std::time::{Duration, Instant};

use super::absence::LONGEST_BREAK;
use super::player::{Player, Presence};
use super::{Arrival, Bank, Context, Table};
use crate::engine::{Name, PlayerId, Seat, Who};
use crate::protocol::{Departure, Joined, Message, Refusal};
use crate::records::Place;

/// How long a seat must be idle before a full room gives it to a newcomer.
const IDLE_SEAT: Duration = Duration::from_secs(600);

/// Why a seat can be had, from the least disturbance to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Vacancy {
    Empty,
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

    /// Whether the game would still take `id` in.
    pub fn check_admission(&self, id: PlayerId, bank: &dyn Bank) -> Result<(), Refusal> {
        let is_known = self.knows(id) || bank.standing(id).rounds > 0;
        if is_known { Ok(()) } else { self.check_for_newcomer() }
    }

    fn check_for_newcomer(&self) -> Result<(), Refusal> {
        let too_late = || Refusal::TooLate(self.config.name.clone());
        self.game.admits_newcomers().then_some(()).ok_or_else(too_late)
    }

    fn full(&self) -> Refusal {
        Refusal::RoomFull(self.config.name.clone())
    }

    fn holder(&self, seat: Seat) -> Option<usize> {
        self.players.iter().position(|p| p.who.seat == seat && p.has_seat())
    }

    fn vacancies(&self, now: Instant) -> impl Iterator<Item = (Vacancy, Seat)> {
        Seat::all(self.config.settings.seats).filter_map(move |seat| {
            let vacancy = match self.holder(seat).map(|index| &self.players[index]) {
                Some(holder) if holder.is_bound => return None,
                Some(holder) if holder.who.is_house() => Vacancy::House,
                Some(holder) if !holder.is_here() => self.host_pace.map(|_| Vacancy::Dropped)?,
                Some(holder) if self.paused || holder.is_on_break() => return None,
                Some(holder) if now < holder.active_at + IDLE_SEAT => return None,
                Some(holder) => Vacancy::Idle { since: holder.active_at },
                None if self.players.iter().any(|p| p.who.seat == seat) => Vacancy::Unsettled,

                None => Vacancy::Empty,
            };
            Some((vacancy, seat))
        })
    }

    pub(super) fn sit(&mut self, arrival: Arrival, cx: &mut Context<'_>) -> Result<(), Refusal> {
        let (Arrival { id, name, agreed, back_to, is_quiet }, now) = (arrival, cx.now);
        self.check_room(id, 0, now)?;
        let was_seated = self.seated(id).is_some();
        let resumed = back_to.filter(|place| place.seat.is_some());
        let index = match self.players.iter().position(|player| player.who.id == id) {
            Some(index) => index,
            None => {
                let seat = self.seat_for(id, back_to, now).ok_or_else(|| self.full())?;
                self.place(Player::new(Who { id, name: name.clone(), seat }, now), cx)
            }
        };
        let was = self.rename(index, name);
        let player = &mut self.players[index];
        player.presence = Presence::Here;
        player.active_at = now;
        player.agreed = resumed.map_or(agreed, |place| place.agreed);
        let sits_out = resumed.is_some_and(|place| place.sitting_out);
        player.break_ends = sits_out.then(|| player.break_ends.unwrap_or(now + LONGEST_BREAK));

        let changes_the_story = was.is_some() && self.is_dealt_in(id);
        let joined = self.joined(index, resumed.is_some(), was);
        if changes_the_story {
            cx.narrate(joined);
        } else if was_seated {
            cx.tell(id, joined);
        } else {
            cx.make_noise(joined);
        }
        if resumed.is_none() && !is_quiet {
            self.welcome(index, cx);
        }
        Ok(())
    }

    /// The seat that the player has, or would get.
    pub fn seat_for(&self, id: PlayerId, back_to: Option<Place>, now: Instant) -> Option<Seat> {
        let own = self.players.iter().find(|player| player.who.id == id).map(|own| own.who.seat);
        let former = back_to.and_then(|place| place.seat).filter(|&seat| {
            seat.number() <= self.config.settings.seats && self.holder(seat).is_none()
        });
        own.or(former).or_else(|| self.vacancies(now).min().map(|(_, seat)| seat))
    }

    /// A guest may come back with a number added to their name. Returns the name that is given up.
    fn rename(&mut self, index: usize, name: Name) -> Option<Name> {
        let own = &mut self.players[index].who;
        let mut dealt = self.deal.iter_mut().flat_map(|deal| &mut deal.lineup.0);
        if let Some(who) = dealt.find(|who| who.id == own.id) {
            who.name = name.clone();
            self.game.rename(who);
        }
        (own.name != name).then(|| std::mem::replace(&mut own.name, name))
    }

    /// Between rounds: moves those whose seats the table no longer has to free ones.
    pub(super) fn close_up(&mut self, cx: &mut Context<'_>) {
        while let Some(last) =
            self.players.last().filter(|p| p.who.seat.number() > self.config.settings.seats)
        {
            let (who, agreed, is_here) = (last.who.clone(), last.agreed, last.is_person_here());

            let index = self.players.len() - 1;
            self.players[index].is_bound = false;
            self.displace(index, cx);
            if is_here {
                let Who { id, name, .. } = who;
                let _ = self.sit(Arrival { id, name, agreed, back_to: None, is_quiet: false }, cx);
            }
        }
    }

    /// Puts a new player in their seat, which its holder gives up.
    fn place(&mut self, player: Player, cx: &mut Context<'_>) -> usize {
        let seat = player.who.seat;
        if let Some(holder) = self.holder(seat) {
            self.displace(holder, cx);
        }

        let index = self.players.partition_point(|other| other.who.seat <= seat);
        self.players.reserve_exact(1);
        self.players.insert(index, player);
        index
    }

    fn displace(&mut self, index: usize, cx: &mut Context<'_>) {
        let is_house = self.players[index].who.is_house();
        self.unseat(index, if is_house { Departure::Dismissed } else { Departure::Idle }, cx);
    }

    fn joined(&self, index: usize, resumed: bool, was: Option<Name>) -> Message {
        let (who, proof) = (self.players[index].who.clone(), self.proof());
        let others = self.players.iter().filter(|other| other.is_here() && other.who.id != who.id);
        Message::Joined(Box::new(Joined {
            others: others.map(|other| other.who.name.clone()).collect(),
            who,
            config: self.config_in_force(),
            commitment: proof.in_use.last().copied(),
            next: Some(proof.next),
            resumed,
            was,
        }))
    }

    pub(super) fn unseat(&mut self, index: usize, reason: Departure, cx: &mut Context<'_>) {
        let player = &mut self.players[index];
        let Who { id, seat, .. } = player.who;
        match reason {
            Departure::Disconnected => {}
            Departure::Missed | Departure::Idle if !player.is_here() => {}
            Departure::Missed | Departure::Idle => {
                cx.bank.keep_place(id, Some(Place { seat: None, ..player.place() }))
            }
            Departure::Left | Departure::Dismissed | Departure::Kicked => {
                cx.bank.keep_place(id, None)
            }
        }
        if player.is_here() {
            cx.make_noise(Message::Left { who: player.who.clone(), reason });
        }
        if player.has_seat() {
            self.source.set_cut(seat, None);
        }
        (player.presence, player.ready, player.asked) = (Presence::Left, None, false);
        if player.is_bound {
            (player.presence, player.missed, player.kicked) = (Presence::Away, 0, false);
        } else if player.is_dealt_in() {
            self.with_game(true, cx, |game, host| game.abandon(seat, host));
        } else {
            self.players.remove(index);
            cx.bank.set_stake(id, None);
        }
    }

    pub(super) fn seat_house(&mut self, cx: &mut Context<'_>) -> Result<(), Refusal> {
        let now = cx.now;
        self.check_for_newcomer()?;
        let free = self.vacancies(now).min().filter(|&(vacancy, _)| vacancy == Vacancy::Empty);
        let (_, seat) = free.ok_or(Refusal::NoSeatForHouse)?;
        let who = Who { id: PlayerId::House(seat), name: Name::house(seat), seat };
        let index = self.place(Player::new(who, now), cx);
        cx.make_noise(self.joined(index, false, None));
        Ok(())
    }

    pub(super) fn dismiss_house(&mut self, cx: &mut Context<'_>) -> Result<(), Refusal> {
        let house = |table: &Self| {
            table.players.iter().position(|p| p.who.is_house() && p.is_here() && !p.is_bound)
        };
        house(self).ok_or(Refusal::NoHousePlayer)?;
        while let Some(index) = house(self) {
            self.unseat(index, Departure::Dismissed, cx);
        }
        Ok(())
    }

    pub(super) fn dismiss_house_if_alone(&mut self, cx: &mut Context<'_>) {
        if !self.players.iter().any(|p| !p.who.is_house() && p.has_seat()) {
            let _ = self.dismiss_house(cx);
        }
    }
}
