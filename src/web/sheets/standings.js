// Who is ahead in this room, and who won the match.

import { icon } from "../art/icons.js";
import { el } from "../dom.js";
import { counted, listed, signed } from "../model/words.js";
import { server } from "../net/session.js";
import { button, dataTable, playerName } from "../view/controls.js";
import { closeSheet, openSheet } from "./sheet.js";

/** @import { Of } from "../protocol" */

/** @param {Of<"standings">} standings */
function content({ players, played, rounds, final }) {
  if (players.length === 0) return [el("p", "none", "No round has been played here yet.")];
  const hasChips = players.some(({ net }) => net !== undefined);
  const rows = players.map(({ rank, player, wins, losses, pushes, net }) => [
    el("span", { class: "medal", "data-rank": rank }, String(rank)),
    playerName(player),
    `${wins}–${losses}–${pushes}`,
    ...(hasChips ? [el("b", {}, signed(net ?? 0))] : []),
  ]);
  const winners = players.filter(({ rank }) => rank === 1).map(({ player }) => player);
  const won = `${listed(winners)} ${winners.length > 1 ? "share" : "wins"} the match`;
  return [
    final && el("p", "winner", icon("cup"), won),
    el(
      "p",
      "hint",
      rounds ? `After round ${played} of ${rounds}` : `After ${counted(played, "round")}`,
    ),
    dataTable(["Rank", "Player", "Won–lost–tied", ...(hasChips ? ["Chips"] : [])], rows),
    final && button("primary", closeSheet, "Back to the table"),
  ];
}

export function openStandings() {
  openSheet("Standings", async () => content(await server.ask("STANDINGS", "standings")));
}

/** @param {Of<"standings">} standings */
export function showStandings(standings) {
  openSheet("The match is over", content(standings));
}
