use derive_more::Display;

use crate::cards::Commitment;

/// Names a shoe by its turn in the transcript, and by its commitment as text mode shortens it.
#[derive(Clone, Copy, Debug, Display)]
#[display("shoe {} ({commitment:.8})", index + 1)]
pub struct Label {
    pub index: usize,
    pub commitment: Commitment,
}
