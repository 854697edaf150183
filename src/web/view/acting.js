// Sending a command from the dock, one at a time.

import { update } from "../model/state.js";
import { pacer, server } from "../wire/session.js";
import { button } from "./controls.js";

let isBusy = false;

/**
 * Ignores further presses until what this one caused is on the table.
 * @param {string} command
 */
export async function act(command) {
  if (isBusy) return;
  isBusy = true;
  update({ mishap: null });
  try {
    await server.send(command);
    await pacer.caughtUp();
  } finally {
    isBusy = false;
  }
}

/**
 * A button that a key presses too.
 * @param {string} kind @param {string} label @param {string | undefined} key
 * @param {() => unknown} action
 */
export function keyedButton(kind, label, key, action) {
  return button({ class: kind, "aria-keyshortcuts": key }, action, label);
}
