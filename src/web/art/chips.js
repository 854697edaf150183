// Chips, seen from the side of the table.

import { el, svg } from "../dom.js";

/** css/chips.css gives each its colour. */
export const CHIP_VALUES = [1, 5, 25, 100, 500, 1000];
const MOST_CHIPS = 7;
const THICKNESS = 4.5;

/** The fewest chips that make up the amount, largest first. @param {number} amount @param {number} most */
function chipsFor(amount, most) {
  const chips = [];
  let rest = amount;
  for (const value of CHIP_VALUES.toReversed()) {
    for (; rest >= value && chips.length < most; rest -= value) chips.push(value);
  }
  return chips;
}

/** @param {number} amount */
export function chipStack(amount, mostChips = MOST_CHIPS) {
  const chips = chipsFor(amount, mostChips).map((value, level) =>
    svg(
      "g",
      { class: `chip-${value}`, transform: `translate(${level % 2} ${-level * THICKNESS})` },
      svg("path", { class: "side", d: "M1 22v4.5a19 12 0 0 0 38 0V22Z" }),
      svg("path", { class: "spots", d: "M1 24.3a19 12 0 0 0 38 0" }),
      svg("ellipse", { class: "top", cx: 20, cy: 22, rx: 19, ry: 12 }),
      svg("ellipse", { class: "rim", cx: 20, cy: 22, rx: 16.5, ry: 10.2, pathLength: 60 }),
      svg("ellipse", { class: "inlay", cx: 20, cy: 22, rx: 10, ry: 6 }),
    ),
  );
  return svg("svg", { class: "stack", viewBox: "0 0 41 40", "aria-hidden": "true" }, ...chips);
}

/** The dealer's, in rolls, with the most valuable in the middle. */
export function chipTray() {
  const rolls = [...CHIP_VALUES.slice(1), ...CHIP_VALUES.slice(1).reverse()];
  return el("div", "tray", ...rolls.map((value) => el("i", `chip-${value}`)));
}
