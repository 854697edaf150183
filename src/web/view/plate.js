// A player's name plate: who they are, what they have, and whether the table waits on them.

import { icon } from "../art/icons.js";
import { el, redraw, spoken } from "../dom.js";
import { amount, capital, signed } from "../model/words.js";
import { countdown } from "./clock.js";
import { playerName } from "./controls.js";

/** @import { Seat, Table } from "../model/table.js" */

/** Each name keeps one colour, on every screen. @param {string} name */
export function avatar(name) {
  const letters = [...name];
  const made = el("span", { class: "avatar", "aria-hidden": "true" });
  made.append(name.includes("#") ? icon("robot") : letters[0].toUpperCase());
  const hue = letters.reduce((sum, letter) => (sum * 47 + (letter.codePointAt(0) ?? 0)) % 360, 0);
  made.style.setProperty("--hue", String(hue));
  return made;
}

/** @param {Seat} seat @param {Table} table */
function noteOn(seat, table) {
  if (seat.away) return "Away";
  if (seat.sittingOut) return "Sitting out";
  if (seat.ready && seat.hands.length > 0) {
    return seat.nextBet ? `Bets ${amount(seat.nextBet)}` : "Ready";
  }
  if (seat.insuranceNet) return `Insurance ${signed(seat.insuranceNet)}`;
  if (seat.insured) return "Insured";
  if (!table.war && seat.said && seat.toAct === null) return capital(seat.said);
  return seat.ready && !seat.nextBet ? "Ready" : "";
}

export function plateView() {
  const root = el("div", "plate");

  /** @param {Seat} seat @param {Table} table */
  function draw(seat, table) {
    const { player, chips, wins, losses, toAct } = seat;
    const deadline = seat.turn?.deadline;
    const note = noteOn(seat, table);
    const score = chips === undefined ? `${wins} won · ${losses} lost` : amount(chips);
    root.classList.toggle("to-act", toAct !== null);
    root.classList.toggle("absent", seat.away || seat.sittingOut);
    redraw(root, [player, score, deadline, note, toAct !== null], () => [
      deadline ? countdown(deadline, table.rules.turn) : avatar(player),
      playerName(player),
      el(
        "span",
        "score",
        note && el("span", "note", `${note} `),
        el("span", {}, score, chips !== undefined && spoken(" chips")),
      ),
      toAct !== null && spoken("to act"),
    ]);
  }
  return { root, draw };
}
