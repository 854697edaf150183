// Basic strategy for this table, with the player's hand marked.

import { el, spoken } from "../../dom.js";
import { capital } from "../../model/words.js";
import { openSheet } from "../../sheets/sheet.js";
import { server } from "../../wire/session.js";

/** @import { Of } from "../../protocol" */

const UP_CARDS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "A"];
/** @type {Record<string, string>} */
const MOVES = { H: "hit", S: "stand", D: "double", P: "split", R: "surrender" };

/** @param {string} mark @param {boolean} isMine */
function cell(mark, isMine) {
  const looks = { "data-move": MOVES[mark[0]], "aria-current": isMine && "true" };
  return el("td", looks, mark, isMine && spoken(", your hand"));
}

/** @param {Of<"chart">} chart @param {string} section */
function grid({ rows, row: myRow = -1, column }, section) {
  const heads = [capital(section), ...UP_CARDS].map((text) => el("th", { scope: "col" }, text));
  const lines = rows
    .filter(({ hands }) => hands === section)
    .map((row) => {
      const cells = row.cells.map((mark, at) => cell(mark, row === rows[myRow] && at === column));
      return el("tr", {}, el("th", { scope: "row" }, row.label), ...cells);
    });
  return el("table", "chart", el("thead", {}, el("tr", {}, ...heads)), el("tbody", {}, ...lines));
}

/** @param {Of<"chart">} chart */
function legend({ rows }) {
  const marks = rows.flatMap(({ cells }) => cells).join("");
  const keys = Object.entries(MOVES).filter(([letter]) => marks.includes(letter));
  const notes = [
    "Your hand is on the left, and the dealer's card along the top.",
    /[a-z]/.test(marks) && "A small letter is the move when the first is not allowed.",
    marks.includes("*") && "With *, some two cards play differently: Hint tells.",
  ];
  return [
    el(
      "p",
      "legend",
      ...keys.map(([key, move]) => el("b", { "data-move": move }, `${key} ${move}`)),
    ),
    el("p", "hint", notes.filter(Boolean).join(" ")),
  ];
}

export function openChart() {
  openSheet("Basic strategy", async () => {
    const chart = await server.ask("CHART", "chart");
    const sections = [...new Set(chart.rows.map(({ hands }) => hands))];
    const grids = el("div", "charts", ...sections.map((section) => grid(chart, section)));
    requestAnimationFrame(() =>
      grids.querySelector("[aria-current]")?.scrollIntoView({ block: "center" }),
    );
    return [...legend(chart), grids];
  });
}
