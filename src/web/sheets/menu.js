// All that can be done at a table apart from playing.

import { icon } from "../art/icons.js";
import { el } from "../dom.js";
import { isOwner, mySeat, state, update } from "../model/state.js";
import { isDealtIn } from "../model/table.js";
import { go } from "../net/address.js";
import { inBrowser } from "../net/saved.js";
import { server } from "../net/session.js";
import { button, toggle } from "../view/controls.js";
import { openAccount } from "./account.js";
import { openHistory, openReview } from "./past.js";
import { openPeople } from "./people.js";
import { openRules } from "./rules.js";
import { closeSheet, openSheet } from "./sheet.js";
import { openStandings } from "./standings.js";

/** @import { Icon } from "../art/icons.js" */

async function leaveNow() {
  await server.send("LEAVE");
  go("/");
}

export function leave() {
  const [table, seat] = [state.table, mySeat()];
  if (!table || !seat || !isDealtIn(table, seat)) return leaveNow();
  const price = table.war
    ? "You lose this game of War."
    : "Your hands stand, and are won or lost as usual.";
  const choices = el(
    "div",
    "row",
    button("primary", closeSheet, "Stay"),
    button("", leaveNow, "Leave anyway"),
  );
  return openSheet("Leave in mid-round?", [el("p", {}, price), choices]);
}

/** @param {boolean} isCoached */
async function setCoach(isCoached) {
  await server.send(isCoached ? "COACH ON" : "COACH OFF");
  inBrowser.set("coach", isCoached ? "on" : null);
  update({ isCoached });
}

/** @param {Icon} sign @param {string} label @param {() => unknown} action */
const item = (sign, label, action) => button("item", action, icon(sign), label);

/** @param {string} command */
const thenClose = (command) => () => server.send(command).then(closeSheet);

export function openMenu() {
  const [isSeated, isBlackjack] = [mySeat() !== undefined, state.table?.rules.game !== "war"];
  const items = el(
    "div",
    "pairs",
    item("cup", "Standings", openStandings),
    item("invite", isOwner() ? "People and room" : "People", openPeople),
    isSeated && item("robot", "Add a house player", thenClose("BOT")),
    isSeated && item("pause", "Sit out", thenClose("SITOUT")),
    item("book", "How to play", openRules),
    isBlackjack && item("bulb", "Your mistakes", openReview),
    item("clock", "History", openHistory),
    item("person", "Account", openAccount),
  );
  openSheet("Menu", [
    items,
    isBlackjack && toggle("Coach: point out my mistakes", state.isCoached, setCoach),
  ]);
}
