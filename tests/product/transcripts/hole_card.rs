//! Nothing that anyone is sent depends on the hole card before it is turned.

use super::stage::{Heard, play};

/// Everything that anyone can ask for in mid-round.
const PRYING: &str = "\
ann bob cy plain color robot> LOOK
ann bob cy plain color robot> SCORE
ann bob cy plain color robot> RULES
ann bob cy plain color robot> ROOMS";

/// Three players and three watchers, one of each in every mode, up to the last move of a round.
/// With no clock, the keys are all that differs from one run to the next.
fn all_but_the_last_move(up: &str, hole: &str) -> String {
    let insurance = if up.starts_with('A') {
        format!("{PRYING}\nann> HINT\nann> INSURE\nbob> HINT\nbob> NO\ncy> HINT\ncy> YES")
    } else {
        String::new()
    };
    format!(
        r#"server --seed 7 --rules "casino turn=0 players=3" --stack "{up} 8H 5C TD 8S 6C 2D {hole} 3H 2S TC 4H"
json ann robot
cy color> MODE COLOR
ann> JOIN ann
bob> JOIN bob
cy> JOIN cy
plain color> WATCH main
ann bob cy> COACH ON
ann bob cy> BET 10
robot> WATCH main
{insurance}
{PRYING}
ann> HINT
ann> SPLIT
ann> HINT
ann> STAND
ann> STAND
bob> HINT
bob> DOUBLE
cy> HINT
cy> HIT
cy> HINT
{PRYING}
"#
    )
}

fn heard(transcript: &str) -> Vec<Heard> {
    let mut heard = play("hole card", transcript).unwrap_or_else(|failure| panic!("{failure}"));
    heard.retain(|(_, line)| !line.contains("RESUME") && !line.starts_with(r#"{"type":"key""#));
    heard
}

#[test]
fn swapping_the_hole_card_changes_no_byte_until_it_is_turned() {
    // With no peek, a peek under a ten, and insurance and a peek under an ace.
    for (up, holes) in [("6H", ["AD", "KS"]), ("KH", ["2C", "QS"]), ("AH", ["5D", "9S"])] {
        let rounds = holes.map(|hole| all_but_the_last_move(up, hole));
        let [one, other] = rounds.each_ref().map(|round| heard(round));
        assert_eq!(one, other, "under {up}");

        let [one, other] = rounds.map(|round| heard(&format!("{round}cy> STAND")));
        for name in ["ann", "bob", "cy", "plain", "color", "robot"] {
            let own = |heard: &&Heard| heard.0 == name;
            assert!(one.iter().filter(own).ne(other.iter().filter(own)), "{name} sees it turned");
        }
    }
}
