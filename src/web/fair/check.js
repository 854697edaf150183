// Compares what was seen of a shoe with what its revealed seed gives.

import { cardName } from "../model/words.js";
import { commitmentOf, Shuffler } from "./shuffle.js";

/**
 * @import { Of } from "../protocol"
 *
 * @typedef {object} Seen
 * @property {string} commitment
 * @property {string[] | null} cuts Unknown if the shoe was shuffled before we came.
 * @property {Map<number, string>} cards By place from the top, or if negative, from the bottom.
 * @property {string[]} sides The two at War, in dealing order.
 * @property {Of<"battle">[]} battles From the first on, with none missing.
 *
 * @typedef {{ matched: number } | { fault: string }} Finding
 */

/** @param {Seen} seen @param {Of<"reveal">} reveal @returns {Promise<Finding>} */
export async function check(seen, reveal) {
  if ((await commitmentOf(reveal.seed)) !== seen.commitment) {
    return { fault: "The seed is not the one that the server committed to." };
  }
  if (seen.cuts && seen.cuts.join(" ") !== reveal.cuts.join(" ")) {
    return { fault: "The cuts were changed after the shuffle." };
  }
  const shuffler = new Shuffler(reveal);
  const shoe = await shuffler.shoe(reveal);
  if (seen.battles.length > 0) return checkWar(seen, shoe, shuffler);
  for (const [place, card] of seen.cards) {
    const number = (place < 0 ? shoe.length + place : place) + 1;
    if (shoe.at(place) !== card) return mismatch(`Card ${number}`, shoe.at(place), card);
  }
  return { matched: seen.cards.size };
}

/** @param {string} where @param {string | undefined} due @param {string} dealt */
function mismatch(where, due, dealt) {
  const bySeed = due ? `the ${cardName(due)}` : "not there";
  return { fault: `${where} is ${bySeed} by the seed, but the ${cardName(dealt)} was dealt.` };
}

/**
 * Follows the cards from pile to pot to pile. Who won each pot is taken from the server.
 * @param {Seen} seen @param {string[]} deck @param {Shuffler} shuffler
 * @returns {Promise<Finding>}
 */
async function checkWar({ sides, battles }, deck, shuffler) {
  const piles = sides.map((_, side) => deck.filter((_, place) => place % 2 === side));
  let matched = 0;
  for (const [index, { cards, winner }] of battles.entries()) {
    const pot = [];
    for (const flip of cards[sides[0]].keys()) {
      for (const [side, name] of sides.entries()) {
        const laid = piles[side].splice(0, flip === 0 ? 1 : 4);
        const [due, dealt] = [laid.at(-1), cards[name][flip]];
        if (due !== dealt) return mismatch(`In battle ${index + 1}, ${name}'s card`, due, dealt);
        pot.push(...laid);
        matched += 1;
      }
    }
    if (winner !== null) piles[sides.indexOf(winner)].push(...(await shuffler.shuffled(pot)));
  }
  return { matched };
}
