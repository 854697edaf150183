// The strip by the table that says where things stand, and offers what can be done now.

import { el, redraw } from "../dom.js";
import { isOwner, mySeat, state } from "../model/state.js";
import { countdown } from "./clock.js";
import { pausedOffer, pausedStatus, usualOffer, usualStatus, watchersOffer } from "./offers.js";

/** @import { Seat, Table } from "../model/table.js" */

/** @param {Table} table */
const isHeld = (table) => state.who?.paused && !table.playing;

/** @param {Table} table @param {Seat | undefined} seat */
function statusOf(table, seat) {
  if (isHeld(table)) return pausedStatus(table);
  return (seat && table.game.status(table, seat)) ?? usualStatus(table, seat);
}

/** @param {Table} table @param {Seat | undefined} seat */
function offerFor(table, seat) {
  if (isHeld(table) && isOwner()) return pausedOffer(table);
  if (!seat) return watchersOffer(table);
  return table.game.offer(table, seat) ?? usualOffer(table, seat);
}

export function dockView() {
  const [status, controls] = [el("p", "status"), el("div", "controls")];
  const root = el("section", { class: "dock group", "aria-label": "Your play", tabindex: -1 });
  root.append(status, controls);

  addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isTyping =
      target instanceof Element && target.closest("input:not([type=range]), select, dialog");
    if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const pressed = [...controls.querySelectorAll("button")].find(
      (one) => one.getAttribute("aria-keyshortcuts") === key.toUpperCase(),
    );
    if (!pressed?.offsetParent) return;
    event.preventDefault();
    pressed.click();
  });

  /** @param {Table} table */
  function draw(table) {
    const seat = mySeat();
    const { text, mood = "", aside } = statusOf(table, seat);
    const [deadline, seconds] = table.dealAt
      ? [table.dealAt, table.rules.wait]
      : [seat?.turn && seat.deadline, table.rules.turn];
    const mishap = state.mishap?.text;
    status.dataset.mood = mood;
    redraw(status, [text, deadline, mishap, aside], () => [
      deadline ? countdown(deadline, seconds) : null,
      el(
        "span",
        "words",
        text,
        mishap ? el("small", "mishap", mishap) : aside && el("small", {}, aside),
      ),
    ]);

    const { facts, build } = offerFor(table, seat);
    const hadFocus = controls.contains(document.activeElement);
    if (!redraw(controls, [table.room, table.rules.game, facts], build)) return;
    root.querySelector(".refusal")?.remove();
    // Not on a button, where one Enter too many would make a move.
    if (hadFocus) root.focus();
  }
  return { root, draw };
}
