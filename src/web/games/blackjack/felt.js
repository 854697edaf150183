// The dealer's cards and the players' hands, and what each event does to them.

import { attached } from "../../attached.js";
import { seatOf } from "../../model/table.js";

/**
 * @import { Seat, Table } from "../../model/table.js"
 * @import { Message, Of, Outcome } from "../../protocol"
 *
 * @typedef {object} Hand
 * @property {string[]} cards
 * @property {number | null} total Unknown between a split and the hand's next card.
 * @property {boolean} soft
 * @property {boolean} [hole] The dealer has a card face down.
 * @property {number} [bet]
 * @property {Outcome | null} [outcome]
 * @property {string} [reason]
 * @property {number} [net]
 *
 * @typedef {object} Holding
 * @property {Hand[]} hands
 * @property {boolean} [insured]
 * @property {number} [insuranceNet]
 */

/** @returns {Hand} */
const emptyHand = () => ({ cards: [], total: null, soft: false, hole: false });

export const dealerOf = attached(emptyHand);
export const holdingOf = attached(() => /** @type {Holding} */ ({ hands: [] }));
/** The chips that the viewer has pushed forward, and not bet yet. */
export const pileOf = attached(() => ({ chips: 0 }));

/** @param {{ total?: number | null, soft?: boolean }} hand */
export const totalOf = ({ total, soft }) => `${soft && total !== 21 ? "soft " : ""}${total}`;

/** @param {Table} table @param {Message} event */
export function apply(table, event) {
  switch (event.type) {
    case "round":
      Object.assign(dealerOf(table), emptyHand());
      pileOf(table).chips = 0;
      for (const seat of table.seats) {
        const hands = seat.dealtIn ? [{ ...emptyHand(), bet: seat.nextBet }] : [];
        Object.assign(holdingOf(seat), { hands, insured: false, insuranceNet: undefined });
      }
      break;
    case "hole":
      dealerOf(table).hole = true;
      draw(table);
      break;
    case "card":
      deal(table, event);
      break;
    case "move":
      move(seatOf(table, event), event);
      break;
    case "insurance":
      holdingOf(seatOf(table, event)).insuranceNet = event.net;
      break;
    case "result": {
      const { outcome, reason, net } = event;
      Object.assign(handOf(seatOf(table, event), event.hand), { outcome, reason, net });
      break;
    }
    case "round_end":
      if (event.void) for (const seat of table.seats) holdingOf(seat).hands = [];
      break;
  }
}

/** @param {Table} table @param {Of<"table">} view */
export function fill(table, { dealer, playing, seats }) {
  if (dealer) Object.assign(dealerOf(table), dealer);
  if (!playing) return;
  for (const view of seats) {
    const seat = seatOf(table, view);
    const holding = holdingOf(seat);
    holding.hands = view.hands.map((hand, index) => ({ ...holding.hands[index], ...hand }));
    holding.insured = view.hands.some((hand) => hand.insurance);
    seat.dealtIn = view.hands.length > 0;
  }
}

/** @param {Seat} seat @param {number} number */
function handOf(seat, number) {
  const { hands } = holdingOf(seat);
  while (hands.length < number) hands.push(emptyHand());
  return hands[number - 1];
}

/** @param {Table} table */
function draw(table) {
  if (table.cardsLeft) table.cardsLeft -= 1;
}

/** @param {Table} table @param {Of<"card">} event */
function deal(table, { player, seat, hand, card, total, soft, hole }) {
  const held = seat && hand ? handOf(seatOf(table, { player, seat }), hand) : dealerOf(table);
  Object.assign(held, { cards: [...held.cards, card], total, soft });
  if (hole) held.hole = false;
  else draw(table);
}

/** @param {Seat} seat @param {Of<"move">} event */
function move(seat, event) {
  const [holding, hand] = [holdingOf(seat), handOf(seat, event.hand)];
  holding.insured ||= event.move === "insure";
  hand.bet = event.bet ?? hand.bet;
  if (event.hands) {
    const halves = event.hands.slice(event.hand - 1, event.hand + 1);
    const split = halves.map((cards) => ({ ...emptyHand(), cards, bet: hand.bet }));
    holding.hands.splice(event.hand - 1, 1, ...split);
  }
}
