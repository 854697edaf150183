// The board, the pots and what lies in front of each seat, and what each event does to them.

import { attached } from "../../attached.js";
import { deadlineOf, seatOf } from "../../model/table.js";

/**
 * @import { Seat, Table } from "../../model/table.js"
 * @import { Message, Of } from "../../protocol"
 *
 * @typedef {object} Holding
 * @property {string[]} cards Empty unless the viewer may see them.
 * @property {number} bet On this street.
 * @property {number} paid In this hand, with the bet.
 * @property {number} won
 * @property {boolean} isOut They have folded, or given up at the showdown.
 * @property {boolean} isShown
 * @property {string} [rank]
 * @property {number} [chance] Of winning, once the betting is over.
 *
 * @typedef {object} Felt
 * @property {string[]} board
 * @property {number} pot With this street's bets.
 * @property {Of<"pot">[]} awards
 * @property {number} [button]
 *
 * @typedef {object} Stakes
 * @property {number[]} [blinds]
 * @property {number} [ante]
 * @property {number} [level]
 * @property {{ blinds: number[], hands?: number, at: number | null, round: number }} [rise]
 */

/** @returns {Holding} */
const emptyHolding = () => ({
  cards: [],
  bet: 0,
  paid: 0,
  won: 0,
  isOut: false,
  isShown: false,
  rank: undefined,
  chance: undefined,
});
/** @returns {Felt} */
const emptyFelt = () => ({ board: [], pot: 0, awards: [] });

export const holdingOf = attached(emptyHolding);
export const feltOf = attached(emptyFelt);
export const stakesOf = attached(() => /** @type {Stakes} */ ({}));

/** @param {Table} table @param {Seat} seat */
export const isAllIn = (table, seat) => table.playing && seat.dealtIn && seat.chips === 0;

/** @param {Table} table */
export const bigBlindOf = (table) => stakesOf(table).blinds?.[1] ?? 1;

/** What it would cost them to call now. @param {Table} table @param {Seat} seat */
export function priceFor(table, seat) {
  const least = feltOf(table).board.length === 0 ? bigBlindOf(table) : 0;
  const price = Math.max(least, ...table.seats.map((other) => holdingOf(other).bet));
  return Math.min(price - holdingOf(seat).bet, seat.chips ?? 0);
}

/** The main pot and the side pots, without this street's bets. @param {Table} table */
export function potsOf(table) {
  const { awards } = feltOf(table);
  if (!table.playing) return awards.map(({ amount }) => amount);
  const gathered = (/** @type {Seat} */ seat) => holdingOf(seat).paid - holdingOf(seat).bet;
  const capped = table.seats.filter((seat) => seat.dealtIn && seat.chips === holdingOf(seat).won);
  const caps = [...capped.map(gathered).sort((a, b) => a - b), Number.POSITIVE_INFINITY];
  const upTo = (cap = 0) => table.seats.reduce((sum, s) => sum + Math.min(gathered(s), cap), 0);
  return caps.map((cap, index) => upTo(cap) - upTo(caps[index - 1])).filter((pot) => pot > 0);
}

/** @param {Table} table @param {Message} event */
export function apply(table, event) {
  const felt = feltOf(table);
  switch (event.type) {
    case "round":
      startHand(table, event);
      break;
    case "post":
      pay(table, seatOf(table, event), event.amount, event.kind !== "ante");
      break;
    case "dealt":
      holdingOf(seatOf(table, event)).cards = event.cards;
      break;
    case "move": {
      const seat = seatOf(table, event);
      if (event.move === "fold") holdingOf(seat).isOut = true;
      else pay(table, seat, (event.amount ?? 0) - holdingOf(seat).bet, true);
      break;
    }
    case "returned":
      pay(table, seatOf(table, event), -event.amount, true);
      break;
    case "board":
      gather(table);
      felt.board = [...felt.board, ...event.cards];
      break;
    case "show": {
      gather(table);
      const { cards, rank } = event;
      Object.assign(holdingOf(seatOf(table, event)), { cards, rank, isShown: true });
      break;
    }
    case "muck":
      holdingOf(seatOf(table, event)).isOut = true;
      break;
    case "chances":
      for (const seat of table.seats) holdingOf(seat).chance = event.equity[seat.player];
      break;
    case "pot":
      award(table, event);
      break;
    case "round_end":
      if (event.void) clear(table);
      break;
  }
}

/** @param {Table} table */
function clear(table) {
  Object.assign(feltOf(table), emptyFelt());
  for (const seat of table.seats) Object.assign(holdingOf(seat), emptyHolding());
}

/** @param {Table} table @param {Of<"round">} round */
function startHand(table, { button, blinds, ante, level, stacks }) {
  clear(table);
  feltOf(table).button = button;
  Object.assign(stakesOf(table), { blinds, ante, level });
  for (const seat of table.seats) seat.chips = stacks?.[seat.player] ?? seat.chips;
}

/** @param {Table} table @param {Seat} seat @param {number} chips @param {boolean} isBet */
function pay(table, seat, chips, isBet) {
  const holding = holdingOf(seat);
  seat.chips = (seat.chips ?? 0) - chips;
  feltOf(table).pot += chips;
  holding.paid += chips;
  if (isBet) holding.bet += chips;
}

/** @param {Table} table */
function gather(table) {
  for (const seat of table.seats) {
    Object.assign(holdingOf(seat), { bet: 0, chance: undefined });
    seat.said = undefined;
  }
}

/** @param {Table} table @param {Of<"pot">} pot */
function award(table, pot) {
  gather(table);
  feltOf(table).awards.push(pot);
  for (const seat of table.seats) {
    const share = pot.winners[seat.player] ?? 0;
    holdingOf(seat).won += share;
    seat.chips = (seat.chips ?? 0) + share;
  }
}

/** @param {Table} table @param {Of<"table">} view @param {number} heardAt */
export function fill(table, view, heardAt) {
  const { ante = table.rules.ante, level, next_blinds: next } = view;
  const blinds = view.blinds ?? table.rules.blinds?.split("/").map(Number);
  // The seconds are those that were left at the last deal.
  const known = stakesOf(table).rise;
  const at = known?.round === view.round ? known.at : deadlineOf(view.level_seconds, heardAt);
  const { round, level_hands: hands } = view;
  const rise = next && round > 0 ? { blinds: next, hands, at, round } : undefined;
  Object.assign(stakesOf(table), { blinds, ante, level, rise });
  // Between hands the last one stays as its events left it.
  if (!view.playing) return;
  Object.assign(feltOf(table), { board: view.board ?? [], pot: view.pot, button: view.button });
  for (const place of view.seats) {
    const seat = seatOf(table, place);
    const { cards = [], bet = 0, paid = bet, folded } = place;
    seat.dealtIn = view.proof?.order.includes(place.seat) ?? true;
    Object.assign(holdingOf(seat), { cards, bet, paid, isOut: folded === true });
  }
}
