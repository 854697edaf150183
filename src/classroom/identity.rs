//! What tells one student from another.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::class_list::id_columns;
use super::player_name::name_words;
use super::student::Student;

pub(super) struct Identity<'a> {
    pub student: &'a Student,
    /// Of the name, in lower case and sorted, since their order does not count.
    pub words: Vec<String>,
    /// Student numbers, addresses and logins, each after its heading.
    pub ids: Vec<(String, String)>,
}

impl<'a> Identity<'a> {
    pub fn of_all(
        students: impl IntoIterator<Item = &'a Student>,
        headings: &[String],
    ) -> Vec<Self> {
        let columns = id_columns(headings);
        let identity = |student: &'a Student| {
            let filled = columns.iter().filter(|&&column| !student.cell(column).is_empty());
            // A spreadsheet drops a number's leading zeros.
            let ids = filled.map(|&column| {
                let value = student.cell(column).trim_start_matches('0');
                (headings[column].to_lowercase(), value.to_lowercase())
            });
            let mut words = name_words(&student.name.to_lowercase());
            words.sort_unstable();
            words.dedup();
            Self { student, words, ids: ids.collect() }
        };
        students.into_iter().map(identity).collect()
    }

    /// For each kind of id that both have, whether it is the same.
    fn compare_ids(&self, other: &Self) -> impl Iterator<Item = bool> {
        self.ids.iter().filter_map(|(heading, id)| {
            other.ids.iter().find(|(own, _)| own == heading).map(|(_, others)| others == id)
        })
    }

    /// One id is not enough by itself: each section's list may count from 1.
    pub fn has_same_id(&self, other: &Self) -> bool {
        let same_ids = self.compare_ids(other).filter(|&same| same).count();
        same_ids > 1 || (same_ids == 1 && self.has_similar_name(other))
    }

    fn has_similar_name(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|identity| identity.student.name.to_lowercase());
        self.words.iter().any(|word| other.words.contains(word))
            || strsim::normalized_levenshtein(&own, &others) >= 0.75
    }

    pub fn has_same_name(&self, other: &Self) -> bool {
        self.words == other.words && self.compare_ids(other).all(|same| same)
    }
}

/// All that stays of a deleted student: hashes, by which their row is known if it comes again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trace {
    pub name: u32,
    ids: Vec<u32>,
}

impl Trace {
    pub fn of_all<'a>(
        students: impl IntoIterator<Item = &'a Student>,
        headings: &[String],
    ) -> Vec<Self> {
        let hash = |text: &str| u32::from_be_bytes(Sha256::digest(text).as_chunks().0[0]);
        let trace = |Identity { words, ids, .. }| {
            let name = words.join(" ");
            let ids = ids.iter().map(|(_, id)| hash(&format!("{name} {id}")));
            Self { name: hash(&name), ids: ids.collect() }
        };
        Identity::of_all(students, headings).into_iter().map(trace).collect()
    }

    /// A namesake with other ids is someone else.
    pub fn fits(&self, other: &Self) -> bool {
        let has_none = self.ids.is_empty() || other.ids.is_empty();
        self.name == other.name && (has_none || self.ids.iter().any(|id| other.ids.contains(id)))
    }
}
