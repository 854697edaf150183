// One hand: its cards, its total, its stake and what it paid.

import { cardBack, cardFace } from "../art/card.js";
import { chipStack } from "../art/chips.js";
import { el, KeyedList, redraw, spoken } from "../dom.js";
import { amount, signed, verdictOf } from "../model/words.js";
import { flyIn, slideIn, turnOver } from "./motion.js";

/** @import { Hand } from "../model/table.js" */

export const FACE_DOWN = "??";

/**
 * A row of overlapping cards. `arrive` animates each new one.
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

/** @typedef {{ shoe: Element, tray: Element }} Sources Where cards and winnings come from. */

/** @param {Sources} sources */
export function handView({ shoe, tray }) {
  const fan = fanView((card, _, wasFaceDown) => (wasFaceDown ? turnOver(card) : flyIn(card, shoe)));
  const [facts, winnings] = [el("div", "facts"), el("span", "winnings")];
  fan.root.append(winnings);
  const root = el("div", "hand", fan.root, facts);

  /** @param {Hand & { hole?: boolean, isActive?: boolean }} hand */
  function draw(hand) {
    const { cards, hole, total, soft, bet, outcome, reason, net } = hand;
    fan.draw(hole ? [...cards, FACE_DOWN] : cards);
    root.classList.toggle("active", hand.isActive === true);
    root.dataset.outcome = outcome ?? "";
    root.dataset.reason = reason ?? "";
    redraw(facts, [total, soft, bet, outcome, net], () => [
      !outcome && bet !== undefined && stake(bet),
      total !== null &&
        el("span", "total", soft && total < 21 && el("small", {}, "soft "), `${total}`),
      outcome && verdict(hand),
    ]);
    const won = Math.max(net ?? 0, 0);
    redraw(winnings, won, () => [won > 0 && slideIn(chipStack(won), tray)]);
  }
  return { root, draw };
}

/** @param {number} bet */
export const stake = (bet) => el("span", "stake", chipStack(bet), spoken("bet "), amount(bet));

/** @param {Pick<Hand, "outcome" | "reason" | "net">} hand */
export function verdict(hand) {
  const paid = hand.net ? el("b", {}, signed(hand.net)) : null;
  return el("span", `verdict ${hand.outcome}`, el("span", {}, `${verdictOf(hand)} `), paid);
}
