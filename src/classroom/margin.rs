//! By how much a match was won, and how sure that is.

use serde::{Deserialize, Serialize};

/// For one side of a match, in big blinds per 100 hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Margin {
    pub raw: f64,
    /// With the luck of the cards taken out.
    pub score: f64,
    /// The standard error of `score`.
    pub error: f64,
}

impl Margin {
    /// As it is stored and shown, so that anyone can check the points from it.
    fn rounded(raw: f64, score: f64, error: f64) -> Self {
        // Adding zero turns -0 into 0.
        let [raw, score, error] = [raw, score, error].map(|x| (x * 1e4).round() / 1e4 + 0.0);
        Self { raw, score, error }
    }

    /// The other side's.
    pub fn reversed(self) -> Self {
        Self::rounded(-self.raw, -self.score, self.error)
    }

    pub fn points(self) -> u32 {
        match self.score {
            score if score.abs() <= 2.0 * self.error => 1,
            0.0.. => 2,
            _ => 0,
        }
    }

    /// Of matches of equal length.
    pub fn mean(all: &[Self]) -> Self {
        let (sum, count) =
            (|of: fn(&Self) -> f64| all.iter().map(of).sum::<f64>(), all.len().max(1));
        let error = sum(|own| own.error.powi(2)).sqrt();
        let [raw, score, error] =
            [sum(|own| own.raw), sum(|own| own.score), error].map(|sum| sum / count as f64);
        Self::rounded(raw, score, error)
    }
}

/// One side's hands so far, in big blinds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Winnings {
    hands: f64,
    won: f64,
    earned: f64,
    squares: f64,
}

impl Winnings {
    pub fn add(&mut self, won: f64, luck: f64) {
        self.hands += 1.0;
        self.won += won;
        self.earned += won - luck;
        self.squares += (won - luck).powi(2);
    }

    pub fn margin(self) -> Margin {
        let Self { hands, won, earned, squares } = self;
        let mean = earned / hands;
        // One hand shows no spread, and proves nothing.
        let variance =
            if hands > 1.0 { (squares - earned * mean) / (hands - 1.0) } else { squares };
        let error = (variance.max(0.0) / hands).sqrt();
        Margin::rounded(100.0 * won / hands, 100.0 * mean, 100.0 * error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn margin(hands: &[(f64, f64)]) -> Margin {
        let mut winnings = Winnings::default();
        hands.iter().for_each(|&(won, luck)| winnings.add(won, luck));
        winnings.margin()
    }

    #[test]
    fn the_error_is_that_of_the_mean_with_luck_taken_out() {
        // Less luck, 1 and 3: a mean of 2, a variance of 2, and so an error of 1.
        let two = margin(&[(11.0, 10.0), (-1.0, -4.0)]);
        assert_eq!(two, Margin { raw: 500.0, score: 200.0, error: 100.0 });
        let both = Margin::mean(&[Margin { error: 30.0, ..two }, Margin { error: 40.0, ..two }]);
        assert_eq!(both, Margin { error: 25.0, ..two });
    }

    #[test]
    fn a_win_takes_more_than_two_errors() {
        for (score, points) in [(20.1, [2, 0]), (20.0, [1, 1]), (0.0, [1, 1]), (-20.1, [0, 2])] {
            let own = Margin { raw: 0.0, score, error: 10.0 };
            assert_eq!([own.points(), own.reversed().points()], points);
        }
        assert_eq!(margin(&[(100.0, 0.0)]).points(), 1);
    }
}
