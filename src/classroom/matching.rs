//! Finds which students of a class list are entrants already, though the list has been sorted,
//! added to or corrected since.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use super::class_list::ClassList;
use super::identity::Identity;
use super::student::{Columns, Student};

/// Of the rows that share a name or an id, each is compared with only so many on either side of
/// its own place among them. That keeps the work linear.
const NEIGHBOURS: usize = 16;

/// For each student, the index of the entrant who is the same person, if there is one. `columns`
/// are those of the `entrants`.
pub fn match_entrants(
    list: &ClassList,
    entrants: &[&Student],
    columns: &Columns,
) -> Vec<Option<usize>> {
    // The entrants as this list would have them, so that cells can be compared in order.
    let places = columns.clone().place(&list.columns.headings);
    let as_listed = |entrant: &&Student| Student {
        name: entrant.name.clone(),
        cells: places.iter().map(|&place| entrant.cell(place).to_owned()).collect(),
    };
    let entrants: Vec<_> = entrants.iter().map(as_listed).collect();
    let [students, entrants] =
        [&list.students, &entrants].map(|rows| Identity::of_all(rows, &list.columns.headings));
    let mut pairing = Pairing {
        matches: vec![None; students.len()],
        is_taken: vec![false; entrants.len()],
        students: &students,
        entrants: &entrants,
    };
    // The surest test goes first, so that a weaker one cannot take its entrant.
    pairing.pair(|own| vec![(&own.student.name, &own.student.cells)], |_, _| true);
    pairing.pair(|own| own.ids.iter().collect(), Identity::has_same_id);
    pairing.pair(|own| vec![&own.words], Identity::has_same_name);
    pairing.matches
}

struct Pairing<'a> {
    students: &'a [Identity<'a>],
    entrants: &'a [Identity<'a>],
    matches: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a> Pairing<'a> {
    /// Pairs those who share one of their `keys` and are the same, the most alike first.
    fn pair<K: Hash + Eq>(
        &mut self,
        keys: impl Fn(&'a Identity<'a>) -> Vec<K>,
        is_same: impl Fn(&Identity<'a>, &Identity<'a>) -> bool,
    ) {
        let mut groups: HashMap<K, (Vec<usize>, usize)> = HashMap::new();
        for index in (0..self.entrants.len()).filter(|&index| !self.is_taken[index]) {
            for key in keys(&self.entrants[index]) {
                groups.entry(key).or_default().0.push(index);
            }
        }
        let mut pairs = Vec::new();
        for row in (0..self.students.len()).filter(|&row| self.matches[row].is_none()) {
            let (student, mut near) = (&self.students[row], Vec::new());
            for key in keys(student) {
                let Some((group, seen)) = groups.get_mut(&key) else { continue };
                let first = (*seen).min(group.len()).saturating_sub(NEIGHBOURS);
                near.extend(group[first..].iter().copied().take(2 * NEIGHBOURS));
                *seen += 1;
            }
            near.sort_unstable();
            near.dedup();
            near.retain(|&index| is_same(student, &self.entrants[index]));
            let likeness = |index: usize| in_common(student.student, self.entrants[index].student);
            pairs.extend(near.into_iter().map(|index| (Reverse(likeness(index)), row, index)));
        }
        pairs.sort_unstable();
        for (_, row, index) in pairs {
            if self.matches[row].is_none() && !std::mem::replace(&mut self.is_taken[index], true) {
                self.matches[row] = Some(index);
            }
        }
    }
}

/// Picks between namesakes.
fn in_common(one: &Student, other: &Student) -> usize {
    one.cells.iter().zip(&other.cells).filter(|(one, other)| one == other).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(before: &str, after: &str) -> Vec<Option<usize>> {
        let [before, after] = [before, after].map(|text| ClassList::read(text.as_bytes(), None));
        let ClassList { students, columns, .. } = before.unwrap();
        match_entrants(&after.unwrap(), &Vec::from_iter(&students), &columns)
    }

    #[test]
    fn a_crowd_of_namesakes_keeps_its_order_when_every_row_changes() {
        let list = |mark: &str| format!("Name,Quiz\n{}", format!("Wei,{mark}\n").repeat(500));
        for mark in ["1", "2"] {
            assert!(matches(&list("1"), &list(mark)).into_iter().eq((0..500).map(Some)));
        }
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
