//! The `table` message.

use super::event::totalled;
use super::object::{Object, map};
use super::rules;
use crate::game::Layout;
use crate::game::blackjack::PlayerHand;
use crate::table::{SeatView, View};

pub fn render(view: &View, watchers: usize, out: &mut Vec<u8>) {
    let table = Object::line(out, "table")
        .field("room", &view.venue.name)
        .field("rated", view.venue.rated)
        .object("rules", |object| rules(object, &view.venue.settings))
        .field("round", view.round)
        .field("playing", view.play.is_some())
        .field("watchers", watchers)
        .field("cards_left", view.cards_left)
        .field("commitment", view.commitment)
        .field("next", view.next)
        .list("seats", &view.seats, |object, place| seat(object, place, view));
    match &view.play {
        Some((Layout::Blackjack { dealer, hole, .. }, _)) => table.object("dealer", |o| {
            totalled(o.field("cards", dealer.cards()), dealer).field("hole", hole)
        }),
        Some((Layout::War { piles, battles }, lineup)) => table
            .field("piles", map(piles.map(|(seat, pile)| (lineup.name_or_dealer(seat), pile))))
            .field("battles", battles),
        None => table,
    }
    .end();
}

fn seat<'a>(object: Object<'a>, seat: &SeatView, view: &View) -> Object<'a> {
    let has_chips = view.venue.settings.rules.game().has_chips();
    object
        .field("player", &seat.who.name)
        .field("seat", seat.who.seat)
        .field("away", seat.away)
        .field("ready", seat.ready.is_some())
        .field("to_act", seat.to_act.map(|spot| spot.hand))
        .field("wins", seat.standing.wins)
        .field("losses", seat.standing.losses)
        .field("pushes", seat.standing.pushes)
        .maybe("chips", has_chips.then_some(seat.standing.chips))
        .maybe("next_bet", seat.ready.filter(|_| has_chips))
        .list("hands", view.hands_of(seat), |object, held| hand(object, held, has_chips))
}

fn hand<'a>(object: Object<'a>, hand: &PlayerHand, has_chips: bool) -> Object<'a> {
    totalled(object.field("cards", hand.cards.cards()), &hand.cards)
        .maybe("bet", has_chips.then_some(hand.bet))
        .maybe("insurance", has_chips.then_some(hand.insurance))
        .field("outcome", hand.settlement.map(|settlement| settlement.outcome))
}
