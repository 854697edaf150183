// The buttons of a turn. They are the turn's `moves`, whatever those are.

import { el } from "../../dom.js";
import { speech, state, update } from "../../model/state.js";
import { capital } from "../../model/words.js";
import { act, keyedButton } from "../../view/acting.js";
import { server } from "../../wire/session.js";
import { coachingOf, shareOfBet } from "./coach.js";

/** @import { Of } from "../../protocol" */

/** @type {Record<string, string>} */
const KEYS = {
  hit: "H",
  stand: "S",
  double: "D",
  split: "P",
  surrender: "R",
  insure: "I",
  decline: "N",
};
/** These get the large buttons, which stay in one place from turn to turn. */
const COMMON = ["hit", "stand", "insure", "decline"];

/** @param {Of<"turn">} turn */
export function moveButtons({ id, moves }) {
  const isEarly = moves.includes("surrender");
  const buttons = new Map(
    moves.map((move) => {
      const send = () => act(`${move.toUpperCase()} ${id}`);
      return [
        move,
        keyedButton(
          `move ${move}`,
          isEarly && move === "decline" ? "Play on" : capital(move),
          KEYS[move],
          send,
        ),
      ];
    }),
  );
  /** @param {boolean} isCommon */
  const those = (isCommon) =>
    [...buttons].filter(([move]) => COMMON.includes(move) === isCommon).map(([, made]) => made);
  const extra = keyedButton("quiet", "Hint", "?", () => showHint(buttons));
  return [el("div", "row main", ...those(true)), el("div", "row more", ...those(false), extra)];
}

/** What the figures on the buttons leave unsaid. @param {Of<"hint">} hint */
function remarkOn({ best, basic, counted, chart, unaffordable }) {
  if (unaffordable) return `${capital(unaffordable)} would be better, if you had the chips`;
  if (best !== basic) return `By the count, ${best}. Basic strategy: ${basic}`;
  if (chart) return `These cards are an exception: the chart says ${chart}`;
  return counted ? "For the cards left" : "By basic strategy";
}

/** @param {Map<string, HTMLElement>} buttons */
async function showHint(buttons) {
  const hint = await server.ask(state.isCounting ? "HINT COUNT" : "HINT", "hint");
  for (const [move, made] of buttons) {
    made.querySelector(".worth")?.remove();
    made.classList.toggle("best", move === hint.best);
    if (move in hint.values) made.append(el("small", "worth", shareOfBet(hint.values[move])));
  }
  if (state.table) coachingOf(state.table).lesson = remarkOn(hint);
  speech.tell(`The best move is ${hint.best}. ${remarkOn(hint)}.`);
  update();
}
