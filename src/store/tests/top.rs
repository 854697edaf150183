//! The boards, and a player's rank on them.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::games::Preset;
use crate::records::{Board, Placed, RANKED_AFTER, Rankings};
use crate::store::rankings::Ladder;

/// One that is as good as `merit` on every board.
fn account(merit: u32) -> Account {
    let mut account = Account::NEW;
    let net = Net::from_tenths(i64::from(merit) - 500);
    account.ranked = Tally { rounds: 1, wins: merit, net, ..Tally::ZERO };
    (account.skill.rounds, account.skill.cost) = (RANKED_AFTER, 1.0 / f64::from(merit + 1));
    account
}

pub async fn enrol_with(store: &Store, name: &str, merits: &[(&str, u32)]) -> RowId {
    let accounts = merits.iter().map(|&(game, merit)| (preset(game), account(merit))).collect();
    register(store, Registration { accounts, ..registration(name) }).await.unwrap()
}

pub async fn top_of(
    store: &Store,
    board: Board,
    game: Option<Preset>,
    count: u32,
    asker: Option<RowId>,
) -> Rankings {
    let (ranking, _) = store.ranking(board, game, count).await.unwrap();
    store.top(ranking.into(), asker).await.unwrap()
}

pub fn shown<'a>(places: impl IntoIterator<Item = &'a Placed>) -> Vec<String> {
    let show = |Placed { rank, entry }: &Placed| format!("{rank} {} {}", entry.name, entry.game);
    places.into_iter().map(show).collect()
}

#[tokio::test]
async fn equals_share_a_rank_and_the_asker_is_placed_by_their_best_game() {
    let store = in_memory();
    enrol_with(&store, "ann", &[("casino", 9)]).await;
    enrol_with(&store, "bob", &[("casino", 7)]).await;
    enrol_with(&store, "cat", &[("casino", 7)]).await;
    enrol_with(&store, "dan", &[("classic", 5)]).await;
    let eve = enrol_with(&store, "eve", &[("casino", 1), ("classic", 3)]).await;
    for board in [Board::Wins, Board::Skill] {
        let top = top_of(&store, board, None, 4, Some(eve)).await;
        let rows = ["1 ann casino", "2 bob casino", "2 cat casino", "4 dan classic"];
        assert_eq!(shown(&top.rows), rows);
        assert_eq!(shown(&top.you), ["5 eve classic"]);
    }
    let by_chips = top_of(&store, Board::Chips, None, 1, Some(eve)).await;
    assert_eq!(shown(&by_chips.you), ["4 eve casino"]);
    let classic = top_of(&store, Board::Wins, Some(preset("classic")), 10, Some(eve)).await;
    assert_eq!(shown(&classic.rows), ["1 dan classic", "2 eve classic"]);
}

#[tokio::test]
async fn what_was_won_as_a_guest_is_on_no_board() {
    let store = in_memory();
    let mut lucky = Account::NEW;
    (lucky.standing.rounds, lucky.standing.wins) = (5, 5);
    lucky.standing.net = Net::from_tenths(25_000);
    let accounts = vec![(preset("casino"), lucky)];
    let row = register(&store, Registration { accounts, ..registration("lucky") }).await;
    for &board in Board::ALL {
        let top = top_of(&store, board, None, 10, row).await;
        assert_eq!((top.rows, top.you), (Vec::new(), None));
    }
}

#[tokio::test]
async fn a_rank_far_down_the_board_is_the_count_of_those_ahead() {
    let (store, mut random) = (in_memory(), StdRng::seed_from_u64(1));
    // A third of them are equal, in the middle of the board.
    let merit = |n| if n % 3 == 0 { 500 } else { random.random_range(0..1000) };
    let merits: Vec<u32> = (0..600).map(merit).collect();
    let mut rows = Vec::new();
    for (n, merit) in merits.iter().enumerate() {
        rows.push(enrol_with(&store, &format!("p{n}"), &[("casino", *merit)]).await);
    }
    for (row, merit) in rows.into_iter().zip(&merits).step_by(61) {
        let ahead = merits.iter().filter(|other| *other > merit).count() as u32;
        for &board in Board::ALL {
            let you = top_of(&store, board, None, 0, Some(row)).await.you.unwrap();
            assert_eq!(you.rank, ahead + 1, "{board}, with merit {merit}");
        }
    }
}

#[test]
fn rankings_are_read_from_an_index_however_many_players_there_are() {
    let database = Database::serve(IN_MEMORY.as_ref()).unwrap();
    let explain = |what: &str, column: usize| {
        let mut explain = database.connection.prepare(&format!("EXPLAIN {what}")).unwrap();
        let steps = explain.raw_query().mapped(|row| row.get::<_, String>(column));
        steps.collect::<Result<String, _>>().unwrap()
    };
    for &board in Board::ALL {
        let ladder = Ladder { board, game: preset("casino") };
        let plan = explain(&format!("QUERY PLAN {}", ladder.query()), 3);
        assert!(plan.contains("INDEX by_") && !plan.contains("TEMP B-TREE"), "{board}: {plan}");
        // The instruction that looks up an index's row in its table.
        assert!(!explain(&ladder.query(), 1).contains("NotFound"), "{board}");
    }
}
