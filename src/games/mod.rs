//! The games that there are. Each is all in its own folder, and this is the only list of them.

mod any;
pub mod blackjack;
#[cfg(test)]
mod high_card;
mod rules;
pub mod war;

pub use rules::Preset;

any::any_game! {
    Blackjack(blackjack::Rules),
    War(war::Rules),
    #[cfg(test)]
    HighCard(high_card::HighCard),
}
