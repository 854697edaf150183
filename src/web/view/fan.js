// A row of cards, and the verdict on a hand.

import { cardBack, cardFace } from "../art/card.js";
import { el, KeyedList } from "../dom.js";
import { signed, verdictOf } from "../model/words.js";

/** @import { Outcome } from "../protocol" */

export const FACE_DOWN = "??";

/**
 * `arrive` animates each new card.
 * @param {(card: Element, index: number, wasFaceDown: boolean) => void} arrive
 */
export function fanView(arrive) {
  const root = el("div", "fan");
  /** @type {string[]} */
  let shown = [];
  const list = new KeyedList(
    root,
    (/** @type {string} */ card, index) => `${index} ${card}`,
    (card, index) => {
      const drawn = card === FACE_DOWN ? cardBack() : cardFace(card);
      arrive(drawn, index, shown[index] === FACE_DOWN);
      return { root: drawn };
    },
  );
  /** @param {string[]} cards */
  function draw(cards) {
    root.style.setProperty("--overlapped", String(Math.max(1, cards.length - 1)));
    list.draw(cards);
    shown = cards;
  }
  return { root, draw };
}

/** @param {{ outcome?: Outcome | null, reason?: string, net?: number }} result */
export function verdict(result, words = verdictOf(result)) {
  const paid = result.net ? el("b", {}, signed(result.net)) : null;
  return el("span", `verdict ${result.outcome}`, el("span", {}, `${words} `), paid);
}
