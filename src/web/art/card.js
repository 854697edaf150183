// A playing card, drawn on a 100 by 140 grid. Ranks are strokes, so that no font can change them.

import { el, svg } from "../dom.js";
import { cardName } from "../model/words.js";
import { court } from "./court.js";

/** Each about 20 across, around the origin. @type {Record<string, string>} */
const SUITS = {
  H: "M0 10C-3 5-10 .5-10-4.5a5.2 5.2 0 0 1 10-1.7a5.2 5.2 0 0 1 10 1.7C10 .5 3 5 0 10Z",
  D: "M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11Z",
  S: "M0-11C3-6 9.5-2.5 9.5 2.3a4.6 4.6 0 0 1-8.6 2.2Q1.2 9 4 10.5H-4Q-1.2 9-.9 4.5a4.6 4.6 0 0 1-8.6-2.2C-9.5-2.5-3-6 0-11Z",
  C: "M2.6-1.7a4.8 4.8 0 1 1-1.7 5.4Q1.2 9 4 10.5H-4Q-1.2 9-.9 3.7a4.8 4.8 0 1 1-1.7-5.4a4.9 4.9 0 1 1 5.2 0Z",
};

/** Each 20 by 28. @type {Record<string, string>} */
const RANKS = {
  A: "M1 28 10 0 19 28M4.5 19.5h11",
  2: "M2 7C2-2 18-2.5 18 7.5 18 15 3 19 2 28h16.5",
  3: "M3 0h14L9 11c12-1 12 17 1 17q-6.5 0-8.5-5",
  4: "M14.5 28V0L1 20h19",
  5: "M17 0H4.5L3 13c6-5 15.5-3 15.5 6 0 11-14.5 12-17 4",
  6: "M15 .5C6 0 1.5 8 1.5 19a8.5 9 0 0 0 17 0 8.5 9 0 0 0-17 0",
  7: "M1.5 0h17Q9 13 8 28",
  8: "M3 6.3a7 6.3 0 1 0 14 0 7 6.3 0 1 0-14 0M1.5 20.3a8.5 7.7 0 1 0 17 0 8.5 7.7 0 1 0-17 0",
  9: "M5 27.5C14 28 18.5 20 18.5 9a8.5 9 0 0 0-17 0 8.5 9 0 0 0 17 0",
  T: "M0 0v28M8 6.5a6.5 6.5 0 0 1 13 0v15a6.5 6.5 0 0 1-13 0Z",
  J: "M8 0h8v20C16 31 3 30.5 3 21",
  Q: "M2 8a8 8 0 0 1 16 0v12a8 8 0 0 1-16 0ZM11 20l9 9",
  K: "M3 0v28M18 0 3 17m5.5-5.5L19 28",
};

/** The heights of the pips in each outer column, and in the middle one. */
/** @type {Record<string, [number[], number[]]>} */
const PIPS = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[28, 56, 84, 112], [70]],
  T: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};

const TURNED = "rotate(180 50 70)";

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size) {
  return svg("path", { d: SUITS[suit], transform: `translate(${x} ${y})scale(${size})` });
}

/** @param {string} rank @param {string} suit */
function corner(rank, suit) {
  const glyph = { class: "rank", d: RANKS[rank], transform: "translate(7.5 10)scale(.72)" };
  return svg("g", { class: "index" }, svg("path", glyph), pip(suit, 14.7, 43, 0.78));
}

/** @param {string} rank @param {string} suit @returns {SVGElement[]} */
function picture(rank, suit) {
  if (rank === "A") {
    return [svg("circle", { class: "halo", cx: 50, cy: 70, r: 26 }), pip(suit, 50, 70, 1.7)];
  }
  if (!(rank in PIPS)) return [court(rank), svg("g", { transform: TURNED }, court(rank))];
  const [outer, middle] = PIPS[rank];
  const places = [
    ...outer.flatMap((y) => [
      [36, y],
      [64, y],
    ]),
    ...middle.map((y) => [50, y]),
  ];
  const size = outer.length > 3 ? 0.86 : 0.98;
  return places.map(([x, y]) => pip(suit, x, y, y > 70 ? -size : size));
}

/** Small cards hide `full` and show `brief`, by css/cards.css. @param {string} card */
export function cardFace(card) {
  const [rank, suit] = card;
  const drawing = svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    corner(rank, suit),
    svg("g", { class: "brief" }, pip(suit, 66, 104, 2.3)),
    svg(
      "g",
      { class: "full" },
      ...picture(rank, suit),
      svg("g", { transform: TURNED }, corner(rank, suit)),
    ),
  );
  const colour = "HD".includes(suit) ? "red" : "black";
  return el(
    "span",
    { class: `card ${colour}`, role: "img", "aria-label": cardName(card) },
    drawing,
  );
}

export const cardBack = () =>
  el("span", { class: "card back", role: "img", "aria-label": "face-down card" });
