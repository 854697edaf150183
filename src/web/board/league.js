// A league on the board: its progress, its standings, and who beat whom.

import { el, spoken } from "../dom.js";
import { counted, signed } from "../model/words.js";
import { playerName } from "../view/controls.js";

/**
 * @typedef {[score: number, points: number] | null} Cell
 * @typedef {{ player: string, rank: number | null, points: number, score: number, error: number }} Row
 * @typedef {object} League
 * @property {number} number
 * @property {"waiting" | "playing" | "stopped" | "finished"} state
 * @property {number} bots Connected just now.
 * @property {number} matches
 * @property {number} played
 * @property {number} hands Of the matches under way.
 * @property {Cell[][]} table
 */

/** By the points that a match gave. */
const OUTCOMES = ["lost", "drew", "won"];
/** With more players, a cell has room for a letter only. */
const MOST_WITH_SCORES = 12;

/** @param {League} league @param {number} rounds */
export function aboutLeague({ state, bots, matches, played }, rounds) {
  const connected = `${counted(bots, "bot")} connected`;
  const progress = {
    waiting: connected,
    playing: `${played} of ${matches} matches played`,
    stopped: `stopped after ${played} of ${matches} matches · ${connected}`,
    finished: `finished · ${connected}`,
  }[state];
  return `${counted(rounds, "hand")} a match · ${progress} · scores are big blinds per 100 hands, less luck`;
}

/** @param {League} league @param {number} rounds */
export function progressBar({ state, matches, played, hands }, rounds) {
  const value = played + hands / rounds;
  return state === "playing" && el("progress", { max: matches, value, "aria-label": "Matches" });
}

/** @param {Cell} cell @param {Row} opponent @param {boolean} hasRoom */
function meeting(cell, opponent, hasRoom) {
  if (!cell) return el("td", "meeting");
  const [score, outcome] = [signed(Math.round(cell[0])), OUTCOMES[cell[1]] ?? ""];
  const title = `${outcome} against ${opponent.player}: ${score}`;
  const shown = hasRoom ? score : outcome.charAt(0).toUpperCase();
  const sign = el("span", { "aria-hidden": "true" }, shown);
  return el("td", { class: `meeting ${outcome}`, title }, sign, spoken(title));
}

/** A benchmark has no rank, so its column is headed by a letter of its name. @param {Row} row */
const label = ({ rank, player }) => String(rank ?? player.replace("house#", "").charAt(0));

/** @param {League} league @param {Row[]} rows */
export function leagueTable({ table }, rows) {
  if (rows.length === 0) return el("p", "none", "The league has yet to start.");
  const opponents = rows.slice(0, table.length);
  const hasRoom = opponents.length <= MOST_WITH_SCORES;
  const head = [
    ...["Rank", "Bot", "Points", "Score", "Error"].map((text) => el("th", { scope: "col" }, text)),
    ...opponents.map((row) =>
      el("th", { scope: "col", class: "meeting", title: row.player }, label(row)),
    ),
  ];
  const body = rows.map((row, index) =>
    el(
      "tr",
      row.rank === null ? "benchmark" : "",
      el("td", {}, label(row)),
      el("td", {}, playerName(row.player)),
      el("td", "points", String(row.points)),
      el("td", {}, signed(Math.round(row.score))),
      el("td", "error", `±${Math.round(row.error)}`),
      ...opponents.map((other, column) => meeting(table[index]?.[column] ?? null, other, hasRoom)),
    ),
  );
  const all = el("table", {}, el("thead", {}, el("tr", {}, ...head)), el("tbody", {}, ...body));
  const frame = el("div", { class: "league", tabindex: 0, role: "region", "aria-label": "League" });
  frame.style.setProperty("--rows", String(opponents.length));
  frame.append(all);
  return frame;
}
