//! The one record of a room. It notes each change, so that the change can be stored or undone.

use super::{Charter, Member, Progress, RoomKey};
use crate::engine::{Name, PlayerId};

#[derive(Clone, Debug, PartialEq)]
pub struct RoomRecord {
    charter: Charter,
    progress: Progress,
    /// In the order of their ids.
    members: Vec<Member>,
    unsaved: Unsaved,
    /// What was there before each change that can still be undone, oldest first.
    before: Vec<Before>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Unsaved {
    is_new: bool,
    charter: bool,
    progress: bool,
    members: Vec<PlayerId>,
}

#[derive(Clone, Debug, PartialEq)]
enum Before {
    Unsaved(Unsaved),
    Charter(Charter),
    Progress(Progress),
    Member(PlayerId, Option<Member>),
}

/// All that the store lacks of a record.
#[derive(Clone, Debug)]
pub struct RoomChange {
    pub key: RoomKey,
    /// It takes the place of any room with that key.
    pub is_new: bool,
    pub charter: Option<Charter>,
    pub progress: Progress,
    pub members: Vec<Member>,
    pub forgotten: Vec<PlayerId>,
}

impl RoomRecord {
    /// A room that is not stored yet.
    pub fn new(charter: Charter) -> Self {
        let mut new = Self::stored(charter, Progress::default(), Vec::new());
        new.store_afresh();
        new
    }

    pub fn stored(charter: Charter, progress: Progress, mut members: Vec<Member>) -> Self {
        members.sort_unstable_by_key(|member| member.id);
        Self { charter, progress, members, unsaved: Unsaved::default(), before: Vec::new() }
    }

    pub fn charter(&self) -> &Charter {
        &self.charter
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        Some(&self.members[self.index_of(id).ok()?])
    }

    pub fn ids(&self, wanted: impl Fn(&Member) -> bool) -> Vec<PlayerId> {
        self.members.iter().filter(|member| wanted(member)).map(|member| member.id).collect()
    }

    fn index_of(&self, id: PlayerId) -> Result<usize, usize> {
        self.members.binary_search_by_key(&id, |member| member.id)
    }

    pub fn edit_charter(&mut self) -> &mut Charter {
        self.note(Before::Charter(self.charter.clone()));
        self.unsaved.charter = true;
        &mut self.charter
    }

    pub fn edit_progress(&mut self) -> &mut Progress {
        self.note(Before::Progress(self.progress.clone()));
        self.unsaved.progress = true;
        &mut self.progress
    }

    /// Does nothing to someone who is not a member.
    pub fn edit(&mut self, id: PlayerId, change: impl FnOnce(&mut Member)) {
        if let Some(mut member) = self.member(id).cloned() {
            change(&mut member);
            self.replace(id, Some(member));
        }
    }

    /// An edit that stands, whether or not it can be stored.
    pub fn amend(&mut self, id: PlayerId, change: impl FnOnce(&mut Member)) {
        self.edit(id, change);
        self.confirm();
    }

    pub fn edit_each(&mut self, change: impl Fn(&mut Member)) {
        self.ids(|_| true).into_iter().for_each(|id| self.edit(id, &change));
    }

    /// Makes the player a member, or gives one their new name.
    pub fn enrol(&mut self, id: PlayerId, name: &Name) {
        let (access, results) = Default::default();
        let new = Member { id, name: name.clone(), access, results };
        let known = self.member(id).cloned();
        self.replace(id, Some(Member { name: name.clone(), ..known.unwrap_or(new) }));
    }

    pub fn forget(&mut self, id: PlayerId) {
        self.replace(id, None);
    }

    fn replace(&mut self, id: PlayerId, new: Option<Member>) {
        if self.member(id) == new.as_ref() {
            return;
        }
        let old = self.put(id, new);
        self.note(Before::Member(id, old));
        if let Err(index) = self.unsaved.members.binary_search(&id) {
            self.unsaved.members.insert(index, id);
        }
    }

    fn note(&mut self, before: Before) {
        if self.before.is_empty() {
            self.before.push(Before::Unsaved(self.unsaved.clone()));
        }
        self.before.push(before);
    }

    fn put(&mut self, id: PlayerId, new: Option<Member>) -> Option<Member> {
        match (self.index_of(id), new) {
            (Ok(index), Some(new)) => Some(std::mem::replace(&mut self.members[index], new)),
            (Ok(index), None) => Some(self.members.remove(index)),
            (Err(index), new) => {
                self.members.splice(index..index, new);
                None
            }
        }
    }

    /// For a record that the store does not have.
    pub fn store_afresh(&mut self) {
        let members = self.ids(|_| true);
        self.unsaved = Unsaved { is_new: true, charter: true, progress: true, members };
    }

    pub fn has_unsaved(&self) -> bool {
        self.unsaved != Unsaved::default()
    }

    pub fn unsaved(&self) -> RoomChange {
        let Unsaved { is_new, charter, ref members, .. } = self.unsaved;
        RoomChange {
            key: self.charter.key.clone(),
            is_new,
            charter: charter.then(|| self.charter.clone()),
            progress: self.progress.clone(),
            members: members.iter().filter_map(|&id| self.member(id).cloned()).collect(),
            forgotten: members.iter().copied().filter(|&id| self.member(id).is_none()).collect(),
        }
    }

    pub fn mark_saved(&mut self) {
        self.unsaved = Unsaved::default();
        self.confirm();
    }

    /// The changes so far stand, whether or not they are stored yet.
    pub fn confirm(&mut self) {
        self.before = Vec::new();
    }

    /// Takes back every change that has been neither saved nor confirmed.
    pub fn undo(&mut self) {
        while let Some(before) = self.before.pop() {
            match before {
                Before::Unsaved(unsaved) => self.unsaved = unsaved,
                Before::Charter(charter) => self.charter = charter,
                Before::Progress(progress) => self.progress = progress,
                Before::Member(id, member) => drop(self.put(id, member)),
            }
        }
    }
}
