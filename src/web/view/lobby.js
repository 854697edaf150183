// The lobby, which is also what an invitation's link opens on.

import { cardBack, cardFace } from "../art/card.js";
import { chipStack } from "../art/chips.js";
import { icon } from "../art/icons.js";
import { el, redraw } from "../dom.js";
import { allGames, describeRules } from "../games/list.js";
import { state, update } from "../model/state.js";
import { counted, folded } from "../model/words.js";
import { openAccount } from "../sheets/account.js";
import { fairnessButton } from "../sheets/fairness.js";
import { openNewRoom } from "../sheets/new-room.js";
import { openSeatForm } from "../sheets/seat.js";
import { addressed, goToTable } from "../wire/address.js";
import { sit, watch } from "../wire/entering.js";
import { server } from "../wire/session.js";
import { button, iconButton, playerName } from "./controls.js";
import { chosenName, doorForm } from "./door.js";

/** @import { Listed, Of } from "../protocol" */

const POLL_MS = 4000;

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
  if (!state.me && !name.trim()) return openSeatForm(room);
  await sit({ name: chosenName(name), room }).catch((refusal) => {
    if (refusal.code !== "bad_password") throw refusal;
    openSeatForm(room);
  });
  goToTable();
}

function gameTiles() {
  const tiles = allGames().map(([game, { title, about, emblem }]) => {
    const words = [el("strong", {}, title), " ", el("span", {}, about)];
    return button({ class: "tile", "data-game": game }, () => join(game), spread(emblem), ...words);
  });
  return el("section", "group", el("h2", {}, "Pick a game"), el("div", "tiles", ...tiles));
}

/** @param {Listed} listed */
function roomRow({ room, rules, seated, watchers, owner }) {
  const parts = [describeRules(rules), owner && "yours", watchers && counted(watchers, "watcher")];
  const about = parts.filter(Boolean).join(" · ");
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
    seated > 0 &&
      button(
        { class: "quiet", "aria-label": `Watch ${room}` },
        () => watch(room).then(goToTable),
        "Watch",
      ),
    button({ "aria-label": `Sit in ${room}` }, () => join(room), "Sit"),
  );
}

/** What awaits someone who has followed a link. @param {Of<"room">} room */
function prospect({ exists, locked, full, rules }) {
  if (!exists) return "No such room is open. If you sit down, you open a new one.";
  if (locked) return "This room is locked. Only those who have been in it can come in.";
  if (full) return "Every seat is taken, but you can watch.";
  return rules ? describeRules(rules) : "This room is private.";
}

export function lobbyView() {
  const [heading, door, aside] = [el("div", "heading"), el("div"), el("div", "aside")];
  const [rooms, fairness] = [el("ul", "rooms"), fairnessButton()];
  const own = el("ul", "rooms");
  const ownSection = el("section", {}, el("h2", {}, "Your rooms"), own);
  const art = el("div", "art", spread(["", "AS", "QH", "KS"]), chipStack(475), chipStack(1640));
  const board = el("a", { class: "tool", href: "/board", "aria-label": "Rankings" }, icon("cup"));
  board.append(el("span", "label", "Rankings"));
  const home = el("a", { class: "title wordmark", href: "/" }, "cardroom");
  const opener = button("", () => openNewRoom(), icon("plus"), "New room");
  const root = el(
    "div",
    "lobby",
    el("header", "bar", home, fairness.root, board, iconButton("person", "Account", openAccount)),
    el(
      "main",
      {},
      el("div", "rail hero", el("div", "felt", art, el("div", "welcome", heading, door, aside))),
      ownSection,
      gameTiles(),
      el("section", {}, el("header", {}, el("h2", {}, "Open rooms"), opener), rooms),
    ),
  );
  /** @type {{ rooms: Listed[], yours: Listed[] }} */
  let lists = { rooms: [], yours: [] };
  /** The room in the address. @type {Of<"room"> | null} */
  let linked = null;
  let [askedAt, askedFor] = [Number.NEGATIVE_INFINITY, ""];
  const question = () => JSON.stringify([addressed()?.room, state.me?.player]);

  async function poll() {
    if (!root.isConnected || document.hidden || state.link !== "up") return;
    [askedAt, askedFor] = [performance.now(), question()];
    const room = addressed()?.room;
    const [all, one] = await Promise.all([
      server.ask("ROOMS", "rooms").catch(() => lists),
      room ? server.ask(`ROOMS ${room}`, "room").catch(() => null) : null,
    ]);
    [lists, linked] = [all, one];
    update();
  }
  setInterval(poll, POLL_MS);

  function draw() {
    if (performance.now() - askedAt > POLL_MS || askedFor !== question()) poll();
    const invited = addressed();
    const isKnown = linked && folded(linked.room) === folded(invited?.room ?? "");
    const about = linked && isKnown ? prospect(linked) : "\u00a0";
    redraw(heading, [invited?.room, about], () =>
      invited
        ? [el("h1", {}, "Join ", playerName(invited.room)), el("p", {}, about)]
        : [
            el("h1", {}, "Pull up a chair"),
            el("p", {}, "Card games with friends, for play money."),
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
    const { yours } = lists;
    const open = lists.rooms.filter(({ room }) => yours.every((mine) => mine.room !== room));
    ownSection.hidden = yours.length === 0;
    redraw(own, yours, () => yours.map(roomRow));
    redraw(rooms, open, () =>
      open.length > 0
        ? open.map(roomRow)
        : [el("li", "none", `No ${yours.length ? "other " : ""}table is open.`)],
    );
    fairness.draw();
  }
  return { root, draw, focus: () => door.querySelector("button")?.focus({ preventScroll: true }) };
}
