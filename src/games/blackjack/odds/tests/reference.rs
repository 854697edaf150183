//! Against the figures of another analyser, credited in tests/data/README.md.

use std::collections::BTreeMap;

use super::{analyse, assert_near, decision, rules};
use crate::games::blackjack::odds::counts::Counts;
use crate::games::blackjack::odds::dealer::Dealer;
use crate::games::blackjack::{Move, Rules};
use crate::testing::cards;

/// The files give values to nine places, and returns to six.
const VALUE_TOLERANCE: f64 = 1e-9;
const RETURN_TOLERANCE: f64 = 1e-6;

type Row = BTreeMap<String, String>;

fn rows(file: &str, count: usize) -> Vec<Row> {
    let path = format!("{}/tests/data/{file}", env!("CARGO_MANIFEST_DIR"));
    let rows: Vec<Row> =
        csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), count);
    rows
}

fn number(row: &Row, column: &str) -> Option<f64> {
    row.get(column).filter(|text| !text.is_empty()).map(|text| text.parse().unwrap())
}

fn check_openings(rules: &str, file: &str) {
    let openings: Vec<_> = analyse(rules).openings().collect();
    assert_eq!(openings.len(), 550);
    for (opening, row) in openings.iter().zip(rows(file, 550)) {
        let ranks = [opening.hand.first().rank(), opening.hand.last().rank(), opening.up];
        let letters = ranks.map(|rank| rank.letter().to_string());
        assert_eq!(letters, ["card1", "card2", "up"].map(|column| row[column].as_str()));
        for action in [Move::Stand, Move::Hit, Move::Double, Move::Split] {
            let (found, expected) =
                (opening.values.get(action), number(&row, action.name().word()));
            assert_eq!(found.is_some(), expected.is_some(), "{action:?} in {row:?}");
            if let Some((found, expected)) = found.zip(expected) {
                assert_near(found, expected, VALUE_TOLERANCE, (action, &row));
            }
        }
        assert_eq!(opening.values.best().unwrap().0.word(), row["best"], "{row:?}");
    }
}

#[test]
fn starting_hands_at_six_decks() {
    check_openings("casino", "hand_values.csv");
}

#[test]
fn starting_hands_at_one_deck_where_the_dealer_hits_soft_17() {
    check_openings("casino decks=1 soft17=hit", "hand_values_1d_h17.csv");
}

#[test]
fn hands_of_three_and_four_cards() {
    let analysis = analyse("casino");
    for row in rows("hand_values_multi.csv", 36) {
        let moves = [Move::Hit, Move::Stand];
        let decision = decision(&Rules::CASINO, &row["cards"], &row["up"], &moves);
        let values = analysis.values(&decision);
        for action in moves {
            let expected = number(&row, action.name().word()).unwrap();
            assert_near(values.get(action).unwrap(), expected, VALUE_TOLERANCE, (action, &row));
        }
        assert_eq!(values.best().unwrap().0.word(), row["best"], "{row:?}");
    }
}

#[test]
fn overall_returns() {
    for row in rows("returns.csv", 9) {
        let expected = number(&row, "return_percent").unwrap();
        assert_near(analyse(&row["rules"]).return_percent(), expected, RETURN_TOLERANCE, &row);
    }
}

#[test]
fn dealer_outcomes() {
    for row in rows("dealer_outcomes.csv", 80) {
        let rules = rules(&format!("casino decks={} soft17={}", row["decks"], row["soft17"]));
        let up = cards(&format!("{}S", row["up"]))[0].points();
        let finishes = Dealer::new(&rules, up).finishes(Counts::shoe(rules.decks).without(up));
        let conditioned = row["conditioned_on_no_blackjack"] == "true";
        let ruled_out = if conditioned { finishes.blackjack } else { 0.0 };

        let totals = ["p17", "p18", "p19", "p20", "p21"].into_iter().zip(finishes.totals);
        let others = [("blackjack", finishes.blackjack - ruled_out), ("bust", finishes.bust)];
        for (column, chance) in totals.chain(others) {
            let expected = number(&row, column).unwrap();
            assert_near(chance / (1.0 - ruled_out), expected, VALUE_TOLERANCE, (column, &row));
        }
    }
}
