//! Who is asked, and what they may do. Players are listed from the button's left.

use super::support::Play;
use crate::engine::{Forbidden, Ground};

fn at_5_10(stacks: &[u32]) -> Play {
    Play::with_any_cards([5, 10, 0], stacks)
}

fn at_50_100(stacks: &[u32]) -> Play {
    Play::with_any_cards([50, 100, 0], stacks)
}

#[test]
fn heads_up_the_button_acts_first_before_the_flop_and_last_after_it() {
    let play = at_5_10(&[1000, 1000]);
    assert_eq!(play.prompt(), ("bob", 5, Some((20, 1000))));
    let play = play.after("call");
    assert_eq!(play.prompt(), ("ann", 0, Some((20, 1000))));
    assert_eq!(play.after("check").prompt(), ("ann", 0, Some((10, 990))));
}

#[test]
fn the_least_raise_does_not_shrink_to_an_opponents_stack() {
    let play = Play::with_any_cards([10, 20, 0], &[200, 1000]).after("raise 100, raise 180");
    assert_eq!(play.prompt(), ("bob", 80, Some((260, 1000))));
}

#[test]
fn a_player_may_go_all_in_for_less_than_a_raise() {
    let play = at_5_10(&[29, 1000]).after("raise 22");
    assert_eq!(play.prompt(), ("ann", 12, Some((29, 29))));
}

#[test]
fn a_short_all_in_does_not_reopen_the_betting() {
    let limped = at_50_100(&[150, 1000, 1000]).after("call, all in");
    assert_eq!(limped.prompt(), ("bob", 50, Some((250, 1000))));
    assert_eq!(limped.after("call").prompt(), ("cat", 50, None));

    let checked = at_50_100(&[1000, 130, 1000]).after("call, call, check, check, all in");
    assert_eq!(checked.prompt(), ("cat", 30, Some((130, 900))));
    assert_eq!(checked.after("call").prompt(), ("ann", 30, None));
}

#[test]
fn short_all_ins_that_add_up_to_a_raise_reopen_it_for_those_who_face_them_all() {
    let play = at_50_100(&[1000, 225, 1000, 300, 1000]).after("call, call, call, call, check");
    let play = play.after("bet 100, all in, call, all in, call");
    assert_eq!(play.prompt(), ("ann", 100, Some((300, 900))));
    assert_eq!(play.after("call").prompt(), ("cat", 75, None));
}

#[test]
fn a_short_big_blind_still_sets_the_price() {
    assert_eq!(at_50_100(&[1000, 70, 1000]).prompt(), ("cat", 100, Some((200, 1000))));
}

#[test]
fn nobody_is_asked_who_has_nothing_to_decide() {
    assert!(at_5_10(&[3, 1000]).hand.is_over());
    assert!(at_5_10(&[1000, 1000, 8]).after("all in, fold").hand.is_over());
    assert_eq!(at_5_10(&[1000, 300]).after("all in").prompt(), ("ann", 290, None));
}

#[test]
fn a_big_blind_who_makes_no_move_checks_and_stays_in() {
    let mut play = at_5_10(&[1000, 1000]).after("call");
    let fallback = play.hand.position().unwrap().check_or_fold();
    play.hand.play(fallback.into(), true, &mut play.news).unwrap();
    assert_eq!((play.hand.board().len(), play.prompt().0), (3, "ann"));
}

#[test]
fn amounts_are_totals_unless_they_say_otherwise() {
    // cat's raise makes the pot 45. ann's call of 25 would make it 70.
    for (typed, total) in [("50", 50), ("raise by 50", 80), ("min", 50), ("half", 65), ("pot", 100)]
    {
        let play = at_5_10(&[1000; 3]).after("raise 30").after(typed);
        assert_eq!(play.prompt().1, total - 10, "{typed}");
    }
    assert_eq!(at_5_10(&[60, 1000, 1000]).after("raise 30, pot").prompt().1, 50);
}

#[test]
fn a_refusal_gives_the_legal_moves_and_changes_nothing() {
    let mut play = at_5_10(&[1000; 3]).after("raise 30");
    let before = (play.hand.clone(), play.news.clone());
    let choices = "You may FOLD, CALL (costs 25) or RAISE to 50-1000";
    for (expected, lines) in [
        (Ground::BadBet, &["raise 49", "raise 1001", "raise", "bet 50.5", "raise by 19", "0"][..]),
        (Ground::IllegalMove, &["check", "call?"]),
    ] {
        for typed in lines {
            let Err(Forbidden::Because(ground, why)) = play.try_move(typed) else {
                panic!("{typed}")
            };
            assert!(ground == expected && why.ends_with(choices), "{typed}: {why}");
        }
    }
    assert_eq!((&play.hand, &play.news), (&before.0, &before.1));

    let refusal = play.after("c, c").try_move("fold");
    let why = "there is nothing to call. You may CHECK or BET 10-970";
    assert_eq!(refusal, Err(Forbidden::Because(Ground::IllegalMove, why.to_owned())));
}

#[test]
fn pot_odds_leave_out_what_a_short_stack_cannot_win() {
    let turn = at_5_10(&[100, 1000]).after("all in").hand.position().unwrap();
    assert_eq!(turn.pot_odds(), 90.0 / 200.0);
}
