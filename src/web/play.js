// Puts the lobby and the table together, and shows the one that the address names.

import { el } from "./dom.js";
import { changes, mySeat, news, ownTurns, speech, state, update } from "./model/state.js";
import { openLogin } from "./sheets/account.js";
import { closeSheet, drawSheet } from "./sheets/sheet.js";
import { showFinalStandings } from "./sheets/standings.js";
import { linkBanner, newsFeed, speechLog } from "./view/banners.js";
import { chime, noteTouch } from "./view/chime.js";
import { button, remedies } from "./view/controls.js";
import { lobbyView } from "./view/lobby.js";
import { roomView } from "./view/room.js";
import { guardTaps } from "./view/taps.js";
import { addressed, goToTable, isAtTable } from "./wire/address.js";
import { startSession } from "./wire/returning.js";
import { inBrowser } from "./wire/saved.js";
import { server } from "./wire/session.js";

export function start() {
  const [lobby, room, feed, log] = [lobbyView(), roomView(), newsFeed(), speechLog()];
  const banner = linkBanner(() => server.open());
  const screen = el("div", "screen");
  /** @type {string | undefined} */
  let lastRoom;

  /** The address follows the player into a room, unless it is an invitation to another. */
  function followPlayer() {
    const isInvited = screen.children.length === 0 && addressed() !== null && !isAtTable();
    if (state.table?.room !== lastRoom && !isInvited) goToTable();
    lastRoom = state.table?.room;
  }

  function draw() {
    banner.draw(state.link);
    const wasInert = screen.inert;
    screen.inert = state.link !== "up";
    // A sheet would cover the banner.
    if (screen.inert) closeSheet();
    if (!state.hasLoaded) return;
    followPlayer();
    const table = isAtTable() ? state.table : null;
    const [view, former] = [table ? room : lobby, screen.firstChild];
    if (former !== view.root) {
      closeSheet();
      screen.replaceChildren(view.root);
    }
    if (table) room.draw(table);
    else lobby.draw();
    if (former && (former !== view.root || wasInert)) view.focus();
    if (state.finalStandings && table && !screen.inert) {
      showFinalStandings(state.finalStandings);
      state.finalStandings = null;
    }
    drawSheet();
    const parts = [mySeat()?.turn && "Your turn", table?.room, "cardroom"];
    document.title = parts.filter(Boolean).join(" · ");
  }

  document.body.append(screen, banner.root, feed.root, log.root);
  changes.listen(draw);
  news.listen(feed.add);
  speech.listen(log.add);
  ownTurns.listen(chime);
  const logIn = () => openLogin(inBrowser.get("name") ?? "");
  remedies.set("name_taken", () => !state.me && button("", logIn, "It is mine: log in"));
  guardTaps();
  for (const type of ["click", "keydown"]) addEventListener(type, noteTouch);
  addEventListener("popstate", () => update());
  startSession();
}
