// Everyone who is in the room or has been, and what the viewer may do about them.

import { el, redraw } from "../dom.js";
import { isOwner, state, update } from "../model/state.js";
import { button, field, form, playerName, select, submit } from "../view/controls.js";
import { avatar } from "../view/plate.js";
import { inBrowser } from "../wire/saved.js";
import { order, refreshRoom, server } from "../wire/session.js";
import { confirm, doneLine, openSheet } from "./sheet.js";

/**
 * @import { Child } from "../dom.js"
 * @import { Of, Person } from "../protocol"
 */

const MOST_IGNORED = 100;

/** @param {string} command @param {string} outcome */
const report = (command, outcome) => order(command).then(() => openPeople(outcome));

/** @param {string} player */
async function toggleIgnoring(player) {
  const wasIgnored = state.ignored.has(player);
  await server.send(`IGNORE ${player}${wasIgnored ? " OFF" : ""}`);
  if (!state.ignored.delete(player)) state.ignored.add(player);
  inBrowser.set("ignored", [...state.ignored].slice(-MOST_IGNORED).join(" "));
  update();
}

/** @param {string} player */
function kick(player) {
  const price = "They play out their cards, and then stay out until you let them back.";
  const action = () => report(`KICK ${player}`, `You kicked ${player} out.`);
  confirm({ question: `Kick ${player} out?`, price, verb: "Kick" }, action, openPeople);
}

/** @param {string} player */
function handOver(player) {
  const price = "Only they can hand it back.";
  const action = () => report(`OWNER ${player}`, `The room is now ${player}'s.`);
  confirm({ question: `Give ${player} the room?`, price, verb: "Make owner" }, action, openPeople);
}

/** For a friend who came back under another name. @param {string} absent */
function merge(absent) {
  const here = state.who?.players.filter(({ player }) => !player.includes("#")) ?? [];
  const heirs = here.map(({ player }) => /** @type {[string, string]} */ ([player, player]));
  /** @param {(name: string) => string} typed */
  const give = (typed) =>
    typed("heir") &&
    report(`MERGE ${absent} ${typed("heir")}`, `What ${absent} had is now ${typed("heir")}'s.`);
  openSheet(`Is ${absent} here?`, [
    el(
      "p",
      {},
      "If they came back under another name, give them their chips and standing. This cannot be undone.",
    ),
    form(
      "",
      give,
      field("They are now", select("heir", [["", "Pick a name"], ...heirs])),
      submit("Merge"),
    ),
  ]);
}

/**
 * @param {string} player @param {(string | false)[]} roles
 * @param {(false | [verb: string, action: (player: string) => unknown])[]} deeds
 */
function row(player, roles, deeds) {
  const tools = deeds.map(
    (deed) =>
      deed &&
      button(
        { class: "quiet", "aria-label": `${deed[0]}: ${player}` },
        () => deed[1](player),
        deed[0],
      ),
  );
  const about = el(
    "div",
    "about",
    playerName(player),
    el("small", {}, roles.filter(Boolean).join(" · ")),
  );
  return el("li", "group", avatar(player), about, el("div", "row", ...tools));
}

/** @param {Person} person */
function personRow({ player, seat, owner, operator, registered }) {
  const place = seat ? `Seat ${seat}` : "Watching";
  const roles = [place, owner && "owner", operator && "operator", registered && "registered"];
  const isOther = player !== state.me?.player && !player.includes("#");
  return row(player, roles, [
    isOther && [state.ignored.has(player) ? "Unignore" : "Ignore", toggleIgnoring],
    isOther && isOwner() && ["Make owner", handOver],
    isOther && isOwner() && ["Kick", kick],
  ]);
}

/** @param {Of<"who">} who @returns {Child[]} */
function rows({ players, kicked = [], absent = [] }) {
  const letBack = (/** @type {string} */ name) =>
    report(`KICK ${name} OFF`, `${name} may come back.`);
  const away = absent.filter((name) => !kicked.includes(name));
  return [
    ...players.filter(({ player }) => !kicked.includes(player)).map(personRow),
    ...kicked.map((name) => row(name, ["Kicked out"], [isOwner() && ["Let back", letBack]])),
    ...away.map((name) =>
      row(name, ["Not here"], [isOwner() && ["Merge", merge], isOwner() && ["Kick", kick]]),
    ),
  ];
}

export function openPeople(outcome = "") {
  const people = el("ul", "people");
  const house = el(
    "div",
    "row group",
    button("", () => order("BOT"), "Add a house player"),
    button("", () => order("BOT OFF"), "Dismiss all"),
  );
  refreshRoom();
  openSheet("People", [doneLine(outcome), people, house], () => {
    const { who, ignored } = state;
    const hadFocus = people.contains(document.activeElement);
    const changed = redraw(people, [who, [...ignored]], () => (who ? rows(who) : []));
    if (changed && hadFocus) people.parentElement?.focus();
  });
}
