// Taking a seat from elsewhere than the lobby's own form.

import { doorForm } from "../view/door.js";
import { goToTable } from "../wire/address.js";
import { savedPassword } from "../wire/saved.js";
import { closeSheet, openSheet } from "./sheet.js";

/** @param {string} room */
export function openSeatForm(room) {
  function entered() {
    closeSheet();
    goToTable();
  }
  const manner = { label: "Sit down", mayWatch: false, entered };
  openSheet(`Sit in ${room}`, [doorForm(room, savedPassword(room), manner)]);
}
