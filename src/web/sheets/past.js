// Rounds gone by: a player's history, and the mistakes made in them.

import { cardFace } from "../art/card.js";
import { el } from "../dom.js";
import { capital, counted } from "../model/words.js";
import { server } from "../net/session.js";
import { playerName } from "../view/controls.js";
import { verdict } from "../view/hand.js";
import { openSheet } from "./sheet.js";

/** @import { Of, PastRound } from "../protocol" */

const HISTORY_ROUNDS = 20;

/** @param {string[][]} hands @param {string[]} dealer */
function showdown(hands, dealer) {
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
  const outcome = net ? (net > 0 ? "win" : "lose") : hands.length === 1 ? hands[0].outcome : "push";
  const cards = showdown(
    hands.map((hand) => hand.cards),
    dealer,
  );
  return el("li", {}, el("div", "about", cards, where), verdict({ outcome, net }));
}

export function openHistory() {
  openSheet("History", async () => {
    const { rounds } = await server.ask(`HISTORY ${HISTORY_ROUNDS}`, "history");
    if (rounds.length === 0) return [el("p", "none", "You have played no rated round yet.")];
    return [el("ul", {}, ...rounds.map(roundRow))];
  });
}

/** @param {Of<"review">["mistakes"][number]} mistake */
function mistakeRow({ cards, dealer, move, best, cost, times }) {
  const advice = el("span", {}, el("b", {}, capital(best)), `, not ${move}`);
  const price = el("small", {}, `${counted(times, "time")} · cost ${cost.toFixed(2)} bets`);
  return el("li", {}, showdown([cards], [dealer]), el("div", "about", advice, price));
}

export function openReview() {
  openSheet("Your mistakes", async () => {
    const { mistakes } = await server.ask("REVIEW", "review");
    if (mistakes.length === 0) return [el("p", "none", "No mistakes so far.")];
    return [el("ul", {}, ...mistakes.map(mistakeRow))];
  });
}
