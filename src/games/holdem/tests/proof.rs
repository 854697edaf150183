//! What a reader is shown can be checked, and what they are not shown cannot be learnt.

use rand::seq::SliceRandom;
use serde_json::{Value, json};

use super::support::{Play, json, opening, player, random, random_action, random_opening, seed};
use crate::cards::Card;
use crate::engine::{PlayerId, Who};
use crate::games::holdem::audit::{self, Cards, Problem};
use crate::games::holdem::deck::{Deck, SealedDeck};
use crate::games::holdem::events::{Event, Opening};
use crate::games::holdem::phh;
use crate::games::holdem::view::{Middle, Place};
use crate::testing::cards;

fn sealed(number: u64) -> Deck {
    SealedDeck::new(seed(number)).cut(vec!["lucky".parse().unwrap()])
}

/// Audits the events as they are read from the wire, and counts the cards.
fn check(opening: &Opening, deck: &Deck, lines: &[Value]) -> Result<usize, Problem> {
    let events: Vec<Event> = serde_json::from_value(json(lines)).unwrap();
    let (seal, seats) = (deck.seal().unwrap(), opening.order.iter().map(|who| who.seat));
    let mut cards = Cards::new((**seal).clone(), seats.collect(), Some(opening.button))?;
    events.iter().try_for_each(|event| cards.check_event(event))?;
    let numbered: Vec<_> = events.iter().enumerate().collect();
    audit::replay(opening, &cards, &numbered).map_err(|(_, problem)| problem)?;
    Ok(cards.count())
}

fn lines(play: &Play, reader: PlayerId) -> Vec<Value> {
    play.events_for(reader).into_iter().map(json).collect()
}

#[test]
fn an_honest_hand_passes_for_a_player_and_a_watcher_however_much_of_it_they_saw() {
    let mut rng = random(3);
    for number in 0..100 {
        let (opening, deck) = (random_opening(&mut rng), sealed(number));
        let play = Play::deal(opening.clone(), deck.clone());
        let mut play = play.finish(|turn| random_action(turn, &mut rng));
        play.hand.show(opening.order[1].seat, &mut play.news);
        for reader in [opening.order[0].id, PlayerId::Unknown] {
            let lines = lines(&play, reader);
            assert!(check(&opening, &deck, &lines).unwrap() >= 2 + play.hand.board().len());
            check(&opening, &deck, &lines[..number as usize % lines.len()]).unwrap();
        }
    }
}

#[test]
fn a_changed_card_amount_or_winner_fails() {
    let (opening, deck) = (opening([5, 10, 0], &[100, 100, 100]), sealed(0));
    let play = Play::deal(opening.clone(), deck.clone()).after("raise 30").checked_down();
    let honest = lines(&play, player(1).id);
    let unseen = json(deck.open([51, 50]).cards);
    for (kind, field, lie) in [
        ("dealt", "cards", unseen.clone()),
        ("show", "cards", unseen),
        ("board", "salts", json!([])),
        ("post", "amount", json!(6)),
        ("move", "amount", json!(15)),
        ("move", "player", json!("ann")),
        ("pot", "amount", json!(89)),
        ("pot", "winners", json!({"ann": 45, "nobody": 45})),
        ("result", "chips", json!(1)),
    ] {
        let mut lines = honest.clone();
        lines.iter_mut().find(|line| line["type"] == kind).unwrap()[field] = lie;
        assert!(check(&opening, &deck, &lines).is_err(), "{kind} {field}");
    }
}

#[test]
fn a_stacked_deck_fails() {
    let (opening, mut deck) = (opening([5, 10, 0], &[100, 100]), sealed(0));
    deck.stack(&cards("AH KH AD KD"));
    let play = Play::deal(opening.clone(), deck.clone());
    let problem = check(&opening, &deck, &lines(&play, player(1).id));
    assert_eq!(problem, Err("card 1 was not sealed as AH".to_owned()));
}

#[test]
fn a_cut_changes_the_deal_but_not_the_commitment() {
    let (cut, uncut) = (sealed(0), SealedDeck::new(seed(0)).cut(Vec::new()));
    assert_eq!(cut.seal().unwrap().commitment, uncut.seal().unwrap().commitment);
    assert_ne!(cut.open(0..52).cards, uncut.open(0..52).cards);
}

/// Every event, prompt and view of the hand that `reader` gets, and then its history.
fn all_that_is_sent(opening: &Opening, deck: Deck, reader: &Who, moves: u64) -> (Vec<Value>, Play) {
    let (mut play, mut rng, mut sent) = (Play::deal(opening.clone(), deck), random(moves), vec![]);
    loop {
        let places = opening.order.iter().map(|who| Place::of(&play.hand, who.seat, who == reader));
        sent.push(json((
            Middle::of(&play.hand, None),
            places.collect::<Vec<_>>(),
            play.hand.position(),
        )));
        let Some(turn) = play.hand.position() else { break };
        play.hand.play(random_action(&turn, &mut rng).into(), false, &mut play.news).unwrap();
    }
    sent.extend(lines(&play, reader.id));
    sent.push(json(phh::write(1, opening, &play.events_for(reader.id))));
    (sent, play)
}

#[test]
fn swapping_the_cards_that_a_reader_never_sees_changes_nothing_that_they_are_sent() {
    let mut rng = random(4);
    let watcher = Who { id: PlayerId::Nameless(1), ..player(9) };
    for number in 0..60 {
        let (opening, mut deck) = (random_opening(&mut rng), sealed(number));
        let reader = if number % 3 == 0 { &watcher } else { &opening.order[0] };
        let (before, play) = all_that_is_sent(&opening, deck.clone(), reader, number);

        // That a mucked hand was beaten is public, so those stay as they are.
        let kept = play.events_for(reader.id).into_iter().flat_map(|event| match event {
            Event::Dealt { opened, .. }
            | Event::Show { opened, .. }
            | Event::Board { opened, .. } => opened.cards.clone(),
            Event::Muck(who) => play.hand.cards_of(who.seat).unwrap().to_vec(),
            _ => Vec::new(),
        });
        let (kept, order): (Vec<Card>, _) = (kept.collect(), deck.open(0..52).cards);
        let mut others: Vec<_> = order.iter().filter(|card| !kept.contains(card)).collect();
        others.shuffle(&mut rng);
        let swap = |card| *if kept.contains(card) { card } else { others.pop().unwrap() };
        deck.stack(&order.iter().map(swap).collect::<Vec<_>>());
        assert_eq!(all_that_is_sent(&opening, deck, reader, number).0, before);

        let text = json(&before).to_string();
        for (card, salt) in order.iter().zip(sealed(number).open(0..52).salts) {
            let has_salt = text.contains(&json(salt).to_string());
            assert_eq!(has_salt, text.contains(&json(card).to_string()), "{card}");
        }
    }
}
