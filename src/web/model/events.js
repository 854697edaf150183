// What each event does to the table.

import { emptyDealer, isDealtIn, seatOf } from "./table.js";

/**
 * @import { Message, Of } from "../protocol"
 * @import { Hand, Seat, Table } from "./table.js"
 */

/**
 * @param {Table} table
 * @param {Message} event
 * @param {number} heardAt A turn's clock runs from then, not from when it is shown.
 */
export function applyEvent(table, event, heardAt) {
  switch (event.type) {
    case "joined":
      seatOf(table, event).away = false;
      break;
    case "left":
      vacate(table, seatOf(table, event));
      break;
    case "bet":
      Object.assign(seatOf(table, event), {
        ready: true,
        nextBet: event.amount,
        sittingOut: false,
      });
      break;
    case "unbet":
    case "sitout": {
      const sittingOut = event.type === "sitout";
      Object.assign(seatOf(table, event), { ready: false, nextBet: undefined, sittingOut });
      break;
    }
    case "rebuy":
      seatOf(table, event).chips = event.chips;
      break;
    case "shuffle":
      table.cardsLeft = event.cards;
      break;
    case "round":
      startRound(table, event);
      break;
    case "hole":
      table.dealer.hole = true;
      draw(table);
      break;
    case "card":
      deal(table, event);
      break;
    case "turn": {
      const deadline = event.seconds === null ? null : heardAt + event.seconds * 1000;
      Object.assign(seatOf(table, event), { toAct: event.hand, turn: { ...event, deadline } });
      break;
    }
    case "move":
      move(seatOf(table, event), event);
      break;
    case "insurance":
      seatOf(table, event).insuranceNet = event.net;
      break;
    case "battle": {
      const piles = new Map(Object.entries(event.piles));
      table.war = { piles, battles: (table.war?.battles ?? 0) + 1, battle: event };
      break;
    }
    case "result": {
      const { outcome, reason, net } = event;
      Object.assign(handOf(seatOf(table, event), event.hand), { outcome, reason, net });
      break;
    }
    case "round_end":
      endRound(table, event);
      break;
  }
}

/** @param {Seat} seat @param {number} number @returns {Hand} */
function handOf(seat, number) {
  while (seat.hands.length < number) seat.hands.push({ cards: [], total: null, soft: false });
  return seat.hands[number - 1];
}

/** @param {Table} table @param {Seat} seat */
function vacate(table, seat) {
  if (isDealtIn(table, seat)) Object.assign(seat, { away: true, ready: false, nextBet: undefined });
  else table.seats = table.seats.filter((other) => other !== seat);
}

/** @param {Table} table @param {Of<"round">} event */
function startRound(table, { round, players }) {
  Object.assign(table, { round, playing: true, voided: false, dealer: emptyDealer(), war: null });
  table.seats = table.seats.filter((seat) => !seat.away);
  for (const seat of table.seats) {
    const dealtIn = players.includes(seat.player);
    seat.hands = dealtIn ? [{ cards: [], total: null, soft: false, bet: seat.nextBet }] : [];
    seat.sittingOut &&= !dealtIn;
    seat.ready = seat.insured = false;
    seat.nextBet = seat.net = seat.said = seat.insuranceNet = undefined;
  }
  if (table.rules.game === "war") {
    const sides = [...players, "dealer"].slice(0, 2);
    const each = (table.cardsLeft ?? 0) / sides.length;
    table.war = { piles: new Map(sides.map((name) => [name, each])), battles: 0 };
  }
}

/** @param {Table} table */
function draw(table) {
  if (table.cardsLeft) table.cardsLeft -= 1;
}

/** @param {Table} table @param {Of<"card">} event */
function deal(table, { player, seat, hand, card, total, soft, hole }) {
  const held = seat && hand ? handOf(seatOf(table, { player, seat }), hand) : table.dealer;
  Object.assign(held, { cards: [...held.cards, card], total, soft });
  if (hole) table.dealer.hole = false;
  else draw(table);
}

/** @param {Seat} seat @param {Of<"move">} event */
function move(seat, event) {
  const hand = handOf(seat, event.hand);
  Object.assign(seat, { toAct: null, turn: null, said: event.move });
  seat.insured ||= event.move === "insure";
  hand.bet = event.bet ?? hand.bet;
  if (event.hands) {
    const halves = event.hands.slice(event.hand - 1, event.hand + 1);
    const split = halves.map((cards) => ({ cards, total: null, soft: false, bet: hand.bet }));
    seat.hands.splice(event.hand - 1, 1, ...split);
  }
}

/** @param {Table} table @param {Of<"round_end">} event */
function endRound(table, event) {
  table.playing = false;
  table.voided = event.void ?? false;
  for (const seat of table.seats) {
    const score = event.scores.find(({ player }) => player === seat.player);
    Object.assign(seat, score, { toAct: null, turn: null, said: undefined });
    if (table.voided) seat.hands = [];
  }
}
