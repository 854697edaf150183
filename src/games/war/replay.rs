//! War has no choices, so a seed fixes every battle. This plays them all, and compares.

use super::events::Reason;
use super::rules::Aces;
use super::{Battle, Event, Round, Rules, War};
use crate::engine::evidence::{self, Fault, Replay, Revealed, Shoes, codes};
use crate::engine::{Auditor, Name, Seat};

type Line = evidence::Line<War>;
type Recording = evidence::Recording<Line>;

impl Auditor for War {
    const EVENTS: &[&str] = &["battle"];

    fn decks(_rules: &Rules) -> Option<u8> {
        Some(1)
    }

    fn names(event: &mut Event) -> Vec<&mut Name> {
        let Event::Battle(battle) = event else { return Vec::new() };
        let sides = battle.cards.iter_mut().map(|(name, _)| name);
        let piles = battle.piles.iter_mut().map(|(name, _)| name);
        sides.chain(piles).chain(&mut battle.winner).collect()
    }

    fn verify(rules: Option<Rules>, round: &Recording, shoes: &mut Shoes) -> Result<(), Fault> {
        let Some(label) = round.shoes[0] else { return Ok(()) };
        let Some(shoe) = &shoes[label.index].revealed else { return Ok(()) };
        let fault = |line, problem| Err(Fault::at(line, Some(label), problem));
        if shoe.is_refill || shoe.decks != 1 {
            return fault(shoe.line, "War is played with one whole deck".to_owned());
        }
        let battles = round.lines.iter().filter_map(|(number, line)| match line {
            Line::Event(Event::Battle(battle)) => Some((*number, battle.as_ref())),
            _ => None,
        });
        let seen: Vec<_> = battles.collect();

        // A late reader was not told the rules, the seating or the battles so far. Every choice of
        // them is tried, and the one that agrees best is taken.
        let any_rules = Aces::ALL.iter().map(|&aces| Rules { aces, battles: None });
        let all_rules = rules.map_or(any_rules.collect(), |known| vec![known]);
        let seatings = possible_seatings(round, &seen);
        let games: Vec<_> = (all_rules.iter())
            .flat_map(|&rules| seatings.iter().map(move |players| play(rules, players, shoe)))
            .collect();
        let known_start = start(round);
        let readings = games.iter().flat_map(|game| {
            let starts = known_start.map_or(0..=game.len(), |start| start..=start);
            starts.map(|start| {
                let pairs = game.iter().skip(start).zip(&seen);
                let agreed = pairs.take_while(|(due, (_, battle))| are_alike(due, battle)).count();
                (agreed, start, &game[..])
            })
        });
        let Some((agreed, start, game)) = readings.max_by_key(|&(agreed, ..)| agreed) else {
            return Ok(());
        };

        let next = game.get(start.saturating_add(agreed));
        let due = match next {
            Some(due) => format!("by the seed, battle {} is {}", start + agreed + 1, summary(due)),
            None => format!("by the seed, the game is over after {} battles", game.len()),
        };
        if let Some(&(line, battle)) = seen.get(agreed) {
            return fault(line, format!("{due}, but this has {}", summary(battle)));
        }
        if let Some(line) = played_out_on(round, rules).filter(|_| next.is_some()) {
            return fault(line, format!("{due}, but the game ends without it"));
        }
        let turned_up = seen.iter().flat_map(|(_, battle)| &battle.cards);
        shoes[label.index].matched += turned_up.map(|(_, cards)| cards.len()).sum::<usize>();
        Ok(())
    }
}

/// Every battle of the game that the shoe holds.
fn play(rules: Rules, players: &[Name; 2], shoe: &Revealed) -> Vec<Battle> {
    let mut dealer = Replay::new(players, shoe.order.clone(), Some(shoe.words.clone()));
    let mut game = Round::deal(rules, &dealer.entrants(), &mut dealer);
    while !game.is_over() {
        Seat::all(2).for_each(|seat| game.flip(seat, &mut dealer));
    }
    let battles = dealer.events.into_iter().filter_map(|event| match event {
        Event::Battle(battle) => Some(*battle),
        _ => None,
    });
    battles.collect()
}

/// The order of a JSON object's keys means nothing.
fn are_alike(one: &Battle, other: &Battle) -> bool {
    fn same<T: PartialEq>(one: &[T], other: &[T]) -> bool {
        one.len() == other.len() && one.iter().all(|entry| other.contains(entry))
    }
    (&one.winner, one.wars, one.pot) == (&other.winner, other.wars, other.pot)
        && same(&one.cards, &other.cards)
        && same(&one.piles, &other.piles)
}

/// The two names in seat order, which a `battle` alone does not give.
fn possible_seatings(round: &Recording, seen: &[(usize, &Battle)]) -> Vec<[Name; 2]> {
    let pair = |names: &[Name]| [0, 1].map(|i| names.get(i).cloned().unwrap_or_else(Name::dealer));
    if let Some(start) = &round.start {
        return vec![pair(&start.players)];
    }
    let sides = seen.iter().take(1).flat_map(|(_, battle)| &battle.cards);
    let [one, other] = pair(&sides.map(|(name, _)| name.clone()).collect::<Vec<_>>());
    vec![[one.clone(), other.clone()], [other, one]]
}

/// How many battles came before the first that the reader saw, if the transcript says.
fn start(round: &Recording) -> Option<usize> {
    if round.start.is_some() {
        return Some(0);
    }
    let mut seen = 0;
    for (_, line) in &round.lines {
        match line {
            Line::Event(Event::Battle(_)) => seen += 1,
            Line::View(view) => return view.board.as_ref()?.battles.checked_sub(seen),
            _ => {}
        }
    }
    None
}

/// The line that says that the cards, and not a forfeit or a limit that the reader was never told,
/// ended the game.
fn played_out_on(round: &Recording, rules: Option<Rules>) -> Option<usize> {
    round.lines.iter().find_map(|(number, line)| match line {
        Line::Event(Event::Result { settled, .. }) => {
            let unknown_limit = rules.is_none() && settled.reason == Reason::LargerPile.into();
            (settled.reason != Reason::Forfeit.into() && !unknown_limit).then_some(*number)
        }
        _ => None,
    })
}

/// As in `ann 7H against bob 2C (ann wins 2, piles 27-25)`.
fn summary(battle: &Battle) -> String {
    let sides = battle.cards.iter().map(|(name, cards)| format!("{name} {}", codes(cards)));
    let piles: Vec<_> = battle.piles.iter().map(|(_, pile)| pile.to_string()).collect();
    let winner = battle.winner.as_ref().map_or("nobody", Name::as_str);
    let sides = sides.collect::<Vec<_>>().join(" against ");
    format!("{sides} ({winner} wins {}, piles {})", battle.pot, piles.join("-"))
}
