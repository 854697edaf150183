// The lobby, which is also what an invitation's link opens on.

import { cardBack, cardFace } from "../art/card.js";
import { chipStack } from "../art/chips.js";
import { icon } from "../art/icons.js";
import { el, redraw } from "../dom.js";
import { state, update } from "../model/state.js";
import { counted, describeRules, folded, GAMES } from "../model/words.js";
import { addressed, goToTable } from "../net/address.js";
import { sit, watch } from "../net/entering.js";
import { server } from "../net/session.js";
import { openAccount } from "../sheets/account.js";
import { fairnessButton } from "../sheets/fairness.js";
import { openNewRoom } from "../sheets/new-room.js";
import { openSeatForm } from "../sheets/seat.js";
import { button, iconButton, playerName } from "./controls.js";
import { chosenName, doorForm } from "./door.js";

/** @import { Of } from "../protocol" */

const POLL_MS = 4000;
/** @type {Record<string, string[]>} */
const EMBLEMS = {
  casino: ["AS", "KH"],
  classic: ["JD", "AC"],
  simple: ["9H", "TS"],
  war: ["QS", "QH"],
};

/** @param {string[]} cards */
const spread = (cards) =>
  el(
    "span",
    { class: "spread", "aria-hidden": "true" },
    ...cards.map((card) => (card ? cardFace(card) : cardBack())),
  );

/** Sits at once if a name is known or typed, and otherwise asks for one. @param {string} room */
async function join(room) {
  const typed = document.querySelector("input[name=name]");
  const name = typed instanceof HTMLInputElement ? typed.value : "";
  if (!state.me && !name.trim()) return openSeatForm(room, "");
  await sit({ name: chosenName(name), room });
  goToTable();
}

function gameTiles() {
  const tiles = [...GAMES].map(([game, { title, about }]) => {
    const words = [el("strong", {}, title), " ", el("span", {}, about)];
    return button(
      { class: "tile", "data-game": game },
      () => join(game),
      spread(EMBLEMS[game]),
      ...words,
    );
  });
  return el("section", "group", el("h2", {}, "Pick a game"), el("div", "tiles", ...tiles));
}

/** @param {Of<"rooms">["rooms"][number]} listed */
function roomRow({ room, rules, seated, watchers }) {
  const about = `${describeRules(rules)}${watchers ? ` · ${counted(watchers, "watcher")}` : ""}`;
  const seats = Array.from({ length: rules.seats }, (_, seat) =>
    el("i", seat < seated ? "taken" : ""),
  );
  const taken = {
    class: "seats",
    role: "img",
    "aria-label": `${seated} of ${rules.seats} seats taken`,
  };
  return el(
    "li",
    { class: "group", "data-game": rules.game },
    el(
      "div",
      "about",
      el("span", "heading", playerName(room), el("span", taken, ...seats)),
      el("small", {}, about),
    ),
    button(
      { class: "quiet", "aria-label": `Watch ${room}` },
      () => watch(room).then(goToTable),
      "Watch",
    ),
    button({ "aria-label": `Sit in ${room}` }, () => join(room), "Sit"),
  );
}

export function lobbyView() {
  const [heading, door, aside] = [el("div", "heading"), el("div"), el("div", "aside")];
  const [rooms, fairness] = [el("ul", "rooms"), fairnessButton()];
  const art = el("div", "art", spread(["", "AS", "QH", "KS"]), chipStack(475), chipStack(1640));
  const board = el("a", { class: "tool", href: "/board", "aria-label": "Rankings" }, icon("cup"));
  board.append(el("span", "label", "Rankings"));
  const home = el("a", { class: "title wordmark", href: "/" }, "cardroom");
  const opener = button("", openNewRoom, icon("plus"), "New room");
  const root = el(
    "div",
    "lobby",
    el("header", "bar", home, fairness.root, board, iconButton("person", "Account", openAccount)),
    el(
      "main",
      {},
      el("div", "rail hero", el("div", "felt", art, el("div", "welcome", heading, door, aside))),
      gameTiles(),
      el("section", {}, el("header", {}, el("h2", {}, "Open rooms"), opener), rooms),
    ),
  );
  /** @type {Of<"rooms">["rooms"]} */
  let open = [];
  let askedAt = Number.NEGATIVE_INFINITY;

  async function poll() {
    if (!root.isConnected || document.hidden || state.link !== "up") return;
    askedAt = performance.now();
    open = (await server.ask("ROOMS", "rooms").catch(() => ({ rooms: open }))).rooms;
    update();
  }
  setInterval(poll, POLL_MS);

  function draw() {
    if (performance.now() - askedAt > POLL_MS) poll();
    const invited = addressed();
    const rules = open.find(({ room }) => folded(room) === folded(invited?.room ?? ""))?.rules;
    const about = rules ? describeRules(rules) : "There is a seat for you.";
    redraw(heading, [invited?.room, about], () =>
      invited
        ? [el("h1", {}, "Join ", playerName(invited.room)), el("p", {}, about)]
        : [
            el("h1", {}, "Pull up a chair"),
            el("p", {}, "Blackjack and War with friends, for play money."),
          ],
    );
    const manner = {
      label: invited ? "Sit down" : "Play now",
      mayWatch: Boolean(invited),
      entered: goToTable,
    };
    redraw(door, [invited, state.me?.player], () => [
      doorForm(invited?.room ?? "main", invited?.password ?? "", manner),
    ]);
    const { table, motd, whyOutside } = state;
    redraw(aside, [table?.room, motd, whyOutside], () => [
      motd && el("p", {}, motd),
      whyOutside && el("p", { role: "status" }, whyOutside),
      table && button("", goToTable, "Back to ", playerName(table.room)),
    ]);
    redraw(rooms, open, () =>
      open.length > 0
        ? open.map(roomRow)
        : [el("li", "none", "No table is open yet. Yours can be the first.")],
    );
    fairness.draw();
  }
  return { root, draw, focus: () => door.querySelector("button")?.focus({ preventScroll: true }) };
}
