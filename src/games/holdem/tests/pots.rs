//! Who shows, and who wins what. Players are listed from the button's left.

use super::support::{Play, seat};
use crate::games::holdem::moves::Action;
use crate::testing::cards;

const BLANKS: &str = "2C 7D 9H 3S 8C";

fn all_in(stacks: &[u32], holes: &str) -> Vec<u32> {
    let play = Play::at_5_10(stacks, holes, BLANKS);
    play.finish(|turn| turn.max.map_or(turn.check_or_call(), Action::Raise)).final_stacks()
}

#[test]
fn each_wins_from_each_no_more_than_they_put_in() {
    assert_eq!(all_in(&[50, 100, 300], "AH AD KH KD QH QD"), [150, 100, 200]);
    assert_eq!(all_in(&[50, 50, 100, 100], "AH AD AC AS KH KD QH QD"), [100, 100, 100, 0]);
    assert_eq!(all_in(&[98, 102], "AH AD KH KD"), [196, 4]);
}

#[test]
fn three_chips_in_the_big_blind_can_win_nine() {
    let play = Play::at_5_10(&[100, 3, 100], "KH KD AH AD QH QD", BLANKS).checked_down();
    assert_eq!(play.final_stacks(), [104, 9, 90]);
}

#[test]
fn an_ante_that_cannot_be_matched_is_returned() {
    let play = Play::with_cards([5, 10, 4], &[100, 3], &cards("KH KD AH AD"), &cards(BLANKS));
    assert_eq!(play.final_stacks(), [97, 6]);
}

#[test]
fn the_wheel_is_a_straight_and_only_five_cards_count() {
    let wheel = Play::at_5_10(&[100, 100], "AH 5D KH KD", "2C 3D 4S 9H KC");
    assert_eq!(wheel.checked_down().final_stacks(), [110, 90]);
    let board_plays = Play::at_5_10(&[100, 100], "JH TD 3H 3D", "AC AD 6S 6H QC");
    assert_eq!(board_plays.checked_down().final_stacks(), [100, 100]);
}

#[test]
fn odd_chips_go_one_each_from_the_buttons_left() {
    let holes = cards("2H 3H AH 4D AD 4H AC 4S");
    let play = Play::with_cards([1, 2, 0], &[10; 4], &holes, &cards("KC KD QS 9H 8C"));
    assert_eq!(play.checked_down().final_stacks(), [8, 11, 11, 10]);
}

#[test]
fn a_bet_that_is_not_called_shows_no_card() {
    let play = Play::at_5_10(&[100, 100], "AH AD KH KD", BLANKS);
    let play = play.after("c, c, c, c, c, c, bet 50, fold");
    assert_eq!(play.outline(&["show", "muck", "returned", "pot"]), "returned ann, pot");
    assert_eq!(play.final_stacks(), [110, 90]);
}

#[test]
fn the_rivers_last_bettor_shows_first_and_a_beaten_hand_is_not_shown() {
    let at_the_river = || {
        let play = Play::at_5_10(&[100; 3], "AH AD KH KD QH QD", BLANKS);
        play.after("c, c, c, c, c, c, c, bet 10, c, c")
    };
    let shown = |play: Play| play.checked_down().outline(&["show", "muck"]);
    assert_eq!(shown(at_the_river()), "show ann, muck bob, muck cat");
    assert_eq!(shown(at_the_river().after("c, bet 10")), "show bob, muck cat, show ann");
}

#[test]
fn a_hand_that_can_still_win_a_side_pot_is_shown() {
    let play = Play::at_5_10(&[10, 100, 100], "AH AD KH KD QH QD", BLANKS).after("raise 20");
    assert_eq!(play.checked_down().outline(&["show", "muck"]), "show ann, show bob, muck cat");
}

#[test]
fn an_all_in_is_shown_before_the_rest_of_the_board() {
    let play = Play::at_5_10(&[100, 200], "AH AD KH KD", BLANKS).after("all in, call");
    let outline = play.outline(&["returned", "show", "board", "pot"]);
    assert_eq!(outline, "returned bob, show bob, show ann, board, board, board, pot");
}

#[test]
fn cards_may_be_shown_once_and_only_after_the_hand() {
    let mut play = Play::with_any_cards([5, 10, 0], &[100, 100]);
    assert!(!play.hand.show(seat(2), &mut play.news));
    let mut play = play.after("fold");
    let shows = [2, 2, 3].map(|number| play.hand.show(seat(number), &mut play.news));
    assert_eq!((shows, play.outline(&["show"]).as_str()), ([true, false, false], "show bob"));
}
