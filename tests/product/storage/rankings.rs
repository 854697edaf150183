//! What `TOP` counts, and where it puts the asker.

use serde_json::{Value, json};

use super::{Home, WINNING_CARDS, column, fields, play, register, stand, top};

#[test]
fn what_a_guest_won_or_had_already_bet_is_kept_but_not_ranked() {
    let home = Home::new();
    let server = home.serve(&["--stack", &[WINNING_CARDS, "9D TS KH 8C", "9S TH KC 8D"].join(" ")]);
    let mut lucky = server.json();
    lucky.ok("JOIN lucky casino");
    play(&mut lucky, "BET 500", stand);
    for line in ["BET 500", "REGISTER", "STAND"] {
        lucky.ok(line);
    }
    assert!(top(&mut lucky, "chips").is_empty());
    play(&mut lucky, "BET 10", stand);
    let ranked = fields(&top(&mut lucky, "chips")[0], "rounds wins net chips");
    assert_eq!(ranked, json!([1, 1, 10, 2010]));
    assert_eq!(fields(&home.account("lucky", "casino"), "rounds net"), json!([3, 1010]));
}

#[test]
fn a_forfeit_at_war_is_a_ranked_win_only_after_26_battles() {
    for (battles, ranked_wins) in [(0, 0), (25, 0), (26, 1)] {
        let home = Home::new();
        let server = home.serve(&["--seed", "1"]);
        let (mut ann, _) = register(&server, "ann den war");
        let (mut stooge, _) = register(&server, "stooge den");
        for _ in 0..battles {
            ann.ok("FLIP");
            stooge.ok("FLIP");
        }
        assert_eq!(stooge.ok("LEAVE").get("result")["reason"], "forfeit");
        let board = top(&mut ann, "wins");
        let total = |field| board.iter().map(|row| row[field].as_u64().unwrap()).sum::<u64>();
        assert_eq!([total("wins"), total("losses")], [ranked_wins, 1], "{battles}");
        assert_eq!(home.account("ann", "war")["wins"], 1);
    }
}

#[test]
fn equals_share_a_rank_and_an_asker_below_the_first_ten_is_told_theirs() {
    let home = Home::new();
    let server = home.serve(&["--stack", WINNING_CARDS]);
    let win = |(n, bet): (usize, u32)| {
        let (mut player, _) = register(&server, &format!("p{n} room{n} casino"));
        play(&mut player, &format!("BET {bet}"), stand);
        player
    };
    let bets = [90, 80, 80, 70, 60, 50, 40, 30, 20, 15, 10];
    let mut players: Vec<_> = bets.into_iter().enumerate().map(win).collect();
    let mut last = players.pop().unwrap();
    assert_eq!(column(&top(&mut last, "chips"), "rank"), json!([1, 2, 2, 4, 5, 6, 7, 8, 9, 10]));
    assert_eq!(fields(&last.ok("TOP").get("top")["you"], "rank player"), json!([11, "p10"]));
    assert_eq!(server.json().ok("TOP").get("top")["you"], Value::Null);
    last.send("MODE TEXT\nTOP");
    assert_eq!(last.read_to("p10").pop().unwrap(), "  11. p10  +10 in 1 round of casino");
}
