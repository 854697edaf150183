// For the games whose shoes are proved by revealing their seeds.

import { cardName } from "../model/words.js";
import { sha256 } from "../vendor/js-sha256.js";
import { fromHex, Shuffler } from "./shuffle.js";

/**
 * @import { Of } from "../protocol"
 * @import { Finding, Shoe } from "./audit.js"
 */

export const BY_SEED = {
  thing: "shoe",
  method:
    "The server commits to each shoe before this page cuts it with a random word. Once the shoe is used up, the server reveals its seed, and every card can be recomputed.",
};

/**
 * @param {Shoe} shoe @param {Of<"reveal">} reveal
 * @param {(cards: string[], shuffler: Shuffler) => Finding} compare With what was seen.
 * @returns {Finding}
 */
export function checkSeed(shoe, reveal, compare) {
  if (sha256(fromHex(reveal.seed)) !== shoe.commitment) {
    return { fault: "The seed is not the one that the server committed to." };
  }
  const shuffler = new Shuffler(reveal);
  return compare(shuffler.shoe(reveal), shuffler);
}

/** @param {string} where @param {string | undefined} due @param {string} dealt */
export function mismatch(where, due, dealt) {
  const bySeed = due ? `the ${cardName(due)}` : "not there";
  return { fault: `${where} is ${bySeed} by the seed, but the ${cardName(dealt)} was dealt.` };
}
