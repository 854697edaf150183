// What an owner can do to their room.

import { el } from "../dom.js";
import { news, state } from "../model/state.js";
import { button, field, form, input, submit, toggle } from "../view/controls.js";
import { chosenPassword } from "../view/door.js";
import { savePassword } from "../wire/saved.js";
import { order } from "../wire/session.js";
import { rulesFields } from "./options.js";
import { closeSheet, confirm, doneLine, openSheet } from "./sheet.js";

/** @import { Table } from "../model/table.js" */

const LEVEL = "The standings so far are closed, and everyone starts level.";

/** @param {string} command @param {string} outcome */
const orderAndClose = (command, outcome) =>
  order(command).then(() => {
    closeSheet();
    news.tell(outcome);
  });

/** @param {Table} table */
function openRulesForm({ rules }) {
  const fields = rulesFields(rules.game, rules);

  /** @param {(name: string) => string} typed */
  function save(typed) {
    const isNewGame = typed("game") !== rules.game;
    const words = [...(isNewGame ? [typed("game")] : []), ...fields.changed()];
    if (words.length === 0) return openRoomControls();
    const set = () => orderAndClose(`SET ${words.join(" ")}`, "The rules are changed.");
    if (!isNewGame && !rules.rounds && !rules.levels) return set();
    const asked = { question: "Start afresh?", price: LEVEL, verb: "Change the rules" };
    return confirm(asked, set, openRoomControls);
  }
  openSheet("Change the rules", [
    form("long", save, fields.picker, ...fields.options, submit("Save")),
  ]);
}

/** @param {string} room */
function passwordForm(room) {
  /** @param {(name: string) => string} typed */
  function save(typed) {
    const password = chosenPassword(typed("password"));
    async function set() {
      await order(`SET password=${password}`);
      savePassword(room, password);
      openRoomControls(
        password ? "The password is set. Send new links." : "The room has no password.",
      );
    }
    const asked = {
      question: "Have no password?",
      price: "Anyone can come in.",
      verb: "Remove it",
    };
    return password ? set() : confirm(asked, set, openRoomControls);
  }
  const box = field("New room password", input({ name: "password", placeholder: "None" }));
  return form("", save, el("div", "row copyable", box, submit("Set", "")));
}

function reset() {
  const asked = { question: "Start afresh?", price: LEVEL, verb: "Reset" };
  confirm(asked, () => orderAndClose("RESET", "Everyone starts level."), openRoomControls);
}

export function openRoomControls(outcome = "") {
  const { table, who } = state;
  if (!table || !who) return;
  openSheet("Your room", async () => [
    doneLine(outcome),
    toggle("Pause the dealing", who.paused, (on) => order(on ? "PAUSE" : "PAUSE OFF")),
    toggle("Lock out newcomers", who.locked, (on) => order(on ? "LOCK" : "UNLOCK")),
    toggle("Keep the room for good", who.kept, (on) => order(on ? "KEEP" : "KEEP OFF")),
    passwordForm(table.room),
    el(
      "div",
      "row group",
      button("", () => openRulesForm(table), "Change the rules"),
      button("danger", reset, "Start afresh"),
    ),
  ]);
}
