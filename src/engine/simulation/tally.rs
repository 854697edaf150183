use derive_more::Add;

/// Whole-number observations, summed exactly so that their order cannot matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Add)]
pub struct Tally {
    count: u64,
    sum: i64,
    squares: u128,
}

impl Tally {
    pub fn record(&mut self, value: i64) {
        self.count += 1;
        self.sum += value;
        self.squares += u128::from(value.unsigned_abs()).pow(2);
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count as f64
    }

    /// The standard error of the mean, which takes two observations to estimate.
    pub fn standard_error(&self) -> Option<f64> {
        let spread = (self.squares as f64 - self.sum as f64 * self.mean()).max(0.0);
        let count = self.count as f64;
        (self.count > 1).then(|| (spread / (count - 1.0) / count).sqrt())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tally(values: &[i64]) -> Tally {
        let mut tally = Tally::default();
        values.iter().for_each(|&value| tally.record(value));
        tally
    }

    #[test]
    fn two_observations_are_a_standard_error_from_their_mean() {
        let both = tally(&[-1]) + tally(&[5]);
        assert_eq!((both.count(), both.mean(), both.standard_error()), (2, 2.0, Some(3.0)));
        assert_eq!(tally(&[5]).standard_error(), None);
    }
}
