// Taking a seat from elsewhere than the lobby's own form.

import { goToTable } from "../net/address.js";
import { savedPassword } from "../net/saved.js";
import { doorForm } from "../view/door.js";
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
