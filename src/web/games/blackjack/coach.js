// The coach's word on a move, and the review of a visit's mistakes.

import { attached } from "../../attached.js";
import { el } from "../../dom.js";
import { speech, state, update } from "../../model/state.js";
import { capital, cardName, counted, signed } from "../../model/words.js";
import { showdown } from "../../sheets/history.js";
import { openSheet } from "../../sheets/sheet.js";
import { inBrowser } from "../../wire/saved.js";
import { server } from "../../wire/session.js";
import { totalOf } from "./felt.js";

/**
 * @import { Table } from "../../model/table.js"
 * @import { Message, Of } from "../../protocol"
 * @typedef {{ open?: Of<"turn">, answered?: Of<"turn">, lesson?: string }} Coaching
 */

export const coachingOf = attached(() => /** @type {Coaching} */ ({}));

/** The lesson names its hand, since it is still up at the next decision. @param {Table} table @param {Message} event */
export function followCoach(table, event) {
  const coaching = coachingOf(table);
  const isMine = "player" in event && event.player === state.me?.player;
  if (event.type === "round") coaching.lesson = undefined;
  if (event.type === "turn" && isMine) coaching.open = event;
  if (event.type === "move" && isMine) {
    Object.assign(coaching, { answered: coaching.open, lesson: undefined });
  }
  if (event.type !== "coach" || !event.move || !coaching.answered?.dealer) return;
  const against = cardName(coaching.answered.dealer).split(" ")[0];
  coaching.lesson = `On ${totalOf(coaching.answered)} against ${against}, ${verdictOn(event)}`;
  speech.tell(`Coach: ${coaching.lesson}.`);
}

/** Where the count changes the best move, it says both. @param {Of<"coach">} word */
function verdictOn({ move, best, cost = 0, basic, counted = basic, by_count: byCount }) {
  if (cost === 0) return `${move} is right by the count. Basic strategy: ${basic}`;
  const other = byCount ? `. Basic strategy: ${basic}` : `. By the count: ${counted}`;
  const judge = byCount ? "by the count" : "by basic strategy";
  return `${best} was better ${judge} (${shareOfBet(-cost)})${counted === basic ? "" : other}`;
}

/** @param {number} bets */
export const shareOfBet = (bets) => `${signed(Math.round(bets * 1000) / 10)}%`;

/** @param {{ isCoached?: boolean, isCounting?: boolean }} change */
export async function setCoach({ isCoached = state.isCoached, isCounting = state.isCounting }) {
  await server.send(`COACH ${!isCoached ? "OFF" : isCounting ? "COUNT" : "ON"}`);
  inBrowser.set("coach", isCoached ? "on" : null);
  inBrowser.set("counting", isCounting ? "on" : null);
  update({ isCoached, isCounting });
}

/** @param {Of<"review">["mistakes"][number]} mistake */
function mistakeRow({ cards, dealer, move, best, cost, times }) {
  const advice = el("span", {}, el("b", {}, capital(best)), `, not ${move}`);
  const price = `${counted(times, "time")} · cost ${Math.round(cost * 1000) / 10}% of a bet`;
  return el(
    "li",
    {},
    showdown([cards], [dealer]),
    el("div", "about", advice, el("small", {}, price)),
  );
}

export function openReview() {
  openSheet("Your mistakes", async () => {
    const { mistakes } = await server.ask("REVIEW", "review");
    if (mistakes.length === 0) return [el("p", "none", "No mistakes so far.")];
    return [el("ul", {}, ...mistakes.map(mistakeRow))];
  });
}
