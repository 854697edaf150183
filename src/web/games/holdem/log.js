// Earlier hands, to step through on a table of their own, and to download.

import { el, redraw } from "../../dom.js";
import { retell } from "../../model/events.js";
import { narrate } from "../../model/narration.js";
import { state } from "../../model/state.js";
import { openSheet } from "../../sheets/sheet.js";
import { button, download } from "../../view/controls.js";
import { Refusal } from "../../wire/connection.js";
import { server } from "../../wire/session.js";
import { holdemView } from "./view.js";

/**
 * @import { Table } from "../../model/table.js"
 * @import { Of } from "../../protocol"
 */

const HANDS_KEPT = 100;
const STEPS = new Set(["dealt", "move", "board", "show", "muck", "pot"]);

/** @param {Table} table */
const lastHand = ({ round, playing }) => round - Number(playing);

/** Null if the room no longer has it. @param {number} hand */
const recap = (hand) =>
  server.ask(`RECAP ${hand}`, "recap").catch((refusal) => {
    if (refusal.code === "bad_argument") return null;
    throw refusal;
  });

/** In the Poker Hand History format's file of many hands. @param {Table} table */
async function downloadAll(table) {
  const hands = [];
  for (let hand = lastHand(table); hand > Math.max(0, lastHand(table) - HANDS_KEPT); hand--) {
    const phh = (await recap(hand))?.phh;
    if (phh) hands.unshift(`[${hand}]\n${phh}`);
  }
  download(`${table.room}.phhs`, hands.join("\n"));
}

/** Each moment of the hand, and what has just happened in it. @param {Table} table @param {Of<"recap">} recap */
function momentsOf(table, { events }) {
  const moments = events.flatMap((event, index) => {
    if (!STEPS.has(event.type)) return [];
    const then = retell(table, events, index + 1);
    return [{ table: then, words: narrate(event, state.me?.player, then) }];
  });
  return [...moments, { table: retell(table, events), words: "The hand is over." }];
}

/** @param {Table} table */
export function openLog(table) {
  const view = holdemView();
  const [title, caption] = [el("h3"), el("p", "caption")];
  const slider = el("input", { type: "range", "aria-label": "Moment of the hand" });
  /** @type {ReturnType<typeof momentsOf>} */
  let moments = [];
  let hand = lastHand(table);

  function draw() {
    const { table: then, words } = moments[slider.valueAsNumber];
    view.draw(then);
    redraw(caption, words, () => [words]);
  }
  /** @param {number} wished */
  async function turnTo(wished) {
    const told = wished >= 1 && wished <= lastHand(state.table ?? table) && (await recap(wished));
    if (!told) throw new Refusal("", `There is no ${wished > hand ? "later" : "earlier"} hand.`);
    [hand, moments] = [wished, momentsOf(table, told)];
    title.textContent = `Hand ${hand}`;
    slider.max = String(moments.length - 1);
    slider.value = slider.max;
    draw();
  }
  /** @param {number} steps */
  function step(steps) {
    slider.valueAsNumber = (slider.valueAsNumber + steps + moments.length) % moments.length;
    draw();
  }
  /** @param {string} name @param {string} sign @param {() => unknown} action */
  const arrow = (name, sign, action) =>
    button({ "aria-label": name, "data-repeats": true }, action, sign);
  slider.addEventListener("input", draw);
  caption.ariaLive = "polite";

  openSheet("Earlier hands", async () => {
    if (hand < 1) return [el("p", "none", "No hand has been played here yet.")];
    await turnTo(hand);
    return [
      el(
        "div",
        "row stepper",
        arrow("Earlier hand", "«", () => turnTo(hand - 1)),
        title,
        arrow("Later hand", "»", () => turnTo(hand + 1)),
      ),
      el("div", { class: "replay", "data-game": table.rules.game }, el("div", "felt", view.root)),
      el(
        "div",
        "row stepper",
        arrow("Step back", "‹", () => step(-1)),
        caption,
        arrow("Step on", "›", () => step(1)),
      ),
      slider,
      button("", () => downloadAll(state.table ?? table), "Download all hands"),
    ];
  });
}
