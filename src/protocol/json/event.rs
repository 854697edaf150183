//! A table's events as JSON.

use super::object::{Object, map};
use super::{notice, rules, scored};
use crate::game::blackjack::Hand;
use crate::game::war::Battle;
use crate::game::{Move, OptionValue, Play, Spot};
use crate::games::Preset;
use crate::protocol::notice::of_table;
use crate::table::{Event, Lineup, Turn, Who};

pub fn render(event: &Event, out: &mut Vec<u8>) {
    match event {
        Event::Joined(joined) => about(out, "joined", &joined.who)
            .field("room", &joined.venue.name)
            .field("rated", joined.venue.rated)
            .field("resumed", joined.resumed)
            .field("commitment", joined.commitment)
            .field("next", joined.next)
            .object("rules", |object| rules(object, &joined.venue.settings))
            .end(),
        Event::Left { who, reason, .. } => about(out, "left", who).field("reason", reason).end(),
        Event::Bet { who, amount } => about(out, "bet", who).field("amount", amount).end(),
        Event::Rebought { who, chips } => about(out, "rebuy", who).field("chips", chips).end(),
        Event::CutTaken { word, next } => {
            Object::line(out, "cut").field("word", word).field("next", next).end()
        }
        Event::Shuffle { cards, commitment, cuts, next, refill } => Object::line(out, "shuffle")
            .field("cards", cards)
            .field("commitment", commitment)
            .field("cuts", cuts)
            .field("next", next)
            .maybe("discards", refill.then_some(true))
            .end(),
        Event::Reveal(proof) => Object::line(out, "reveal")
            .field("commitment", proof.commitment)
            .field("seed", proof.seed)
            .field("cuts", &proof.cuts)
            .field("decks", proof.decks)
            .maybe("cards", proof.refill.as_ref())
            .end(),
        Event::Round { number, lineup, offset, .. } => Object::line(out, "round")
            .field("round", number)
            .field("players", lineup.players().iter().map(|who| &who.name).collect::<Vec<_>>())
            .field("offset", offset)
            .end(),
        Event::Play { play: step, game, lineup, auto } => play(step, *game, lineup, *auto, out),
        Event::Turn(open) => turn(open, out),
        Event::RoundEnd { scores, void } => {
            scored(Object::line(out, "round_end"), scores)
                .maybe("void", void.then_some(true))
                .end();
        }
        // `joined` and `round_end` are all the invitation that a program needs.
        Event::Invitation(_) => {}
        Event::Notice(told) => notice(out, of_table(told)),
    }
}

#[inline]
fn about<'a>(out: &'a mut Vec<u8>, kind: &'static str, who: &Who) -> Object<'a> {
    Object::line(out, kind).word("player", who.name.as_str()).field("seat", who.seat)
}

#[inline]
fn about_hand<'a>(
    out: &'a mut Vec<u8>,
    kind: &'static str,
    lineup: &Lineup,
    spot: Spot,
) -> Object<'a> {
    about(out, kind, lineup.at(spot.seat)).field("hand", spot.hand)
}

pub fn totalled<'a>(object: Object<'a>, hand: &Hand) -> Object<'a> {
    object.field("total", hand.total().points).field("soft", hand.total().soft)
}

fn play(play: &Play, game: Preset, lineup: &Lineup, auto: bool, out: &mut Vec<u8>) {
    match play {
        Play::Card { spot, hand } => {
            totalled(about_hand(out, "card", lineup, *spot).word("card", hand.last().code()), hand)
                .end();
        }
        Play::DealerCard { hand, was_hole } => {
            let card =
                Object::line(out, "card").word("player", "dealer").word("card", hand.last().code());
            totalled(card, hand).maybe("hole", was_hole.then_some(true)).end();
        }
        Play::HoleDealt => Object::line(out, "hole").end(),
        Play::Peeked { blackjack } => Object::line(out, "peek").field("blackjack", blackjack).end(),
        Play::Moved { spot, action, hands, .. } => about_hand(out, "move", lineup, *spot)
            .word("move", action.word())
            .field("auto", auto)
            .maybe(
                "hands",
                (*action == Move::Split).then(|| hands.iter().map(Hand::cards).collect::<Vec<_>>()),
            )
            .end(),
        Play::Insurance { seat, amount, net } => {
            about(out, "insurance", lineup.at(*seat))
                .field("amount", amount)
                .field("net", net)
                .end();
        }
        Play::Battle(fought) => battle(fought, lineup, out),
        Play::Settled { spot, settlement, totals } => about_hand(out, "result", lineup, *spot)
            .word("outcome", settlement.outcome.word())
            .word("reason", settlement.reason.word())
            .field("total", totals.map(|(total, _)| total))
            .maybe("net", game.has_chips().then_some(settlement.net))
            .end(),
    }
}

fn battle(battle: &Battle, lineup: &Lineup, out: &mut Vec<u8>) {
    let names = battle.seats.map(|seat| lineup.name_or_dealer(seat));
    Object::line(out, "battle")
        .field("cards", map([0, 1].map(|side| (names[side], &battle.face_up[side]))))
        .field("winner", battle.winner.map(|side| names[side]))
        .field("wars", battle.wars)
        .field("pot", battle.pot)
        .field("piles", map([0, 1].map(|side| (names[side], battle.piles[side]))))
        .end();
}

fn turn(turn: &Turn, out: &mut Vec<u8>) {
    let mut object =
        about(out, "turn", &turn.who).field("id", turn.id).field("hand", turn.prompt.spot.hand);
    if let Some(decision) = &turn.prompt.decision {
        object = totalled(object.field("cards", decision.hand.cards()), &decision.hand)
            .word("dealer", decision.up.code());
    }
    object
        .field("moves", turn.prompt.moves)
        .field("seconds", turn.time.map(OptionValue::Seconds))
        .end();
}
