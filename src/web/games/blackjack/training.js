// The menu of someone who is practising: counting the shoe, drills, the chart and the coach.

import { el, present } from "../../dom.js";
import { mySeat, state } from "../../model/state.js";
import { capital, counted, signed } from "../../model/words.js";
import { beforeLeaving, closeSheet, openSheet } from "../../sheets/sheet.js";
import { button, field, form, input, menuItem, submit, toggle } from "../../view/controls.js";
import { oneWord } from "../../wire/entering.js";
import { server } from "../../wire/session.js";
import { openChart } from "./chart.js";
import { openReview, setCoach } from "./coach.js";

/** @import { Of } from "../../protocol" */

const HI_LO =
  "Start each shoe at 0. Add 1 for each 2 to 6, and take 1 off for each ten-value or ace.";
const DRILLS = {
  hard: "Hard totals",
  soft: "Soft totals",
  pairs: "Pairs",
  mistakes: "My mistakes",
};

/** @param {Of<"count">} count */
function countInWords({ running, true: perDeck, unseen, edge, correct }) {
  const verdict = correct === undefined ? "" : correct ? "Right! " : "Not quite. ";
  const counts = `${signed(running)}, and the true count ${signed(Math.round(perDeck * 10) / 10)}`;
  const worth = (percent = 0) =>
    `${percent < 0 ? "loses" : "wins"} ${Math.abs(percent).toFixed(2)}%`;
  return [
    el("p", {}, el("b", {}, verdict), `The running count is ${counts}.`),
    el("p", {}, `${capital(counted(unseen, "card"))} unseen.`),
    edge !== undefined &&
      el("p", {}, `With the best play, the next round ${worth(edge)} of a bet.`),
  ];
}

function openCount() {
  const answer = el("div", { class: "answer", role: "status" });
  const guess = input({ name: "count" });

  /** @param {string} command */
  async function ask(command) {
    answer.replaceChildren(...present(countInWords(await server.ask(command, "count"))));
  }
  /** @param {(name: string) => string} typed */
  const check = (typed) => ask(`COUNT ${oneWord(typed("count").replace("−", "-"), "count")}`);
  const choices = [button("", () => ask("COUNT"), "Tell me"), submit("Check")];
  openSheet("Count the shoe", [
    el("p", "hint", HI_LO),
    form("", check, field("Your running count", guess), el("div", "row", ...choices)),
    answer,
  ]);
}

/** @param {string} kind */
async function drill(kind) {
  await server.send(`DRILL ${kind}`);
  await setCoach({ isCoached: true });
  closeSheet();
}

function openDrills() {
  const choices = Object.entries(DRILLS).map(([kind, label]) =>
    button("", () => beforeLeaving(() => drill(kind)), label),
  );
  openSheet("Drill", [
    el("p", {}, "A table of your own, with these rules and the coach on, that deals only:"),
    el("div", "pairs", ...choices),
  ]);
}

export const trainingMenu = () => [
  menuItem("grid", "Strategy chart", openChart),
  menuItem("tally", "Count the shoe", openCount),
  mySeat() && menuItem("target", "Drill", openDrills),
  menuItem("bulb", "Your mistakes", openReview),
  toggle("Coach: point out my mistakes", state.isCoached, (isCoached) => setCoach({ isCoached })),
  toggle("Advise by the cards left", state.isCounting, (isCounting) => setCoach({ isCounting })),
];
