// Follows the cards from pile to pot to pile. Who won each pot is taken from the server.

import { attached } from "../../attached.js";
import { BY_SEED, checkSeed, mismatch } from "../../fair/seed.js";
import { nameAfter, sidesOf } from "./felt.js";

/**
 * @import { Finding, Visit, Witness } from "../../fair/audit.js"
 * @import { Shuffler } from "../../fair/shuffle.js"
 *
 * @typedef {object} Seen
 * @property {Visit} [visit] The one that saw the game start, and so has missed no battle.
 * @property {string[]} sides In dealing order.
 * @property {{ cards: string[][], winner: number | null }[]} battles By side, since a name can change.
 */

const seenOf = attached(() => /** @type {Seen} */ ({ sides: [], battles: [] }));

/** @param {Seen} seen @param {string[]} deck @param {Shuffler} shuffler @returns {Finding} */
function replay({ sides, battles }, deck, shuffler) {
  const piles = sides.map((_, side) => deck.filter((_, place) => place % 2 === side));
  let matched = 0;
  for (const [index, { cards, winner }] of battles.entries()) {
    const pot = [];
    for (const flip of cards[0].keys()) {
      for (const [side, name] of sides.entries()) {
        const laid = piles[side].splice(0, flip === 0 ? 1 : 4);
        const [due, dealt] = [laid.at(-1), cards[side][flip]];
        if (due !== dealt) return mismatch(`In battle ${index + 1}, ${name}'s card`, due, dealt);
        pot.push(...laid);
        matched += 1;
      }
    }
    if (winner !== null) piles[winner].push(...shuffler.shuffled(pot));
  }
  return { matched };
}

/** @type {Witness} */
export const witness = {
  ...BY_SEED,

  see(visit, event) {
    const seen = visit.shoe && seenOf(visit.shoe);
    if (seen && event.type === "round") Object.assign(seen, { visit, sides: sidesOf(event) });
    if (seen?.visit !== visit) return undefined;
    if (event.type === "joined") seen.sides = seen.sides.map((name) => nameAfter(name, event));
    if (event.type === "battle") {
      const winner = event.winner === null ? null : seen.sides.indexOf(event.winner);
      seen.battles.push({ cards: seen.sides.map((name) => event.cards[name]), winner });
    }
    return undefined;
  },

  check: (shoe, reveal) =>
    checkSeed(shoe, reveal, (deck, shuffler) => replay(seenOf(shoe), deck, shuffler)),
};
