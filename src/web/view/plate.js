// A player's name plate: who they are, what they have, and whether the table waits on them.

import { icon } from "../art/icons.js";
import { el, redraw, spoken } from "../dom.js";
import { amount } from "../model/words.js";
import { countdown } from "./clock.js";
import { playerName } from "./controls.js";

/**
 * @import { Seat, Table } from "../model/table.js"
 *
 * @typedef {object} Note Where a plate is too narrow for both, a `minor` one gives way to the score.
 * @property {string} text
 * @property {"minor" | "major" | "win" | "lose" | "instead"} kind
 */

/** In characters: what even a narrow plate holds. */
const SHORT_LINE = 9;

/** Each name keeps one colour, on every screen. @param {string} name */
export function avatar(name) {
  const letters = [...name];
  const made = el("span", { class: "avatar", "aria-hidden": "true" });
  made.append(name.includes("#") ? icon("robot") : letters[0].toUpperCase());
  const hue = letters.reduce((sum, letter) => (sum * 47 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  made.style.setProperty("--hue", String(hue));
  return made;
}

/** @param {Seat} seat @returns {Note | undefined} */
function absenceOf({ away, sittingOut }) {
  return away || sittingOut ? { text: away ? "Away" : "Sitting out", kind: "major" } : undefined;
}

export function plateView() {
  const root = el("div", "plate");

  /** @param {Seat} seat @param {Table} table @param {Note} [gamesNote] */
  function draw(seat, table, gamesNote) {
    const { player, chips, wins, losses, toAct, deadline } = seat;
    const note = absenceOf(seat) ?? (toAct === null ? gamesNote : undefined);
    const score = chips === undefined ? `${wins}–${losses}` : amount(chips);
    root.classList.toggle("wordy", `${note?.text ?? ""}${score}`.length > SHORT_LINE);
    root.classList.toggle("to-act", toAct !== null);
    root.classList.toggle("absent", seat.away || seat.sittingOut);
    redraw(root, [player, score, deadline, note, toAct !== null], () => [
      deadline ? countdown(deadline, table.rules.turn) : avatar(player),
      playerName(player),
      el(
        "span",
        "line",
        note && el("span", `note ${note.kind}`, `${note.text} `),
        note?.kind !== "instead" &&
          el("span", "score", score, spoken(chips === undefined ? " won and lost" : " chips")),
      ),
      toAct !== null && spoken("to act"),
    ]);
  }
  return { root, draw };
}
