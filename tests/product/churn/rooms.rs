//! The rooms that the churn passes through. Their clocks are short, since many never move.

use rand::RngExt;
use rand::rngs::StdRng;

pub const CASINO: &str = "casino min=1 max=2000";
const GAMES: [&str; 6] = [CASINO, CASINO, CASINO, "classic", "simple", "war"];

pub fn random_room(rng: &mut StdRng) -> (String, &'static str) {
    let index = rng.random_range(0..GAMES.len());
    (format!("room{index}-{}", rng.random_range(0..2)), GAMES[index])
}

pub fn join(rng: &mut StdRng, name: &str) -> String {
    let (room, game) = random_room(rng);
    format!("JOIN {name} {room} {game} players=1 turn=0.1 wait=0.02")
}
