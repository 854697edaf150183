//! Blackjack in words: in full for someone who plays alone, and in brief at a shared table.

mod advice;
mod alone;
mod explain;
mod narration;
mod phrases;
mod shared;
