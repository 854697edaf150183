//! Answers a player's question from a copy of what they may know.

use super::answers::{Coaching, Count, Hint};
use super::chart::{Chart, chart_move};
use super::odds::{Analysis, BadShoe, Counts, values_for};
use super::rules::Reshuffle;
use super::{Blackjack, Decision, Event, Moves, Position, Rules, review};
use crate::engine::{
    Advice, Adviser, Chips, Forbidden, Game, Ground, HousePlayer, MoveName, Problem, Question,
    Study,
};

impl Adviser for Blackjack {
    type Odds = Analysis;
    type Notes = review::Notes;

    fn for_odds(rules: &Rules) -> Option<Rules> {
        let (min, max) = (Chips::ZERO, Chips::ZERO);
        Some(Rules { reshuffle: Reshuffle::Always, min, max, drill: None, ..*rules })
    }

    fn odds(rules: &Rules) -> Analysis {
        Analysis::new(rules)
    }

    fn advise(odds: &Analysis, position: &Position, moves: &[MoveName]) -> Advice {
        odds.values(&position.decision(odds.rules(), moves))
    }

    fn study(&self, asked: Question, moves: Option<&[MoveName]>) -> Option<Study<Analysis, Event>> {
        let in_shoe = self.shoes.undealt().map(|cards| Counts::default().with_cards(cards));
        let in_shoe = in_shoe.unwrap_or(Counts::shoe(self.rules.decks));
        let turn = moves.zip(self.round.decision(self.rules.max)).map(|(moves, if_rich)| {
            (Decision { moves: Moves::named(moves), ..if_rich }, if_rich.moves)
        });
        let unseen = in_shoe.with_cards(self.round.hole().as_slice());
        let tutor = Tutor { unseen, is_between_rounds: self.is_over(), turn };
        let is_slow = match asked {
            Question::Hint { by_count } => by_count,
            Question::Count(_) => tutor.is_between_rounds,
            Question::Coach { .. } | Question::Chart => true,
        };
        Some(Study { is_slow, work: Box::new(move |odds| tutor.answer(asked, odds)) })
    }

    fn drill_on(&mut self, mistakes: Vec<Problem>) {
        self.driller.mistakes = mistakes;
    }
}

impl HousePlayer for Blackjack {}

/// It holds no order of cards, and cannot tell a hole card from those in the shoe.
struct Tutor {
    unseen: Counts,
    is_between_rounds: bool,
    /// On the player's own turn: as it is, and with the moves that they would have with more chips.
    turn: Option<(Decision, Moves)>,
}

impl Tutor {
    /// `None` if there is nothing to say.
    fn answer(&self, question: Question, odds: &Analysis) -> Result<Option<Event>, Forbidden> {
        let decision = self.turn.as_ref().map(|(decision, _)| decision);
        Ok(match question {
            Question::Hint { by_count } => {
                let few = "too few cards are left for an exact figure. Plain HINT still works";
                let hint =
                    self.hint(by_count, odds).map_err(|_| Ground::IllegalMove.saying(few))?;
                hint.map(|hint| Event::Hint(Box::new(hint)))
            }
            Question::Coach { action, by_count } => {
                self.coach(action, by_count, odds).map(|lesson| Event::Coach(Box::new(lesson)))
            }
            Question::Count(guess) => Some(Event::Count(self.count(guess, odds))),
            Question::Chart => Some(Event::Chart(Box::new(Chart::new(odds, decision)))),
        })
    }

    fn hint(&self, by_count: bool, odds: &Analysis) -> Result<Option<Hint>, BadShoe> {
        let Some((decision, if_rich)) = self.turn else { return Ok(None) };
        let values_of = |decision: &Decision| match by_count {
            true => values_for(odds.rules(), decision, self.unseen),
            false => Ok(odds.values(decision)),
        };
        let (values, usual) = (values_of(&decision)?, odds.values(&decision));
        let ideal = (if_rich != decision.moves)
            .then(|| best(&values_of(&Decision { moves: if_rich, ..decision }).ok()?))
            .flatten();
        Ok(best(&values).zip(best(&usual)).map(|(best, basic)| Hint {
            best,
            basic,
            counted: by_count.then_some(best),
            chart: chart_move(odds, &decision).filter(|&action| usual.cost(action) > 0.0),
            unaffordable: ideal.filter(|&action| values.get(action).is_none()),
            values,
        }))
    }

    /// Whichever the player has asked to be judged by, the move that is really best is no mistake.
    fn coach(&self, action: MoveName, by_count: bool, odds: &Analysis) -> Option<Coaching> {
        let (decision, _) = self.turn.as_ref()?;
        let usual = odds.values(decision);
        let is_basic = usual.cost(action) == 0.0;
        if is_basic && !by_count {
            return None;
        }
        let real = values_for(odds.rules(), decision, self.unseen).ok();
        let judge = real.as_ref().filter(|real| by_count || real.cost(action) == 0.0);
        let (values, by_count) = (judge.unwrap_or(&usual), judge.is_some());
        let cost = values.cost(action);
        (cost > 0.0 || !is_basic).then_some(Coaching {
            action,
            best: if cost > 0.0 { best(values)? } else { action },
            cost,
            basic: best(&usual)?,
            counted: real.as_ref().and_then(best),
            by_count,
        })
    }

    fn count(&self, guess: Option<i16>, odds: &Analysis) -> Count {
        let (running, unseen) = (running_count(&self.unseen), self.unseen.size());
        let edge = || match self.unseen == Counts::shoe(odds.rules().decks) {
            true => Some(odds.return_percent()),
            false => Some(Analysis::of_shoe(odds.rules(), self.unseen).ok()?.return_percent()),
        };
        Count {
            running,
            per_deck: 52.0 * f64::from(running) / f64::from(unseen.max(1)),
            unseen,
            edge: self.is_between_rounds.then(edge).flatten(),
            correct: guess.map(|guess| guess == running),
        }
    }
}

fn best(values: &Advice) -> Option<MoveName> {
    values.best().map(|(action, _)| action)
}

/// Hi-Lo counts 1 for each 2 to 6 that is shown, and -1 for each ten-value or ace. Whole decks come
/// to 0, so the unseen cards come to the opposite.
fn running_count(unseen: &Counts) -> i16 {
    let count = |points| i16::from(unseen.count(points));
    count(1) + count(10) - (2..=6).map(count).sum::<i16>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::blackjack::{Hand, Move, Rules};
    use crate::testing::cards;

    const ONE_DECK: Rules = Rules { decks: 1, hands: 1, ..Rules::CASINO };

    fn insurance_offer(unseen: &str) -> Tutor {
        let (hand, up) = (Hand::of(&cards("9H 7S"), ONE_DECK.aces), cards("AC")[0]);
        let moves = Moves::from_iter([Move::Insure, Move::Decline]);
        let turn = Some((Decision { hand, up, moves, splits: 0 }, moves));
        Tutor { unseen: unseen.parse().unwrap(), is_between_rounds: false, turn }
    }

    #[test]
    fn insuring_with_16_tens_in_39_cards_is_no_mistake_and_declining_is_one_by_the_count() {
        let (tutor, odds) = (insurance_offer("3 2 2 2 2 2 3 4 3 16"), Analysis::new(&ONE_DECK));
        let (insure, decline) = (Move::Insure.name(), Move::Decline.name());
        for by_count in [false, true] {
            let praise = tutor.coach(insure, by_count, &odds).unwrap();
            assert_eq!((praise.best, praise.cost, praise.basic), (insure, 0.0, decline));
        }
        assert_eq!(tutor.coach(decline, false, &odds), None);
        let mistake = tutor.coach(decline, true, &odds).unwrap();
        assert_eq!((mistake.best, mistake.basic), (insure, decline));
        assert!((mistake.cost - (16.0 - 0.5 * 23.0) / 39.0).abs() < 1e-12);
    }

    #[test]
    fn ten_low_cards_and_an_ace_gone_are_a_count_of_nine() {
        let (tutor, odds) = (insurance_offer("3 2 2 2 2 2 3 4 3 16"), Analysis::new(&ONE_DECK));
        let count =
            Count { running: 9, per_deck: 12.0, unseen: 39, edge: None, correct: Some(true) };
        assert_eq!(tutor.count(Some(9), &odds), count);
    }
}
