// One hand: its cards, and below them its stake, its total and what it paid.

import { chipStack } from "../../art/chips.js";
import { el, redraw, spoken } from "../../dom.js";
import { amount } from "../../model/words.js";
import { FACE_DOWN, fanView, verdict } from "../../view/fan.js";
import { flyIn, slideIn, turnOver } from "../../view/motion.js";

/**
 * @import { Hand } from "./felt.js"
 * @typedef {{ shoe: Element, tray: Element }} Sources Where cards and winnings come from.
 */

/** A taller stack would reach the cards above it. */
const CHIPS_BY_A_HAND = 2;

/** In cards: each but the last shows at least its corner. @param {Hand} hand */
export const widthOf = ({ cards, hole }) => 1.1 + 0.42 * Math.max(1, cards.length - (hole ? 0 : 1));

/** @param {Sources} sources */
export function handView({ shoe, tray }) {
  const fan = fanView((card, _, wasFaceDown) => (wasFaceDown ? turnOver(card) : flyIn(card, shoe)));
  const facts = el("div", "facts");
  const root = el("div", "hand", fan.root, facts);

  /** @param {Hand & { isActive?: boolean }} hand */
  function draw(hand) {
    const { cards, hole, total, soft, bet, outcome, reason, net = 0 } = hand;
    fan.draw(hole ? [...cards, FACE_DOWN] : cards);
    root.style.flexGrow = String(widthOf(hand));
    root.classList.toggle("active", hand.isActive === true);
    root.dataset.outcome = outcome ?? "";
    root.dataset.reason = reason ?? "";
    redraw(facts, [total, soft, bet, outcome, net], () => [
      !outcome && bet !== undefined && stake(bet, CHIPS_BY_A_HAND),
      net > 0 && slideIn(chipStack(net, CHIPS_BY_A_HAND), tray),
      total !== null &&
        el("span", "total", soft && total < 21 && el("small", {}, "soft "), `${total}`),
      outcome && verdict(hand),
    ]);
  }
  return { root, draw };
}

/** @param {number} bet @param {number} [mostChips] */
export const stake = (bet, mostChips) =>
  el("span", "stake", chipStack(bet, mostChips), spoken("bet "), amount(bet));
