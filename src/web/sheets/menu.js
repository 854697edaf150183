// All that can be done at a table apart from playing.

import { el } from "../dom.js";
import { isOwner, mySeat, state } from "../model/state.js";
import { isPlaying } from "../model/table.js";
import { go } from "../net/address.js";
import { server } from "../net/session.js";
import { chimeSwitch } from "../view/chime.js";
import { menuItem } from "../view/controls.js";
import { openAccount } from "./account.js";
import { openHistory } from "./history.js";
import { openPeople } from "./people.js";
import { openRoomControls } from "./room-controls.js";
import { openRules } from "./rules.js";
import { closeSheet, confirm, openSheet } from "./sheet.js";
import { openStandings } from "./standings.js";

async function leaveNow() {
  await server.send("LEAVE");
  go("/");
}

export function leave() {
  const [table, seat] = [state.table, mySeat()];
  if (!table || !seat || !isPlaying(table, seat)) return leaveNow();
  const question = `Leave in mid-${table.game.round}?`;
  return confirm({ question, price: table.game.leaving, verb: "Leave anyway" }, leaveNow);
}

/** @param {string} command */
const thenClose = (command) => () => server.send(command).then(closeSheet);

export function openMenu() {
  const [table, seat] = [state.table, mySeat()];
  if (!table) return;
  const items = [
    menuItem("cup", table.game.standings ?? "Standings", openStandings),
    menuItem("invite", "People", openPeople),
    isOwner() && menuItem("door", "Your room", openRoomControls),
    seat && menuItem("robot", "Add a house player", thenClose("BOT")),
    seat && menuItem("pause", "Sit out", thenClose("SITOUT")),
    menuItem("book", "How to play", openRules),
    table.rated && menuItem("clock", "History", openHistory),
    menuItem("person", "Account", openAccount),
  ];
  openSheet("Menu", [el("div", "pairs", ...items, ...table.game.menu(table), chimeSwitch())]);
}
