// Opening a room.

import { el } from "../dom.js";
import { allGames } from "../games/list.js";
import { field, form, input, submit } from "../view/controls.js";
import { chosenName, chosenPassword, nameField } from "../view/door.js";
import { goToTable } from "../wire/address.js";
import { asName, host } from "../wire/entering.js";
import { rulesFields } from "./options.js";
import { openSheet } from "./sheet.js";

const ROOM_WORDS = ["velvet", "amber", "lucky", "midnight", "brass", "clover", "copper", "ivory"];

function madeUpName() {
  const word = ROOM_WORDS[Math.floor(Math.random() * ROOM_WORDS.length)];
  return `${word}-${100 + Math.floor(Math.random() * 900)}`;
}

export function openNewRoom(name = madeUpName()) {
  const rules = rulesFields(allGames()[0][0]);

  /** @param {(name: string) => string} typed */
  async function open(typed) {
    await host({
      name: chosenName(typed("name")),
      room: asName(typed("room"), "room name"),
      game: typed("game"),
      password: chosenPassword(typed("password")),
      options: rules.changed(),
    });
    goToTable();
  }
  const room = field("Room name", input({ name: "room", value: name }));
  const password = field("Password", input({ name: "password", placeholder: "None" }));
  const fields = [nameField(), rules.picker, el("div", "pairs", room, password), ...rules.options];
  openSheet("New room", [form("long", open, ...fields, submit("Open the room"))]);
}
