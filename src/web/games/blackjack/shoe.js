// The shoe on the table, with how many cards it has and how far off the cut card is.

import { cardBack } from "../../art/card.js";
import { el, redraw, spoken } from "../../dom.js";
import { amount } from "../../model/words.js";

/** @import { Table } from "../../model/table.js" */

/** Null where there is no shoe yet, or every round has a new one. @param {Table} table */
const cardsBeforeCut = ({ cardsLeft, rules: { reshuffle } }) =>
  cardsLeft !== null && typeof reshuffle === "number" ? cardsLeft - reshuffle : null;

/** The shoe is past its cut card, or has been put away since. @param {Table} table */
export const isShoeSpent = (table) =>
  typeof table.rules.reshuffle === "number" && table.round > 0 && (cardsBeforeCut(table) ?? -1) < 0;

/** @param {Table} table */
function cutCardLabel(table) {
  const before = cardsBeforeCut(table);
  if (before === null) return null;
  return el("span", "cut", before < 0 ? "cut card out" : `cut in ${amount(before)}`);
}

export function shoeView() {
  const count = el("span", "count");
  const box = el("div", { class: "box", "aria-hidden": "true" }, cardBack());

  /** @param {Table} table */
  function draw(table) {
    const left = table.cardsLeft;
    redraw(count, [left, table.rules.reshuffle], () =>
      left ? [amount(left), spoken(" cards in the shoe, "), cutCardLabel(table)] : [],
    );
  }
  return { root: el("div", "shoe", box, count), box, draw };
}
