//! Connections coming into a room and going out of it.

use std::sync::Arc;

use super::handle::Reservation;
use super::knock::{Halt, Knock, Purpose, Visitor, Welcome};
use super::opening::{no_such_room, room_exists};
use super::room::{Room, Stage};
use super::welcome;
use crate::engine::PlayerId;
use crate::protocol::{Code, Error, Message, NoticeCode, Refusal};
use crate::records::{Agreed, Member, Place, RoomAddress, RowId};
use crate::server::players::Player;
use crate::server::refusing::{not_allowed, require};
use crate::server::{clock, limits};
use crate::table::{Arrival, HOLD, Input, agreed, standings};

impl Room {
    pub(super) fn address(&self) -> RoomAddress {
        RoomAddress { name: self.charter().name.clone(), key: self.charter().key.clone() }
    }

    /// Checks all that could keep the visitor out, and keeps a place for them. It changes nothing.
    pub(super) async fn reserve(&mut self, knock: Knock) -> Result<Reservation, Halt> {
        let welcome = match self.consider(&knock).await {
            Err(Halt::Refused(refusal)) => {
                return Err(self.point_elsewhere(refusal, &knock).await.into());
            }
            other => other?,
        };
        self.reserved += 1;
        let entry = Some(Box::new((knock, welcome)));
        Ok(Reservation { room: self.handle.clone(), address: self.address(), entry })
    }

    async fn consider(&self, knock: &Knock) -> Result<Welcome, Halt> {
        let (Knock { visitor, purpose, options, .. }, record) = (knock, &self.books.record);
        let (name, own) = (&self.charter().name, record.member(visitor.id));
        if let Purpose::Resume(key) = purpose {
            // A connection that takes over from one that is here has been let in.
            if self.audience.has(visitor.id) {
                return Ok(Welcome::default());
            } else if *key != self.charter().key
                || !own.map_or(key.is_public(), |own| own.access.is_inside)
            {
                return Err(no_such_room(name).into());
            }
        } else if options.new == Some(true) {
            return Err(room_exists(name).into());
        }
        let has_password =
            welcome::check_password(record, knock, self.audience.has(visitor.former))?;
        let config = self.next_config.as_ref().unwrap_or(self.table.config());
        welcome::check_options(config, self.usual_settings().as_ref(), options)?;
        self.check_looks(visitor)?;
        self.check_not_condemned()?;
        if !self.has_operators_powers(visitor.player.as_ref()) {
            welcome::check_kicks(record, visitor)?;
            if !self.audience.has(visitor.id) {
                welcome::check_lock(record, visitor)?;
            }
        }
        self.check_renaming(visitor)?;
        let inherits = self.check_namesakes(visitor).await?;
        if *purpose == Purpose::Sit {
            self.table.check_admission(visitor.id, &self.books)?;
        }
        self.check_space(knock)?;
        Ok(Welcome { has_password, inherits })
    }

    /// Keeps out a guest who could be taken for someone who is here, or expected back. A registered
    /// player always gets in, or a guest could shut them out.
    fn check_looks(&self, visitor: &Visitor) -> Result<(), Error> {
        let record = &self.books.record;
        let belongs = |member: &&Member| {
            self.audience.has(member.id) || self.table.knows(member.id) || self.is_in_match(member)
        };
        let is_new = record.member(visitor.id).filter(belongs).is_none();
        let guest = visitor.player.as_ref().filter(|own| is_new && own.registered().is_none());
        let Some(name) = guest.map(|guest| guest.name()) else { return Ok(()) };
        let is_twin = |other: &&Member| {
            other.id != visitor.former && other.name != name && other.name.looks_like(&name)
        };
        let Some(twin) = record.members().iter().filter(is_twin).find(belongs) else {
            return Ok(());
        };
        let why = format!("{name} looks too like {}, who is there. Pick another name", twin.name);
        Err(Error::new(Code::NameTaken, why))
    }

    pub(super) fn is_in_match(&self, member: &Member) -> bool {
        self.settings().is_match()
            && (member.results.now.tally.rounds > 0 || self.table.is_dealt_in(member.id))
    }

    fn check_renaming(&self, visitor: &Visitor) -> Result<(), Error> {
        let (record, is_named) = (&self.books.record, visitor.player.is_some());
        if !is_named || record.member(visitor.id).is_some_and(|own| self.is_in_match(own)) {
            return Ok(());
        }
        let mut others = record.members().iter().filter(|other| self.is_in_match(other));
        let earlier = others.find(|other| other.access.connection == visitor.connection);
        let Some(Member { name, .. }) = earlier else { return Ok(()) };
        Err(not_allowed(format!(
            "you are in this match as {name}, and keep that name until it ends"
        )))
    }

    /// Refuses the name of someone who has something at stake here and can still come back. Returns
    /// the rows of those with that name who cannot.
    async fn check_namesakes(&self, visitor: &Visitor) -> Result<Vec<PlayerId>, Error> {
        let (record, Some(name)) = (&self.books.record, visitor.name()) else {
            return Ok(Vec::new());
        };
        let has_stake = |other: &Member| {
            let has_stack = self.settings().economy().is_zero_sum()
                && (other.results.now.chips.is_some() || self.table.is_dealt_in(other.id));
            has_stack || self.is_in_match(other) || self.table.holds_shared_hand(other.id)
        };
        let others =
            record.members().iter().filter(|other| other.name == name && other.id != visitor.id);
        let others: Vec<_> = others
            .filter(|other| {
                other.results.season().rounds > 0 || self.table.knows(other.id) || has_stake(other)
            })
            .collect();
        if others.is_empty() {
            return Ok(Vec::new());
        }
        let rows = others.iter().filter_map(|other| RowId::of(other.id)).collect();
        let expected = self.directory.store.who_can_return(rows, clock::moment()).await?;
        let (expected, lost): (Vec<_>, Vec<_>) =
            others.into_iter().partition(|other| expected.contains(&other.id));
        if record.member(visitor.id).is_none() && expected.into_iter().any(has_stake) {
            let (room, is_public) = (&self.charter().name, self.charter().key.is_public());
            let merge = if is_public { "" } else { ", and its owner can MERGE the two" };
            let why = format!(
                "{name} is away from room {room}, and has a game there. If that is you, RESUME \
                 with your key. Or join under another name{merge}"
            );
            return Err(Error::new(Code::NameTaken, why));
        }
        let is_free = |other: &&Member| {
            !has_stake(other) && !self.table.knows(other.id) && other.access.kicked_by.is_none()
        };
        Ok(lost.into_iter().filter(is_free).map(|other| other.id).collect())
    }

    fn check_space(&self, Knock { visitor, purpose, .. }: &Knock) -> Result<(), Error> {
        // Whoever takes a new name here frees the seat that they need, as does a held namesake.
        let frees_seat =
            self.table.place_of(visitor.former).is_some() || self.held_namesake(visitor).is_some();
        match purpose {
            Purpose::Sit if !frees_seat => {
                Ok(self.table.check_room(visitor.id, self.reserved, clock::now())?)
            }
            Purpose::Watch if !self.audience.has(visitor.id) => {
                let why = "that room has all the watchers that it can take. Try later";
                require(self.watchers() < limits::WATCHERS, Code::RoomFull, why)
            }
            _ => Ok(()),
        }
    }

    fn held_namesake(&self, visitor: &Visitor) -> Option<PlayerId> {
        let name = visitor.name()?;
        self.table.held().find(|who| who.name == name && who.id != visitor.id).map(|who| who.id)
    }

    /// When a public room cannot seat a newcomer, the refusal names one that can.
    async fn point_elsewhere(&self, refusal: Error, knock: &Knock) -> Error {
        let (Some(usual), Some(player), Purpose::Sit) =
            (self.usual_settings(), knock.visitor.name(), &knock.purpose)
        else {
            return refusal;
        };
        let problem = match refusal.code {
            Code::RoomFull => "is full",
            Code::RulesDiffer if self.settings().rules != usual.rules => {
                "was opened with other rules"
            }
            _ => return refusal,
        };
        let room = &self.charter().name;
        let Ok(other) = self.directory.alternative_to(room).await else { return refusal };
        let why = format!("room {room} {problem}. For a free seat, type: JOIN {player} {other}");
        Error::new(refusal.code, why)
    }

    pub(super) async fn enter(&mut self, knock: Knock, welcome: Welcome) -> Result<(), Error> {
        self.reserved -= 1;
        self.check_not_condemned()?;
        let Knock { visitor, purpose, options, .. } = knock;
        let (id, is_back) = (visitor.id, matches!(purpose, Purpose::Resume(_)));
        let place = self.books.record.member(id).and_then(|member| member.access.place);
        // Taking over from a live connection, which still has its seat, needs no sitting down.
        let had_seat =
            is_back && !self.audience.has(id) && place.is_some_and(|own| own.seat.is_some());
        let sitter = visitor.player.clone().filter(|_| purpose == Purpose::Sit || had_seat);
        let (place, agreed) = (place.filter(|_| is_back), agreed(&options, self.settings()));
        if sitter.is_some() && !self.table.knows(id) {
            // Held hands are settled before a newcomer sees them.
            self.feed(self.held_namesake(&visitor).map_or(Input::MakeWay, Input::EndHold));
            self.conclude().await;
        }
        if purpose == Purpose::Sit {
            self.table.check_room(id, 0, clock::now())?;
        }

        let undone = self.enrol(&visitor, welcome);
        if purpose == Purpose::Sit {
            let seat = self.table.seat_for(id, None, clock::now());
            let place = Place { seat, sitting_out: false, agreed };
            self.books.record.edit(id, |own| own.access.place = Some(place));
        }
        // Nothing is announced of a public room's watcher, and a return must not hang on the disk.
        if is_back || purpose == Purpose::Watch && self.charter().key.is_public() {
            self.books.record.confirm();
        } else {
            self.save().await?;
        }

        let stage = self.stage;
        if let Stage::Opening(_) | Stage::Holding(_) = stage {
            self.set_stage(Stage::Open);
        }
        self.audience.add(visitor.clone());
        self.redraw = true;
        self.introduce(&visitor, is_back);
        if stage == Stage::Opening(true) && purpose == Purpose::Sit {
            self.brief_opener(id, &options);
        } else if stage == Stage::Opening(false) && !is_back {
            self.brief_reopener(id);
        }
        self.welcome_owner(id, undone);
        self.brief(id, purpose == Purpose::Sit).await;
        self.retell_what_was_missed(id, is_back).await;
        let rounds = self.table.rounds();
        if let Some(player) = sitter {
            if self.seat(&player, agreed, place, false).is_err() {
                let sentence = "Your seat was taken while you were away, so you are watching.";
                self.tell(id, NoticeCode::SeatLost.saying(sentence));
                let seatless = place.map(|own| Place { seat: None, ..own });
                self.books.record.amend(id, |own| own.access.place = seatless);
            }
        } else if purpose == Purpose::Watch {
            let is_seated = self.table.place_of(id).is_some();
            self.feed(if is_seated { Input::Leave(id) } else { Input::EndHold(id) });
        }
        self.charge_noise(id);
        // Whoever sits down in a game that is under way has missed the start of its round.
        let is_late = self.table.game().is_under_way() && self.table.rounds() == rounds;
        if purpose != Purpose::Sit || is_late {
            self.conclude().await;
            self.show_table(id);
        }
        Ok(())
    }

    /// Notes the visitor in the record. For the owner, it returns what of a stand-in's has ended.
    fn enrol(&mut self, visitor: &Visitor, welcome: Welcome) -> Vec<String> {
        let (id, record) = (visitor.id, &mut self.books.record);
        if record.charter().emptied.is_some() {
            record.edit_charter().emptied = None;
        }
        let Some(player) = &visitor.player else { return Vec::new() };
        // The owner keeps the room under a new name, unless it takes a registered one.
        if record.member(id).is_none()
            && welcome::is_owner(record, visitor)
            && !record.charter().is_kept
        {
            record.edit_charter().owner = Some(player.row);
        }
        record.enrol(id, &player.name());
        welcome.inherits.into_iter().for_each(|old| standings::merge(record, old, id, None));
        let (game, is_rated) = (self.books.game, self.table.config().rated);
        record.edit(id, |Member { access, results, .. }| {
            (access.is_inside, access.connection) = (true, visitor.connection);
            access.has_password |= welcome.has_password;
            access.public_key = visitor.public_key.map(Box::new).or(access.public_key.take());
            if is_rated && results.season().rounds > 0 {
                results.now.chips = Some(player.account(game).standing.chips);
            }
        });
        self.books.trim(|other| other == id || self.audience.has(other));
        if self.is_owner(id) { self.end_stand_ins_rule() } else { Vec::new() }
    }

    fn introduce(&mut self, visitor: &Visitor, is_back: bool) {
        let Some(player) = &visitor.player else { return };
        player.move_to(Some(self.address()));
        let (name, registered) = (player.name(), player.registered().is_some());
        if is_back {
            let room = Some(self.charter().name.clone());
            self.tell(player.id, Message::Resume { player: name, registered, room });
        } else if let Some(key) = visitor.new_key {
            self.tell(player.id, Message::Key { player: name, key: key.to_string(), registered });
        }
    }

    pub(super) fn seat(
        &mut self,
        player: &Arc<Player>,
        agreed: Agreed,
        back_to: Option<Place>,
        is_quiet: bool,
    ) -> Result<(), Refusal> {
        let id = player.id;
        self.table.check_admission(id, &self.books)?;
        self.table.check_room(id, 0, clock::now())?;
        self.books.open_account(player);
        self.table.drill_on(player.decisions.mistakes());
        self.apply(Input::Sit(Arrival { id, name: player.name(), agreed, back_to, is_quiet }))?;
        let place = self.table.place_of(id);
        self.books.record.amend(id, |own| own.access.place = place);
        Ok(())
    }

    /// A player who leaves gives up their seat. One who has `dropped` may come back to it.
    pub(super) async fn show_out(&mut self, id: PlayerId, dropped: bool) {
        let Some(origin) = self.audience.get(id).map(|own| own.origin) else { return };
        let dropped = dropped && !self.audience.is_kicked(id);
        if self.table.place_of(id).is_some() {
            self.feed(if dropped { Input::Drop(id) } else { Input::Leave(id) });
        }
        self.charge_noise(id);
        // They still hear how their hands end, and if they are the last, the shoe's seed.
        self.conclude().await;
        match self.audience.player(id).cloned() {
            Some(_) if dropped => {
                self.books.record.edit_charter().cut_off = Some(clock::moment());
                if self.is_owner(id) {
                    self.owner_awaited = Some(clock::now() + HOLD);
                }
            }
            Some(player) => {
                self.note_leaving(id);
                self.sum_up(&player, player.move_to(None));
            }
            None => {}
        }
        self.books.record.confirm();
        if self.audience.all().len() == 1 {
            if !self.table.is_holding() {
                self.feed(Input::Retire);
            } else if self.stage == Stage::Open {
                self.set_stage(Stage::Holding(origin));
            }
        }
        self.deliver();
        self.audience.remove(id);
    }

    pub(super) fn note_leaving(&mut self, id: PlayerId) {
        self.books.record.amend(id, |own| (own.access.is_inside, own.access.place) = (false, None));
    }
}
