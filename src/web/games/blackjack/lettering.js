// The rules that are printed on the felt, in arcs around the dealer.

import { svg } from "../../dom.js";
import { amount } from "../../model/words.js";

/** @import { Rules } from "../../protocol" */

/** @type {Record<string, string>} */
const TIES = { push: "Ties push", player: "Ties go to the player", dealer: "Dealer wins ties" };

/** An arc below the centre, from left to right. @param {number} radius @param {boolean} [back] */
function arc(radius, back = false) {
  const [x, y] = [radius * Math.sin(0.56), radius * Math.cos(0.56) - 400];
  const from = back ? x : -x;
  return `${from} ${y}A${radius} ${radius} 0 0 ${back ? 1 : 0} ${-from} ${y}`;
}

/** @param {string} id @param {number} radius @param {string} text */
function line(id, radius, text) {
  const along = svg("textPath", { href: `#${id}`, startOffset: "50%" }, text.toUpperCase());
  return [svg("path", { id, d: `M${arc(radius)}` }), svg("text", { class: id }, along)];
}

/** @param {Rules} rules */
export function lettering({ pays, soft17, ties = "push", min, max, hole, charlie }) {
  const dealing = [
    soft17 === "hit" ? "Dealer hits soft 17" : "Dealer stands on soft 17",
    hole === "none" ? "No hole card" : charlie && `${charlie} cards win`,
  ];
  const lines = [
    pays ? `Blackjack pays ${pays.replace(":", " to ")}` : "Blackjack",
    dealing.filter(Boolean).join(" · "),
    min && max ? `Bets from ${amount(min)} to ${amount(max)}` : TIES[ties],
  ];
  return svg(
    "svg",
    { viewBox: "-300 -20 600 160", role: "img", "aria-label": lines.join(". ") },
    ...line("headline", 462, lines[0]),
    ...line("byline", 488, lines[1]),
    svg("path", { class: "band", d: `M${arc(502)}L${arc(534, true)}Z` }),
    ...line("banded", 524, lines[2]),
  );
}
