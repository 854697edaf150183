//! The two halves of the comparison with PokerKit, which tests/pokerkit runs.

use std::time::Instant;
use std::{env, fs};

use serde::Deserialize;
use serde_json::json;

use super::support::{Play, deck, player, random, random_action, random_opening};
use crate::cards::Card;
use crate::games::holdem::phh;

#[derive(Deserialize)]
struct Recorded {
    blinds: [u32; 2],
    ante: u32,
    stacks: Vec<u32>,
    holes: Vec<[Card; 2]>,
    board: Vec<Card>,
    turns: Vec<Turn>,
    #[serde(rename = "final")]
    final_stacks: Vec<u32>,
    /// How many odd chips of split pots PokerKit may have given to another winner.
    #[serde(default)]
    slack: u32,
}

#[derive(Deserialize)]
struct Turn {
    seat: u8,
    call: u32,
    min: Option<u32>,
    max: Option<u32>,
    #[serde(rename = "move")]
    action: String,
    amount: Option<u32>,
}

#[test]
#[ignore = "reads the file of hands that HOLDEM_HANDS names"]
fn recorded_hands_give_the_same_prompts_and_stacks() {
    let file = fs::read_to_string(env::var("HOLDEM_HANDS").unwrap()).unwrap();
    let hands: Vec<Recorded> =
        file.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let start = Instant::now();
    for (hand, line) in hands.into_iter().zip(file.lines()) {
        let stakes = [hand.blinds[0], hand.blinds[1], hand.ante];
        let mut play =
            Play::with_cards(stakes, &hand.stacks, hand.holes.as_flattened(), &hand.board);
        for turn in hand.turns {
            assert!(!play.hand.is_over(), "{line}");
            let name = player(turn.seat).name;
            assert_eq!(play.prompt(), (name.as_str(), turn.call, turn.min.zip(turn.max)), "{line}");
            let amount = turn.amount.map(|total| total.to_string()).unwrap_or_default();
            play = play.after(&format!("{} {amount}", turn.action));
        }
        let mut stacks = play.final_stacks().into_iter().zip(hand.final_stacks);
        assert!(stacks.all(|(ours, theirs)| ours.abs_diff(theirs) <= hand.slack), "{line}");
    }
    assert!(!file.is_empty());
    let (count, time) = (file.lines().count(), start.elapsed().as_secs_f64());
    println!("{count} hands agree, at {:.0} a second", count as f64 / time);
}

#[test]
#[ignore = "writes to the file that HOLDEM_HISTORIES names"]
fn histories_are_written_for_pokerkit_to_replay() {
    let mut rng = random(5);
    let histories = (0..2000).map(|number| {
        let opening = random_opening(&mut rng);
        let play = Play::deal(opening.clone(), deck(number));
        let play = play.finish(|turn| random_action(turn, &mut rng));
        format!("{}\n", json!(phh::write(number, &opening, &play.events_for(opening.order[0].id))))
    });
    fs::write(env::var("HOLDEM_HISTORIES").unwrap(), histories.collect::<String>()).unwrap();
}
