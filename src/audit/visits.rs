//! Follows the reader from room to room, sorting the lines into shoes and rounds, and holds the
//! server to each commitment and cut on the way.

use crate::cards::{Commitment, Cut};
use crate::engine::evidence::{Fault, Label, RawLine, Recording, Renaming, Sequel, Shoe};
use crate::engine::{Name, Reveal, RoundStart, Shuffle};
use crate::games::{self, Rules};
use crate::protocol::{Message, Notice, NoticeCode, RoomConfig, verbs};

type Round<'a> = Recording<RawLine<'a>>;

pub struct Record<'a> {
    pub shoes: Vec<Shoe>,
    pub rounds: Vec<(Option<Rules>, Round<'a>)>,
}

/// An unbroken stay in one room, in which the reader misses nothing.
#[derive(Default)]
struct Visit {
    /// Unknown, like the rules, to a reader who switched to JSON while in the room.
    room: Option<Name>,
    rules: Option<Rules>,
    /// The shoes that the server has yet to reveal, with the one in play last.
    owed: Vec<Label>,
    /// The commitment that the next shoe must have, and the line that gave it.
    next: Option<(usize, Commitment)>,
    /// The reader's own word for the next shoe, and the line that accepted it.
    cut: Option<(usize, Cut)>,
    /// Where in `Record::rounds` the latest round is.
    round: Option<usize>,
    /// Until then, the reader may be in the middle of a round that began without them.
    saw_a_deal: bool,
    /// The reader is being put out, so when they next see the room, they have missed some of it.
    is_ending: bool,
}

struct Follower<'a> {
    record: Record<'a>,
    visit: Visit,
    reader: Option<Name>,
}

impl<'a> Record<'a> {
    pub fn of(lines: Vec<(usize, RawLine<'a>)>) -> Result<Self, Fault> {
        let record = Self { shoes: Vec::new(), rounds: Vec::new() };
        let mut follower = Follower { record, visit: Visit::default(), reader: None };
        lines.into_iter().try_for_each(|(number, line)| follower.follow(number, line))?;
        Ok(follower.record)
    }
}

impl<'a> Follower<'a> {
    fn follow(&mut self, number: usize, line: RawLine<'a>) -> Result<(), Fault> {
        if line.kind == "show"
            && let Some(index) = self.visit.round
        {
            // It may come after the end of its round.
            self.record.rounds[index].1.lines.push((number, line));
            return Ok(());
        }
        let mut play = games::EVENTS.iter().copied().flatten().chain(&["turn", "move", "result"]);
        if play.any(|kind| *kind == line.kind) {
            self.round_in_play(number)?.lines.push((number, line));
            return Ok(());
        }
        let unreadable = |error| Fault::unreadable(number, &line.kind, error);
        match Message::from_json(line.json, self.visit.rules).map_err(unreadable)? {
            Message::Hello { .. } => (self.visit, self.reader) = Default::default(),
            Message::Key { player, registered: false, .. } | Message::Resume { player, .. } => {
                (self.visit, self.reader) = (Visit::default(), Some(player));
            }
            Message::Said(said) if said.verb == verbs::LEAVE => self.visit = Visit::default(),
            Message::Notice(Notice { code: NoticeCode::Kicked | NoticeCode::Renamed, .. }) => {
                self.visit.is_ending = true
            }
            Message::Notice(Notice { code: NoticeCode::RoomFailed, .. }) => {
                self.visit = Visit::default()
            }
            // A cut leaves the table with its player.
            Message::Left { who, .. }
                if self.reader.as_ref().is_none_or(|name| *name == who.name) =>
            {
                self.visit.cut = None;
            }
            Message::Joined(joined) => {
                if self.reader.as_ref() == Some(&joined.who.name) {
                    self.come_back();
                }
                if let (Some(was), Some(index)) = (joined.was, self.visit.round) {
                    let change = Renaming { line: number, was, now: joined.who.name };
                    self.record.rounds[index].1.renamings.push(change);
                }
                self.see_room(number, &joined.config, joined.commitment, joined.next)?
            }
            Message::Table(table) => {
                self.come_back();
                self.see_room(number, &table.config, table.view.commitment, table.view.next)?;
                // A sealed deck's proof is shown between rounds too, for a card that is shown then.
                let is_news =
                    self.visit.round.is_none() && self.is_sealed() && !self.visit.saw_a_deal;
                if table.view.playing || is_news {
                    self.round_in_play(number)?.lines.push((number, line));
                }
            }
            Message::Cut { word, next } => {
                self.expect_next(number, next)?;
                self.visit.cut = Some((number, word));
            }
            Message::Shuffle(shuffle) if shuffle.is_refill => {
                self.round_in_play(number)?;
                let refill = self.shuffle(number, &shuffle)?;
                let round = self.round_in_play(number)?;
                round.shoes.push(Some(refill));
                round.lines.push((number, line));
            }
            Message::Shuffle(shuffle) => self.replace_shoe(number, &shuffle)?,
            Message::Reveal(reveal) => self.reveal(number, *reveal)?,
            Message::Round { start, .. } => {
                self.open_round(number, start)?;
                self.round_in_play(number)?.opening = Some((number, line));
            }
            Message::RoundEnd { .. } => self.round_in_play(number)?.end = Some(number),
            _ => {}
        }
        Ok(())
    }

    fn come_back(&mut self) {
        if self.visit.is_ending {
            self.visit = Visit::default();
        }
    }

    fn is_sealed(&self) -> bool {
        self.shoe_in_play().is_some_and(|shoe| self.record.shoes[shoe.index].is_sealed)
    }

    fn shoe_in_play(&self) -> Option<Label> {
        self.visit.owed.last().copied()
    }

    fn fault(&self, line: usize, problem: impl Into<String>) -> Fault {
        Fault::at(line, self.shoe_in_play(), problem)
    }

    fn see_room(
        &mut self,
        line: usize,
        room: &RoomConfig,
        in_play: Option<Commitment>,
        next: Option<Commitment>,
    ) -> Result<(), Fault> {
        // A seed is committed to in one way for a sealed deck, and in another for a shoe.
        let seals = |rules: Rules| rules.decks().is_none();
        let is_another_kind = self.visit.rules.map(seals) != Some(seals(room.settings.rules));
        if self.is_sealed() && in_play.is_none() {
            self.visit.owed.clear();
        }
        if self.visit.room.as_ref() != Some(&room.name)
            || is_another_kind && (self.visit.owed.is_empty() || self.is_sealed())
        {
            let (name, rules) = (Some(room.name.clone()), Some(room.settings.rules));
            self.visit = Visit { room: name, rules, ..Visit::default() };
            if let Some(commitment) = in_play {
                // Whoever comes back may find the shoe that they left.
                let shoe = self.unrevealed(commitment).unwrap_or_else(|| self.add_shoe(commitment));
                self.visit.owed.push(shoe);
            }
        }
        self.visit.rules = Some(room.settings.rules);
        if in_play != self.shoe_in_play().map(|shoe| shoe.commitment) {
            return Err(self.fault(line, "this is not the commitment of the shoe in play"));
        }
        next.map_or(Ok(()), |next| self.expect_next(line, next))
    }

    fn expect_next(&mut self, line: usize, next: Commitment) -> Result<(), Fault> {
        let (earlier, promised) = *self.visit.next.get_or_insert((line, next));
        if next == promised {
            return Ok(());
        }
        let shoe = Label { index: self.record.shoes.len(), commitment: promised };
        let problem = format!("the commitment is {next}, but line {earlier} promised {promised}");
        Err(Fault::at(line, Some(shoe), problem))
    }

    fn unrevealed(&self, commitment: Commitment) -> Option<Label> {
        let latest = self.record.shoes.iter().rfind(|shoe| shoe.label.commitment == commitment)?;
        latest.revealed.is_none().then_some(latest.label)
    }

    fn add_shoe(&mut self, commitment: Commitment) -> Label {
        let label = Label { index: self.record.shoes.len(), commitment };
        let decks = self.visit.rules.and_then(|rules| rules.decks());
        let is_sealed = self.visit.rules.is_some() && decks.is_none();
        let shoe = Shoe { label, shuffled: None, decks, is_sealed, revealed: None, matched: 0 };
        self.record.shoes.push(shoe);
        label
    }

    fn shuffle(&mut self, line: usize, shuffle: &Shuffle) -> Result<Label, Fault> {
        self.expect_next(line, shuffle.commitment)?;
        self.visit.next = Some((line, shuffle.next));
        let shoe = self.add_shoe(shuffle.commitment);
        self.record.shoes[shoe.index].is_sealed |=
            self.visit.rules.is_none() && !shuffle.hashes.is_empty();
        self.record.shoes[shoe.index].shuffled = Some((line, shuffle.clone()));
        self.visit.owed.push(shoe);
        match self.visit.cut.take() {
            Some((taken, word)) if !shuffle.cuts.contains(&word) => {
                Err(self.fault(line, format!("your cut \"{word}\" of line {taken} is left out")))
            }
            _ => Ok(shoe),
        }
    }

    fn replace_shoe(&mut self, line: usize, shuffle: &Shuffle) -> Result<(), Fault> {
        if self.is_sealed() {
            self.visit.owed.clear();
        }
        if let Some(&withheld) = self.visit.owed.first() {
            let problem = "a new shoe is shuffled, but this one was not revealed";
            return Err(Fault::at(line, Some(withheld), problem));
        }
        self.close_round(line, Sequel::Replaced);
        self.shuffle(line, shuffle).map(drop)
    }

    fn reveal(&mut self, line: usize, reveal: Reveal) -> Result<(), Fault> {
        if let Some(shoe) = self.unrevealed(reveal.commitment) {
            self.visit.owed.retain(|owed| owed.index != shoe.index);
            return self.record.shoes[shoe.index].reveal(line, reveal);
        }
        // A shoe that ran dry just before the reader arrived is revealed to them too.
        let may_be_unseen = !self.visit.saw_a_deal || self.visit.room.is_none();
        if may_be_unseen && reveal.seed.commitment() == reveal.commitment {
            return Ok(());
        }
        let problem = format!("{} is revealed, which is another commitment", reveal.commitment);
        Err(Fault::at(line, self.visit.owed.first().copied(), problem))
    }

    fn open_round(&mut self, line: usize, start: RoundStart) -> Result<(), Fault> {
        let offset = start.offset;
        match self.shoe_in_play() {
            None if self.visit.room.is_some() => {
                return Err(self.fault(line, "this round has no shoe: a shuffle line is missing"));
            }
            // Only a new shoe closes the last round before the next one opens.
            Some(_) if self.visit.saw_a_deal && self.visit.round.is_none() && offset > 0 => {
                return Err(self.fault(line, format!("the round begins {offset} cards down")));
            }
            _ => {}
        }
        self.close_round(line, Sequel::DealtFrom { offset });
        self.add_round(Some(start));
        Ok(())
    }

    fn close_round(&mut self, line: usize, sequel: Sequel) {
        self.visit.saw_a_deal = true;
        if let Some(index) = self.visit.round.take() {
            let round = &mut self.record.rounds[index].1;
            round.end.get_or_insert(line);
            round.sequel = Some((line, sequel));
        }
    }

    fn add_round(&mut self, start: Option<RoundStart>) -> usize {
        let (rules, shoes) = (self.visit.rules, vec![self.shoe_in_play()]);
        let (lines, renamings) = (Vec::new(), Vec::new());
        let round =
            Round { shoes, start, opening: None, lines, renamings, end: None, sequel: None };
        self.record.rounds.push((rules, round));
        *self.visit.round.insert(self.record.rounds.len() - 1)
    }

    fn round_in_play(&mut self, line: usize) -> Result<&mut Round<'a>, Fault> {
        let index = match self.visit.round {
            Some(index) if self.record.rounds[index].1.end.is_none() => index,
            None if !self.visit.saw_a_deal => self.add_round(None),
            _ => return Err(self.fault(line, "no round is in play: a round line is missing")),
        };
        Ok(&mut self.record.rounds[index].1)
    }
}
