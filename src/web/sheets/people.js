// Everyone in the room, and what the viewer may do about them and about the room.

import { el, redraw } from "../dom.js";
import { isOwner, state, update } from "../model/state.js";
import { refreshRoom, server } from "../net/session.js";
import { button, playerName, toggle } from "../view/controls.js";
import { avatar } from "../view/plate.js";
import { openSheet } from "./sheet.js";

/** @import { Of, Person } from "../protocol" */

/** @param {string} command */
const order = (command) => server.send(command).then(refreshRoom);

/** @param {string} player */
async function toggleIgnoring(player) {
  const wasIgnored = state.ignored.has(player);
  await server.send(`IGNORE ${player}${wasIgnored ? " OFF" : ""}`);
  if (!state.ignored.delete(player)) state.ignored.add(player);
  update();
}

/** @param {Person} person */
function personRow({ player, seat, owner, operator, registered }) {
  const roles = [
    seat ? `Seat ${seat}` : "Watching",
    owner && "owner",
    operator && "operator",
    registered && "registered",
  ];
  const isOther = player !== state.me?.player && !player.includes("#");
  /** @param {string} verb @param {() => unknown} action */
  const tool = (verb, action) =>
    button({ class: "quiet", "aria-label": `${verb}: ${player}` }, action, verb);
  return el(
    "li",
    "group",
    avatar(player),
    el("div", "about", playerName(player), el("small", {}, roles.filter(Boolean).join(" · "))),
    el(
      "div",
      "row",
      isOther &&
        tool(state.ignored.has(player) ? "Unignore" : "Ignore", () => toggleIgnoring(player)),
      isOther && isOwner() && tool("Make owner", () => order(`OWNER ${player}`)),
      isOther && isOwner() && tool("Kick", () => order(`KICK ${player}`)),
    ),
  );
}

/** @param {Of<"who">} who */
function ownerControls({ locked, paused, kept }) {
  return [
    toggle("Pause the dealing", paused, (on) => order(on ? "PAUSE" : "PAUSE OFF")),
    toggle("Lock out newcomers", locked, (on) => order(on ? "LOCK" : "UNLOCK")),
    toggle("Keep the room and its standings", kept, (on) => order(on ? "KEEP" : "KEEP OFF")),
  ];
}

export function openPeople() {
  const [people, controls] = [el("ul", "people"), el("div", "group")];
  const house = el(
    "div",
    "row group",
    button("", () => order("BOT"), "Add a house player"),
    button("", () => order("BOT OFF"), "Dismiss all"),
  );
  refreshRoom();
  openSheet("People", [controls, people, house], () => {
    const { who, ignored } = state;
    const hadFocus = people.contains(document.activeElement);
    const changed = redraw(
      people,
      [who?.players, [...ignored]],
      () => who?.players.map(personRow) ?? [],
    );
    if (changed && hadFocus) people.parentElement?.focus();
    redraw(controls, isOwner(), () => (who && isOwner() ? ownerControls(who) : []));
  });
}
