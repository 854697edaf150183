use serde::{Deserialize, Serialize};

use super::MoveName;

/// Differences below this are rounding, not a mistake.
const NOISE: f64 = 1e-12;

/// The expected return of each move on offer, in initial bets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Advice(#[serde(with = "tuple_vec_map")] Vec<(MoveName, f64)>);

impl Advice {
    pub fn iter(&self) -> impl Iterator<Item = (MoveName, f64)> {
        self.0.iter().copied()
    }

    pub fn get(&self, action: impl Into<MoveName>) -> Option<f64> {
        let action = action.into();
        self.iter().find(|&(known, _)| known == action).map(|(_, value)| value)
    }

    /// The move that is worth most, with its value. Of equals, the first.
    pub fn best(&self) -> Option<(MoveName, f64)> {
        self.iter().reduce(|best, other| if other.1 > best.1 { other } else { best })
    }

    /// How much less than the best move `action` is worth. A move that is not on offer cannot be
    /// made, and costs nothing.
    pub fn cost(&self, action: impl Into<MoveName>) -> f64 {
        let cost = self.best().zip(self.get(action)).map(|((_, best), value)| best - value);
        cost.filter(|&cost| cost > NOISE).unwrap_or(0.0)
    }
}

impl<M: Into<MoveName>> FromIterator<(M, f64)> for Advice {
    fn from_iter<I: IntoIterator<Item = (M, f64)>>(values: I) -> Self {
        Self(values.into_iter().map(|(action, value)| (action.into(), value)).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HIT: MoveName = MoveName::new("hit");
    const STAND: MoveName = MoveName::new("stand");

    #[test]
    fn a_move_costs_its_distance_from_the_best() {
        let advice = Advice::from_iter([(HIT, -0.75), (STAND, -0.25)]);
        assert_eq!(advice.best(), Some((STAND, -0.25)));
        assert_eq!([HIT, STAND].map(|action| advice.cost(action)), [0.5, 0.0]);
    }

    #[test]
    fn a_tie_within_rounding_costs_nothing() {
        assert_eq!(Advice::from_iter([(HIT, 0.1 + 0.2), (STAND, 0.3)]).cost(STAND), 0.0);
    }

    #[test]
    fn json_maps_each_move_to_its_value() {
        let advice = Advice::from_iter([(HIT, 0.25), (STAND, -0.5)]);
        assert_eq!(serde_json::to_string(&advice).unwrap(), r#"{"hit":0.25,"stand":-0.5}"#);
    }
}
