// The strip by the table that says where things stand, and offers what can be done now.

import { el, redraw } from "../dom.js";
import { mySeat, state } from "../model/state.js";
import { isDealtIn } from "../model/table.js";
import { amount, listed, signed, totalOf } from "../model/words.js";
import { savedPassword } from "../net/saved.js";
import { sendQuietly, server } from "../net/session.js";
import { openInvite } from "../sheets/invite.js";
import { openSeatForm } from "../sheets/seat.js";
import { act, keyedButton } from "./acting.js";
import { betForm } from "./betting.js";
import { countdown } from "./clock.js";
import { button } from "./controls.js";
import { moveButtons, stopAutoButton } from "./moves.js";

/**
 * @import { Child } from "../dom.js"
 * @import { Seat, Table, Turn } from "../model/table.js"
 * @typedef {{ text: string, mood?: string }} Status
 * @typedef {{ facts: unknown[], build: () => Child[] }} Offer
 */

/** @param {Table} table */
const lacksPlayers = (table) => table.round === 0 && table.rules.players > 1;

/** @param {Seat} seat @returns {Status} */
function outcomeOf({ hands, net }) {
  if (net) {
    const text = `You ${net > 0 ? "won" : "lost"} ${amount(Math.abs(net))}`;
    return { text, mood: net > 0 ? "win" : "lose" };
  }
  const mood = net === 0 ? "push" : (hands[0].outcome ?? "push");
  return { text: { win: "You won", lose: "You lost", push: "You broke even" }[mood], mood };
}

/** @param {Turn} turn @param {Seat} seat */
function questionOf(turn, seat) {
  if (turn.moves.includes("decline")) return "Your turn: insurance?";
  const which = seat.hands.length > 1 ? `hand ${turn.hand} has ` : "";
  return turn.total ? `Your turn: ${which}${totalOf(turn)}` : "Your turn";
}

/** @param {Table} table @param {Seat | undefined} seat */
function progressOf(table, seat) {
  const awaited = table.seats.filter(({ toAct }) => toAct !== null).map(({ player }) => player);
  if (seat?.ready && !isDealtIn(table, seat)) return "You are in the next round";
  if (awaited.length > 0) return `Waiting for ${listed(awaited)}`;
  if (table.war) return seat && state.isOnAuto ? "Flipping for you" : "";
  return "Dealing…";
}

/** @param {Table} table @param {Seat | undefined} seat @returns {Status} */
function statusOf(table, seat) {
  if (seat?.turn) return { text: questionOf(seat.turn, seat), mood: "turn" };
  if (table.playing) return { text: progressOf(table, seat) };
  if (state.who?.paused) return { text: "The owner has paused the game" };
  if (!seat) return { text: "You are watching" };
  if (seat.sittingOut) return { text: "You are sitting out" };
  if (seat.ready)
    return { text: `Waiting for ${lacksPlayers(table) ? "more players" : "the others"}` };
  if (table.voided) return { text: "That round did not count" };
  if (seat.hands[0]?.outcome) return outcomeOf(seat);
  return { text: table.rules.min ? "Place your bet" : "Ready when you are" };
}

/** Readiness without a bet has no event. */
async function playAgain() {
  const shown = act("AGAIN");
  sendQuietly("LOOK");
  await shown;
}

/** @param {...Child} buttons */
const mainRow = (...buttons) => [el("div", "row main", ...buttons)];

/** @param {Table} table @param {Seat | undefined} seat @returns {Offer} */
function offerFor(table, seat) {
  const { min, max = 0, game } = table.rules;
  if (!seat) {
    const sit = () => openSeatForm(table.room, savedPassword(table.room));
    return {
      facts: ["watch"],
      build: () => mainRow(keyedButton("primary", "Take a seat", "B", sit)),
    };
  }
  const { turn, chips = 0, nextBet } = seat;
  if (turn) return { facts: ["turn", turn.id, turn.moves], build: () => moveButtons(turn) };
  if (isDealtIn(table, seat)) {
    const { isOnAuto } = state;
    return { facts: ["dealt", isOnAuto], build: () => (isOnAuto ? mainRow(stopAutoButton()) : []) };
  }
  if (seat.ready) {
    const isEarly = lacksPlayers(table);
    const start = game === "war" ? "Play the dealer" : "Deal now";
    const build = () =>
      mainRow(
        isEarly && button("", openInvite, "Invite"),
        isEarly && keyedButton("primary", start, "B", () => act("DEAL")),
        nextBet !== undefined && button("quiet", () => server.send("BET OFF"), "Take back bet"),
      );
    return { facts: ["ready", isEarly, nextBet], build };
  }
  // A newcomer's chips come a moment after their seat.
  if (min && seat.chips === undefined) return { facts: ["unknown"], build: () => [] };
  if (min && chips < min) {
    const rebuy = () => mainRow(keyedButton("primary", "Rebuy", "B", () => act("REBUY")));
    return { facts: ["broke"], build: rebuy };
  }
  const most = Math.min(max, chips);
  if (min && min < max) return { facts: ["bet", min, most], build: () => [betForm(min, most)] };
  const label = seat.hands.length > 0 ? "Play again" : "Deal me in";
  return { facts: [label], build: () => mainRow(keyedButton("primary", label, "B", playAgain)) };
}

export function dockView() {
  const [status, controls] = [el("p", "status"), el("div", "controls")];
  const root = el("section", { class: "dock group", "aria-label": "Your play", tabindex: -1 });
  root.append(status, controls);

  addEventListener("keydown", (event) => {
    const { target, key } = event;
    const isTyping = target instanceof Element && target.closest("input, select, dialog");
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
    const { text, mood = "" } = statusOf(table, seat);
    const dealAt = seat && !seat.ready && !table.playing ? state.dealAt : null;
    const [deadline, seconds] = dealAt
      ? [dealAt, table.rules.wait]
      : [seat?.turn?.deadline, table.rules.turn];
    const { best, cost = 0 } = state.lesson ?? {};
    const lesson = best && `Coach: ${best} was better (${signed(-Math.round(cost * 1000) / 10)}%)`;
    status.dataset.mood = mood;
    redraw(status, [text, deadline, lesson], () => [
      deadline ? countdown(deadline, seconds) : null,
      el("span", {}, text, lesson && el("small", "lesson", lesson)),
    ]);

    const { facts, build } = offerFor(table, seat);
    const hadFocus = controls.contains(document.activeElement);
    if (!redraw(controls, [table.room, facts], build)) return;
    root.querySelector(".refusal")?.remove();
    // Not on a button, where one Enter too many would make a move.
    if (hadFocus) root.focus();
  }
  return { root, draw };
}
