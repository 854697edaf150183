//! Finds which students of a class list are entrants already, though the list has been sorted,
//! added to or corrected since.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::Student;
use super::class_list::{Meaning, meaning};
use super::player_name::name_words;

/// What tells one student from another.
struct Identity<'a> {
    student: &'a Student,
    /// Of the name, in lower case. Their order does not count.
    words: BTreeSet<String>,
    /// Student numbers, addresses and logins, by heading.
    ids: HashMap<String, String>,
}

impl<'a> Identity<'a> {
    fn of(student: &'a Student) -> Self {
        let ids = student
            .cells
            .iter()
            .filter(|(heading, value)| meaning(heading) == Some(Meaning::Id) && !value.is_empty());
        // A spreadsheet drops a number's leading zeros.
        let ids = ids.map(|(heading, value)| {
            (heading.to_lowercase(), value.trim_start_matches('0').to_lowercase())
        });
        let words = name_words(&student.name.to_lowercase()).into_iter().collect();
        Self { student, words, ids: ids.collect() }
    }

    /// For each kind of id that both have, whether it is the same.
    fn compare_ids(&self, other: &Self) -> impl Iterator<Item = bool> {
        self.ids.iter().filter_map(|(heading, id)| Some(other.ids.get(heading)? == id))
    }

    fn has_same_row(&self, other: &Self) -> bool {
        self.student == other.student
    }

    /// One id is not enough by itself: each section's list may count from 1.
    fn has_same_id(&self, other: &Self) -> bool {
        let same_ids = self.compare_ids(other).filter(|&same| same).count();
        same_ids > 1 || (same_ids == 1 && self.has_similar_name(other))
    }

    fn has_similar_name(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|identity| identity.student.name.to_lowercase());
        !self.words.is_disjoint(&other.words)
            || strsim::normalized_levenshtein(&own, &others) >= 0.75
    }

    fn has_same_name(&self, other: &Self) -> bool {
        self.words == other.words && self.compare_ids(other).all(|same| same)
    }

    /// Picks between namesakes.
    fn cells_in_common(&self, other: &Self) -> usize {
        self.student.cells.iter().filter(|cell| other.student.cells.contains(cell)).count()
    }
}

/// For each student, the index of the entrant who is the same person, if there is one.
pub fn match_entrants(students: &[Student], entrants: &[&Student]) -> Vec<Option<usize>> {
    let students: Vec<_> = students.iter().map(Identity::of).collect();
    let entrants: Vec<_> = entrants.iter().copied().map(Identity::of).collect();
    let mut matches = vec![None; students.len()];
    let mut unmatched: BTreeSet<usize> = (0..entrants.len()).collect();
    // The surest test goes first, so that a weaker one cannot take its entrant.
    for is_same in [Identity::has_same_row, Identity::has_same_id, Identity::has_same_name] {
        let mut pairs = Vec::new();
        for (row, student) in students.iter().enumerate().filter(|(row, _)| matches[*row].is_none())
        {
            let same = unmatched.iter().filter(|&&index| is_same(student, &entrants[index]));
            pairs.extend(
                same.map(|&index| (Reverse(student.cells_in_common(&entrants[index])), row, index)),
            );
        }
        pairs.sort_unstable();
        for (_, row, index) in pairs {
            if matches[row].is_none() && unmatched.remove(&index) {
                matches[row] = Some(index);
            }
        }
    }
    matches
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::classroom::ClassList;

    fn matches(before: &str, after: &str) -> Vec<Option<usize>> {
        let read = |text: &str| ClassList::read(text.as_bytes(), None).unwrap().students;
        match_entrants(&read(after), &read(before).iter().collect::<Vec<_>>())
    }

    #[test]
    fn names_match_in_any_order_case_or_form() {
        let after = "Cy Young\nHOPPER, Grace\nAda  Lovelace";
        assert_eq!(matches("Ada Lovelace\nGrace Hopper", after), [None, Some(1), Some(0)]);
    }

    #[test]
    fn one_more_namesake_is_one_more_student() {
        assert_eq!(matches("Wei\nWei", "Wei\nWei\nWei"), [Some(0), Some(1), None]);
    }

    #[test]
    fn namesakes_are_told_apart_by_their_other_cells() {
        let before = "Name,Section,Quiz\nWei,A,1\nWei,B,2";
        assert_eq!(matches(before, "Name,Section,Quiz\nWei,B,7\nWei,A,8"), [Some(1), Some(0)]);
        let after = "Name,Section,Quiz\nWei,C,0\nWei,B,7\nWei,A,8";
        assert_eq!(matches(before, after), [None, Some(1), Some(0)]);
    }

    #[test]
    fn an_id_outlasts_a_change_of_name_and_a_namesake_does_not_inherit_it() {
        let before = "Name,ID\nAda Byron,007\nWei Zhang,8\nGrase,10";
        let after = "Name,ID\nWei Zhang,9\nAda Lovelace,7\nGrace,10";
        assert_eq!(matches(before, after), [None, Some(0), Some(2)]);
    }

    #[test]
    fn another_section_may_use_the_same_numbers() {
        assert_eq!(matches("ID,Name\n1,Ada Lovelace", "ID,Name\n1,Grace Hopper"), [None]);
    }
}
