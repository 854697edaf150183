// All that can be done at a table apart from playing.

import { el } from "../dom.js";
import { isOwner, mySeat, state } from "../model/state.js";
import { chimeSwitch } from "../view/chime.js";
import { menuItem } from "../view/controls.js";
import { go } from "../wire/address.js";
import { server } from "../wire/session.js";
import { openAccount } from "./account.js";
import { openHistory } from "./history.js";
import { openPeople } from "./people.js";
import { openRoomControls } from "./room-controls.js";
import { openRules } from "./rules.js";
import { beforeLeaving, closeSheet, openSheet } from "./sheet.js";
import { openStandings } from "./standings.js";

export function leave() {
  return beforeLeaving(async () => {
    await server.send("LEAVE");
    go("/");
  });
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
