// Taking a seat from elsewhere than the lobby's own form.

import { goToTable } from "../net/address.js";
import { doorForm } from "../view/door.js";
import { closeSheet, openSheet } from "./sheet.js";

/** @param {string} room @param {string} password */
export function openSeatForm(room, password) {
  function entered() {
    closeSheet();
    goToTable();
  }
  openSheet(`Sit in ${room}`, [
    doorForm(room, password, { label: "Sit down", mayWatch: false, entered }),
  ]);
}
