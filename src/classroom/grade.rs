//! From a result to a grade.

use std::str::FromStr;

use super::class_list::identifies;
use super::standings::{Figures, Standings};
use super::student::{Columns, Student};

/// A straight line between two results.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// This result, or a better, earns all of the points.
    pub full: f64,
    /// This, or a worse, earns none.
    pub zero: f64,
}

impl Scale {
    /// In a league, doing as well as the house's best earns everything. Otherwise perfect play
    /// does, and playing as the dealer does earns about half.
    pub fn usual(standings: &Standings) -> Self {
        let house = standings.lines.iter().filter(|line| line.row.is_none());
        match house.filter_map(|line| line.figures.as_ref()).map(result).reduce(f64::max) {
            Some(points) => Self { full: points.max(1.0), zero: 0.0 },
            None => Self { full: 0.0, zero: 10.0 },
        }
    }

    /// From 0 to 1.
    pub fn share(self, figures: &Figures) -> f64 {
        // Adding zero turns -0 into 0.
        ((result(figures) - self.zero) / (self.full - self.zero)).clamp(0.0, 1.0) + 0.0
    }
}

fn result(figures: &Figures) -> f64 {
    match *figures {
        Figures::Attempt { cost, .. } => cost,
        Figures::League { points, .. } => points.into(),
    }
}

impl FromStr for Scale {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
        let both = text.split_once(':').and_then(|(full, zero)| number(full).zip(number(zero)));
        both.filter(|(full, zero)| full != zero)
            .map(|(full, zero)| Self { full, zero })
            .ok_or("give the result that earns all points and the one that earns none, as in 0.5:8")
    }
}

impl Columns {
    /// Those by which a gradebook finds its students. Any other could be taken for an assignment.
    pub fn identifying<'a>(
        &self,
        students: impl Iterator<Item = &'a Student> + Clone,
    ) -> Vec<usize> {
        let has_names = |column| students.clone().any(|own| own.cell(column) == own.name);
        let columns = 0..self.headings.len();
        columns.filter(|&column| identifies(&self.headings[column]) || has_names(column)).collect()
    }
}
