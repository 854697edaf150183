use crate::engine::keywords;

keywords! {
    pub enum Street {
        Preflop = "preflop",
        Flop = "flop",
        Turn = "turn",
        River = "river",
    }
}

impl Street {
    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    /// How many cards the board has on this street.
    pub fn board_size(self) -> usize {
        [0, 3, 4, 5][self as usize]
    }
}
