use serde::{Serialize, Serializer};

use crate::game::{Move, Moves};

/// Differences below this are rounding, not a mistake.
const NOISE: f64 = 1e-12;

/// The expected return of each move on offer, in initial bets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Values {
    moves: Moves,
    by_move: [f64; Move::ALL.len()],
}

impl Values {
    pub fn iter(&self) -> impl Iterator<Item = (Move, f64)> + use<> {
        let by_move = self.by_move;
        self.moves.iter().map(move |action| (action, by_move[action as usize]))
    }

    pub fn get(&self, action: Move) -> Option<f64> {
        self.moves.contains(action).then(|| self.by_move[action as usize])
    }

    /// The move that is worth most. Of equals, the first.
    pub fn best(&self) -> Move {
        let best = self.iter().reduce(|best, other| if other.1 > best.1 { other } else { best });
        best.map_or(Move::Stand, |(action, _)| action)
    }

    /// What the best move is worth.
    pub fn best_value(&self) -> f64 {
        self.by_move[self.best() as usize]
    }

    /// How much less than the best move `action` is worth. A move that is not on offer cannot be
    /// made, and costs nothing.
    pub fn cost(&self, action: Move) -> f64 {
        let cost = self.get(action).map(|value| self.best_value() - value);
        cost.filter(|&cost| cost > NOISE).unwrap_or(0.0)
    }
}

impl FromIterator<(Move, f64)> for Values {
    fn from_iter<I: IntoIterator<Item = (Move, f64)>>(values: I) -> Self {
        let mut all = Self { moves: Moves::default(), by_move: [0.0; Move::ALL.len()] };
        for (action, value) in values {
            all.moves = all.moves.with(action, true);
            all.by_move[action as usize] = value;
        }
        all
    }
}

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_costs_its_distance_from_the_best() {
        let values = Values::from_iter([(Move::Hit, -0.75), (Move::Stand, -0.25)]);
        assert_eq!(values.best(), Move::Stand);
        assert_eq!([Move::Hit, Move::Stand].map(|action| values.cost(action)), [0.5, 0.0]);
    }

    #[test]
    fn a_tie_within_rounding_costs_nothing() {
        let values = Values::from_iter([(Move::Hit, 0.1 + 0.2), (Move::Stand, 0.3)]);
        assert_eq!(values.cost(Move::Stand), 0.0);
    }

    #[test]
    fn json_maps_each_move_to_its_value() {
        let values = Values::from_iter([(Move::Surrender, -0.5), (Move::Hit, 0.25)]);
        assert_eq!(serde_json::to_string(&values).unwrap(), r#"{"hit":0.25,"surrender":-0.5}"#);
    }
}
