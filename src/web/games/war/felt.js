// The two piles, and the latest battle between them.

import { attached } from "../../attached.js";

/**
 * @import { Table } from "../../model/table.js"
 * @import { Message, Of } from "../../protocol"
 * @typedef {{ piles: Map<string, number>, battles: number, battle?: Of<"battle"> }} Felt
 */

const HALF_THE_DECK = 26;

export const feltOf = attached(() => /** @type {Felt} */ ({ piles: new Map(), battles: 0 }));

/** @param {Of<"round">} round */
export const sidesOf = ({ players }) => [...players, "dealer"].slice(0, 2);

/** @param {string} name @param {Of<"joined">} joined */
export const nameAfter = (name, { was, player }) => (name === was ? player : name);

/** @param {Table} table @param {Message} event */
export function apply(table, event) {
  const felt = feltOf(table);
  if (event.type === "round") {
    const piles = new Map(sidesOf(event).map((name) => [name, HALF_THE_DECK]));
    Object.assign(felt, { piles, battles: 0, battle: undefined });
  } else if (event.type === "battle") {
    const piles = new Map(Object.entries(event.piles));
    Object.assign(felt, { piles, battles: felt.battles + 1, battle: event });
  } else if (event.type === "joined" && event.was) {
    const piles = new Map([...felt.piles].map(([name, pile]) => [nameAfter(name, event), pile]));
    Object.assign(felt, { piles, battle: undefined });
  }
}

/** @param {Table} table @param {Of<"table">} view */
export function fill(table, { piles, battles = 0 }) {
  if (!piles) return;
  const felt = Object.assign(feltOf(table), { piles: new Map(Object.entries(piles)), battles });
  for (const seat of table.seats) seat.dealtIn = felt.piles.has(seat.player);
}
