// A registered player's past rounds.

import { cardFace } from "../art/card.js";
import { el } from "../dom.js";
import { playerName } from "../view/controls.js";
import { verdict } from "../view/fan.js";
import { server } from "../wire/session.js";
import { openSheet } from "./sheet.js";

/** @import { PastRound } from "../protocol" */

const HISTORY_ROUNDS = 20;

/** @param {string[][]} hands @param {string[]} dealer */
export function showdown(hands, dealer) {
  const rows = hands.map((cards) => el("span", "few", ...cards.map(cardFace)));
  const against =
    dealer.length > 0 && el("span", "few", el("small", {}, "against"), ...dealer.map(cardFace));
  return el("div", "showdown", ...rows, against);
}

/** @param {PastRound} round */
function roundRow({ time, room, hands, dealer, net }) {
  const when = new Date(time * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const where = el("small", {}, playerName(room), ` · ${when}`);
  const byChips = net ? (net > 0 ? "win" : "lose") : "push";
  const outcome = net === undefined || net === null ? hands[0].outcome : byChips;
  const cards = showdown(
    hands.map((hand) => hand.cards),
    dealer,
  );
  return el(
    "li",
    {},
    el("div", "about", cards, where),
    verdict({ outcome, net }, net === 0 ? "Broke even" : undefined),
  );
}

export function openHistory() {
  openSheet("History", async () => {
    const { rounds } = await server.ask(`HISTORY ${HISTORY_ROUNDS}`, "history");
    if (rounds.length === 0) return [el("p", "none", "You have played no rated round yet.")];
    return [el("ul", {}, ...rounds.map(roundRow))];
  });
}
