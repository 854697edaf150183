//! War has no choices, so a seed fixes every battle. This plays them all, and compares.

use super::Fault;
use super::event::{Battle, Event};
use super::fault::codes;
use super::replay::{Replay, entrants};
use super::shoe::{Revealed, Shoe};
use super::visits::Round;
use crate::game::{Move, Play, Reason, Rules, war};

/// One way to line the transcript's battles up with the game that the seed gives.
#[derive(Clone, Copy)]
struct Reading<'a> {
    game: &'a [war::Battle],
    /// How many battles came before the first that the reader saw.
    start: usize,
    sides: [&'a str; 2],
}

/// Adds the cards that were turned up to the shoe's count in `matched`.
pub fn check(round: &Round, shoes: &[Shoe], matched: &mut [usize]) -> Result<(), Fault> {
    let Some(label) = round.shoes[0] else { return Ok(()) };
    let Some(shoe) = &shoes[label.index].revealed else { return Ok(()) };
    if shoe.is_refill || shoe.decks != 1 {
        return Err(Fault::at(shoe.line, Some(label), "War is played with one whole deck"));
    }
    let seen: Vec<(usize, &Battle)> = (round.lines.iter())
        .filter_map(|line| match &line.event {
            Event::Battle(battle) => Some((line.number, battle.as_ref())),
            _ => None,
        })
        .collect();

    // Whatever a late reader was not told, the reading that agrees best stands in for.
    let games: Vec<_> = possible_rules(round).map(|rules| play(rules, shoe)).collect();
    let (known_start, sides) = (start(round), possible_sides(round, &seen));
    let readings = games.iter().flat_map(|game| {
        let starts = known_start.map_or(0..=game.len(), |start| start..=start);
        let sides = &sides;
        starts.flat_map(move |start| sides.iter().map(move |&sides| Reading { game, start, sides }))
    });
    let Some(best) = readings.max_by_key(|reading| reading.agreement(&seen)) else { return Ok(()) };

    let agreed = best.agreement(&seen);
    if let Some(&(line, battle)) = seen.get(agreed) {
        let problem = format!("{}, but this has {}", best.describe(agreed), summary(battle));
        return Err(Fault::at(line, Some(label), problem));
    }
    if let Some(line) = played_out_on(round).filter(|_| best.battle(agreed).is_some()) {
        let problem = format!("{}, but the game ends without it", best.describe(agreed));
        return Err(Fault::at(line, Some(label), problem));
    }
    let turned_up = seen.iter().flat_map(|(_, battle)| battle.cards.values());
    matched[label.index] += turned_up.map(Vec::len).sum::<usize>();
    Ok(())
}

fn play(rules: war::Rules, shoe: &Revealed) -> Vec<war::Battle> {
    let mut replay = Replay::new(shoe.order.clone(), Some(shoe.words.clone()));
    // Who holds the second pile makes no difference to the cards, so the dealer does.
    let player = entrants(1);
    let mut game = war::Round::deal(rules, &player, &mut replay);
    while game.play(player[0].seat, Move::Flip, &mut replay).is_ok() {}
    let battles = replay.plays.into_iter().filter_map(|play| match play {
        Play::Battle(battle) => Some(*battle),
        _ => None,
    });
    battles.collect()
}

fn possible_rules(round: &Round) -> impl Iterator<Item = war::Rules> {
    let all = ["war aces=high", "war aces=low"].into_iter().filter_map(|text| text.parse().ok());
    all.filter(|rules| round.rules.is_none_or(|known| known == *rules)).filter_map(|rules| {
        match rules {
            Rules::War(rules) => Some(rules),
            Rules::Blackjack(_) => None,
        }
    })
}

/// The two names in seat order, which a `battle` alone does not give.
fn possible_sides<'a>(round: &'a Round, seen: &[(usize, &'a Battle)]) -> Vec<[&'a str; 2]> {
    let pair =
        |names: Vec<&'a String>| [0, 1].map(|i| names.get(i).map_or("dealer", |n| n.as_str()));
    if let Some(opening) = &round.opening {
        return vec![pair(opening.players.iter().collect())];
    }
    let [one, other] = pair(seen.iter().take(1).flat_map(|(_, b)| b.cards.keys()).collect());
    vec![[one, other], [other, one]]
}

fn start(round: &Round) -> Option<usize> {
    if round.opening.is_some() {
        return Some(0);
    }
    let mut seen = 0;
    for line in &round.lines {
        match &line.event {
            Event::Battle(_) => seen += 1,
            Event::Table(view) => return view.battles?.checked_sub(seen),
            _ => {}
        }
    }
    None
}

/// The line that says that the cards, and not a forfeit, ended the game.
fn played_out_on(round: &Round) -> Option<usize> {
    let ends =
        |event: &Event| matches!(event, Event::Result { reason } if *reason != Reason::Forfeit);
    round.lines.iter().find(|line| ends(&line.event)).map(|line| line.number)
}

impl Reading<'_> {
    /// What the transcript's battle at `index` should be, unless the game is over by then.
    fn battle(&self, index: usize) -> Option<Battle> {
        let battle = self.game.get(self.start..)?.get(index)?;
        let names = self.sides.map(str::to_owned);
        Some(Battle {
            winner: battle.winner.map(|side| names[side].clone()),
            cards: names.clone().into_iter().zip(battle.face_up.clone()).collect(),
            piles: names.into_iter().zip(battle.piles).collect(),
            wars: battle.wars,
            pot: battle.pot,
        })
    }

    /// How many of the battles agree before one does not.
    fn agreement(&self, seen: &[(usize, &Battle)]) -> usize {
        let agrees = |&index: &usize| self.battle(index).as_ref() == Some(seen[index].1);
        (0..seen.len()).take_while(agrees).count()
    }

    fn describe(&self, index: usize) -> String {
        match self.battle(index) {
            Some(due) => {
                format!("by the seed, battle {} is {}", self.start + index + 1, summary(&due))
            }
            None => format!("by the seed, the game is over after {} battles", self.game.len()),
        }
    }
}

/// As in `ann 7H against bob 2C (ann wins 2, piles 27-25)`.
fn summary(battle: &Battle) -> String {
    let sides = battle.cards.iter().map(|(name, cards)| format!("{name} {}", codes(cards)));
    let piles: Vec<_> = battle.piles.values().map(u8::to_string).collect();
    let (sides, winner) = (sides.collect::<Vec<_>>(), battle.winner.as_deref().unwrap_or("nobody"));
    format!("{} ({winner} wins {}, piles {})", sides.join(" against "), battle.pot, piles.join("-"))
}
