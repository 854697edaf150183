// The coach's word on a move, and the review of a visit's mistakes.

import { attached } from "../../attached.js";
import { el } from "../../dom.js";
import { speech, state, update } from "../../model/state.js";
import { capital, cardName, counted, signed } from "../../model/words.js";
import { inBrowser } from "../../net/saved.js";
import { server } from "../../net/session.js";
import { showdown } from "../../sheets/history.js";
import { openSheet } from "../../sheets/sheet.js";
import { menuItem, toggle } from "../../view/controls.js";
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
  if (event.type !== "coach" || event.best === event.move || !coaching.answered?.dealer) return;
  const against = cardName(coaching.answered.dealer).split(" ")[0];
  const cost = signed(-Math.round((event.cost ?? 0) * 1000) / 10);
  coaching.lesson = `On ${totalOf(coaching.answered)} against ${against}, ${event.best} was better (${cost}%)`;
  speech.tell(`Coach: ${coaching.lesson}.`);
}

/** @param {boolean} isCoached */
async function setCoach(isCoached) {
  await server.send(isCoached ? "COACH ON" : "COACH OFF");
  inBrowser.set("coach", isCoached ? "on" : null);
  update({ isCoached });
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

function openReview() {
  openSheet("Your mistakes", async () => {
    const { mistakes } = await server.ask("REVIEW", "review");
    if (mistakes.length === 0) return [el("p", "none", "No mistakes so far.")];
    return [el("ul", {}, ...mistakes.map(mistakeRow))];
  });
}

export const coachMenu = () => [
  menuItem("bulb", "Your mistakes", openReview),
  toggle("Coach: point out my mistakes", state.isCoached, setCoach),
];
