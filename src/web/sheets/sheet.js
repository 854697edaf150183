// The one dialog that lies over the page.

import { el, present } from "../dom.js";
import { mySeat, state } from "../model/state.js";
import { isPlaying } from "../model/table.js";
import { attempt, button, iconButton } from "../view/controls.js";

/** @import { Child } from "../dom.js" */

const dialog = el("dialog", { class: "sheet", "aria-labelledby": "sheet-title" });
const reminder = button("primary reminder", closeSheet, "It is your turn. Back to the table");
/** @type {(() => void) | undefined} */
let drawContent;
let wasBackdropPressed = false;

// A drag that selects a field's text may end on the backdrop too.
dialog.addEventListener("pointerdown", ({ target }) => {
  wasBackdropPressed = target === dialog;
});
dialog.addEventListener(
  "click",
  ({ target }) => target === dialog && wasBackdropPressed && closeSheet(),
);

export function closeSheet() {
  dialog.close();
}

/**
 * @param {string} title
 * @param {Child[] | (() => Promise<Child[]>)} content What has to be fetched may be refused.
 * @param {() => void} [draw] Keeps the content up to date while the sheet is open.
 */
export function openSheet(title, content, draw) {
  const heading = el("h2", { id: "sheet-title", tabindex: -1 }, title);
  const body = el("div", { class: "body group", tabindex: 0, role: "group", "aria-label": title });
  dialog.replaceChildren(
    el("div", "top", heading, iconButton("close", "Close", closeSheet)),
    body,
    reminder,
  );
  if (Array.isArray(content)) body.append(...present(content));
  else attempt(body, async () => body.append(...present(await content())));
  drawContent = draw;
  if (!dialog.isConnected) document.body.append(dialog);
  if (!dialog.open) dialog.showModal();
  (body.querySelector("input") ?? heading).focus();
  drawSheet();
}

export function drawSheet() {
  if (!dialog.open) return;
  // It keeps its place, so that a turn moves nothing under a finger.
  reminder.hidden = !mySeat();
  reminder.style.visibility = mySeat()?.turn ? "" : "hidden";
  drawContent?.();
}

/**
 * Asks before what cannot be undone.
 * @param {{ question: string, price: string, verb: string }} words
 * @param {() => unknown} action It goes on to another sheet, or closes this one.
 * @param {() => void} back
 */
export function confirm({ question, price, verb }, action, back = closeSheet) {
  const choices = [button("primary", () => back(), "Cancel"), button("danger", action, verb)];
  openSheet(question, [el("p", {}, price), el("div", "row group", ...choices)]);
}

/** Asks first if that would give up a hand. @param {() => unknown} leave */
export function beforeLeaving(leave) {
  const [table, seat] = [state.table, mySeat()];
  if (!table || !seat || !isPlaying(table, seat)) return leave();
  const question = `Leave in mid-${table.game.round}?`;
  return confirm({ question, price: table.game.leaving, verb: "Leave anyway" }, leave);
}

/** Says in a sheet what has just been done. @param {string} text */
export const doneLine = (text) => text && el("p", { class: "done", role: "alert" }, text);
