// The buttons of a turn. They are the turn's `moves`, whatever those are.

import { el } from "../../dom.js";
import { speech } from "../../model/state.js";
import { capital, signed } from "../../model/words.js";
import { server } from "../../net/session.js";
import { act, keyedButton } from "../../view/acting.js";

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

/** @param {Map<string, HTMLElement>} buttons */
async function showHint(buttons) {
  const { best, values } = await server.ask("HINT", "hint");
  for (const [move, made] of buttons) {
    made.querySelector(".worth")?.remove();
    made.classList.toggle("best", move === best);
    if (move in values)
      made.append(el("small", "worth", `${signed(Math.round(values[move] * 100))}%`));
  }
  speech.tell(`The best move is ${best}.`);
}
