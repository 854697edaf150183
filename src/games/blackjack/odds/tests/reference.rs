//! Against the figures of another analyser, credited in tests/data/README.md.

use std::collections::BTreeMap;

use super::{analyse, assert_near, decision, rules};
use crate::engine::Advice;
use crate::games::blackjack::odds::dealer::Threat;
use crate::games::blackjack::odds::finishes::Finishes;
use crate::games::blackjack::odds::{Analysis, Counts, values_for};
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

const PLAYS: [Move; 4] = [Move::Stand, Move::Hit, Move::Double, Move::Split];

fn assert_plays(values: &Advice, row: &Row) {
    for action in PLAYS {
        let (found, expected) = (values.get(action), number(row, action.name().word()));
        assert_eq!(found.is_some(), expected.is_some(), "{action:?} in {row:?}");
        if let Some((found, expected)) = found.zip(expected) {
            assert_near(found, expected, VALUE_TOLERANCE, (action, row));
        }
    }
}

fn check_openings(rules: &str, file: &str) {
    let openings: Vec<_> = analyse(rules).openings().collect();
    assert_eq!(openings.len(), 550);
    for (opening, row) in openings.iter().zip(rows(file, 550)) {
        let ranks = [opening.hand.first().rank(), opening.hand.last().rank(), opening.up];
        let letters = ranks.map(|rank| rank.letter().to_string());
        assert_eq!(letters, ["card1", "card2", "up"].map(|column| row[column].as_str()));
        assert_plays(&opening.values, &row);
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
        let shoe = Counts::shoe(rules.decks).without(up);
        let totals = Finishes::new(&rules, up, shoe).totals(&shoe);
        let blackjack = Threat::new(&rules, up).chance(&shoe);
        let bust = 1.0 - blackjack - totals.iter().sum::<f64>();
        let conditioned = row["conditioned_on_no_blackjack"] == "true";
        let ruled_out = if conditioned { blackjack } else { 0.0 };

        let totals = ["p17", "p18", "p19", "p20", "p21"].into_iter().zip(totals);
        let others = [("blackjack", blackjack - ruled_out), ("bust", bust)];
        for (column, chance) in totals.chain(others) {
            let expected = number(&row, column).unwrap();
            assert_near(chance / (1.0 - ruled_out), expected, VALUE_TOLERANCE, (column, &row));
        }
    }
}

#[test]
fn partly_dealt_shoes() {
    for rows in rows("dealt_shoes.csv", 150).chunk_by(|a, b| a["shoe"] == b["shoe"]) {
        let shoe: Counts = rows[0]["shoe"].parse().unwrap();
        let analysis = Analysis::of_shoe(&Rules::CASINO, shoe).unwrap();
        let expected = number(&rows[0], "return_percent").unwrap();
        assert_near(analysis.return_percent(), expected, RETURN_TOLERANCE, &rows[0]);
        for row in rows {
            let hand = format!("{} {}", row["card1"], row["card2"]);
            let mut decision = decision(&Rules::CASINO, &hand, &row["up"], &PLAYS[..3]);
            decision.moves = decision.moves.with(Move::Split, decision.hand.is_pair());
            assert_plays(&analysis.values(&decision), row);
            let seen =
                Counts::default().with_cards(decision.hand.cards()).with(decision.up.points());
            assert_plays(&values_for(&Rules::CASINO, &decision, shoe.less(seen)).unwrap(), row);
        }
    }
}

/// From Wizard of Odds, in points of return. Some quote 1.46 and 0.16 for the first two Charlies.
#[test]
fn the_published_effects_of_rules() {
    let with = |rule| analyse(&format!("casino decks=8 surrender=no {rule}")).return_percent();
    let usual = with("");
    for (rule, effect, tolerance) in [
        ("hole=none", -0.11, 0.01),
        ("surrender=early", 0.63, 0.01),
        ("hit-split-aces=yes", 0.19, 0.01),
        ("charlie=5", 1.49, 0.015),
        ("charlie=6", 0.15, 0.01),
        ("charlie=7", 0.01, 0.01),
    ] {
        assert_near(with(rule) - usual, effect, tolerance, rule);
    }
}
