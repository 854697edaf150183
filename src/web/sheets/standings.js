// Who is ahead in this room, who won the match, and the sum of all its matches.

import { icon } from "../art/icons.js";
import { el } from "../dom.js";
import { state } from "../model/state.js";
import { amount, counted, listed, signed } from "../model/words.js";
import { button, dataTable, playerName } from "../view/controls.js";
import { server } from "../wire/session.js";
import { closeSheet, openSheet } from "./sheet.js";

/**
 * @import { Child } from "../dom.js"
 * @import { Of, Ranked } from "../protocol"
 * @typedef {[heading: string, cell: (row: Ranked) => Child]} Column
 */

/** @param {Ranked[]} players @returns {Column[]} */
function columnsFor(players) {
  const has = (/** @type {keyof Ranked} */ field) => players.some((row) => field in row);
  /** @type {(Column | false)[]} */
  const columns = [
    has("bought")
      ? ["Bought", ({ bought = 0 }) => amount(bought)]
      : ["W–L–T", ({ wins, losses, pushes }) => `${wins}–${losses}–${pushes}`],
    has("chips") && ["Chips", ({ chips = 0 }) => amount(chips)],
    has("net") && ["Net", ({ net = 0 }) => el("b", {}, signed(net))],
  ];
  return columns.filter((column) => column !== false);
}

/** @param {Ranked} row */
function nameCell({ player, rebuys, titles }) {
  const notes = [titles && counted(titles, "title"), rebuys && counted(rebuys, "rebuy")];
  return el(
    "div",
    "about",
    playerName(player),
    ...notes.map((text) => (text ? el("small", {}, text) : null)),
  );
}

/** @param {Of<"standings">} standings */
function content({ players, played, rounds }) {
  const round = state.table?.game.round ?? "round";
  if (players.length === 0) return [el("p", "none", `No ${round} has been played here yet.`)];
  const columns = columnsFor(players);
  const rows = players.map((row) => [
    el("span", { class: "medal", "data-rank": row.rank ?? undefined }, String(row.rank ?? "–")),
    nameCell(row),
    ...columns.map(([, cell]) => cell(row)),
  ]);
  return [
    el("p", "hint", `After ${rounds ? `${round} ${played} of ${rounds}` : counted(played, round)}`),
    dataTable(["#", "Player", ...columns.map(([heading]) => heading)], rows),
    players.some(({ rank }) => rank === null) &&
      el("p", "hint", "A rank takes more than half of the match's rounds."),
  ];
}

function openSeason() {
  openSheet("The season", async () => [
    ...content(await server.ask("STANDINGS ALL", "standings")),
    button("", openStandings, "Only the present standings"),
  ]);
}

export function openStandings() {
  openSheet(state.table?.game.standings ?? "Standings", async () => [
    ...content(await server.ask("STANDINGS", "standings")),
    button("", openSeason, "The whole season"),
  ]);
}

/** @param {Of<"standings">} standings */
export function showFinalStandings(standings) {
  const contest = state.table?.rules.levels ? "tournament" : "match";
  const winners = standings.players.filter(({ rank }) => rank === 1).map(({ player }) => player);
  const won = `${listed(winners)} ${winners.length > 1 ? "share" : "wins"} the ${contest}`;
  openSheet(`The ${contest} is over`, [
    winners.length > 0 && el("p", "winner", icon("cup"), won),
    ...content(standings),
    button("primary", closeSheet, "Back to the table"),
  ]);
}
