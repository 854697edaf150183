//! Checks a round of blackjack in a transcript.

mod draws;
mod run;
mod steps;
