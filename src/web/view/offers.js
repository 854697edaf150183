// What the dock says and offers in any game. A game may put its own in their place.

import { el } from "../dom.js";
import { isOwner } from "../model/state.js";
import { isPlaying } from "../model/table.js";
import { amount, listed } from "../model/words.js";
import { openInvite } from "../sheets/invite.js";
import { openSeatForm } from "../sheets/seat.js";
import { look, sendQuietly, server } from "../wire/session.js";
import { act, keyedButton } from "./acting.js";
import { button } from "./controls.js";

/**
 * @import { Child } from "../dom.js"
 * @import { Offer, Status } from "../games/game"
 * @import { Seat, Table } from "../model/table.js"
 */

/** @type {Offer} */
export const NOTHING = { facts: [], build: () => [] };

/** @param {...Child} buttons */
export const mainRow = (...buttons) => [el("div", "row main", ...buttons)];

/** @param {Table} table */
const lacksPlayers = ({ round, rules, seats }) => round === 0 && seats.length < rules.players;

/** @param {Seat[]} seats */
function waitingFor(seats) {
  const names = seats.map(({ player }) => player);
  const few = names.length > 2 ? [names[0], `${names.length - 1} others`] : names;
  return `Waiting for ${listed(few) || "the deal"}`;
}

/** @param {Seat} seat @returns {Status} */
export function outcomeOf({ result, net }) {
  if (net) {
    const text = `You ${net > 0 ? "won" : "lost"} ${amount(Math.abs(net))}`;
    return { text, mood: net > 0 ? "win" : "lose" };
  }
  const mood = net === 0 ? "push" : (result?.outcome ?? "push");
  return { text: { win: "You won", lose: "You lost", push: "You broke even" }[mood], mood };
}

/** @param {Table} table @param {Seat | undefined} seat @returns {Status} */
export function usualStatus(table, seat, invitation = "Ready when you are") {
  const { round } = table.game;
  if (seat?.turn) return { text: "Your turn", mood: "turn" };
  if (table.playing) {
    if (seat?.ready && !seat.dealtIn) return { text: `You are in the next ${round}` };
    const awaited = table.seats.filter(({ toAct }) => toAct !== null);
    return { text: awaited.length > 0 ? waitingFor(awaited) : "Dealing…" };
  }
  const unready = table.seats.filter(
    ({ ready, away, sittingOut }) => !(ready || away || sittingOut),
  );
  if (!seat) return { text: table.dealAt ? waitingFor(unready) : "You are watching" };
  if (seat.sittingOut) return { text: "You are sitting out" };
  if (seat.ready) {
    return { text: lacksPlayers(table) ? "Waiting for more players" : waitingFor(unready) };
  }
  const aside = table.dealAt ? `The next ${round} is waiting for you` : undefined;
  return { ...(seat.result ? outcomeOf(seat) : { text: invitation }), aside };
}

/** A new room is paused until its host has invited everyone. @param {Table} table @returns {Status} */
export function pausedStatus({ round }) {
  if (round > 0) return { text: `${isOwner() ? "You have" : "The owner has"} paused the game` };
  return { text: isOwner() ? "Invite your friends, then start" : "Waiting for the host to start" };
}

/** @param {Table} table @returns {Offer} */
export function pausedOffer(table) {
  async function start() {
    await act("PAUSE OFF");
    if (lacksPlayers(table)) sendQuietly("DEAL");
    look();
  }
  const label = table.round > 0 ? "Play on" : "Start";
  const build = () =>
    mainRow(button("", openInvite, "Invite"), keyedButton("primary", label, "B", start));
  return { facts: ["paused", label, lacksPlayers(table)], build };
}

/** @param {Table} table @returns {Offer} */
export function watchersOffer({ room }) {
  const sit = () => openSeatForm(room);
  return {
    facts: ["watch"],
    build: () => mainRow(keyedButton("primary", "Take a seat", "B", sit)),
  };
}

/** @param {Table} table @param {Seat} seat @param {string} dealNow @returns {Offer} */
export function readyOffer(table, { nextBet }, dealNow) {
  const isEarly = lacksPlayers(table) || (table.rules.players > 1 && table.seats.length === 1);
  const build = () =>
    mainRow(
      isEarly && button("", openInvite, "Invite"),
      isEarly && keyedButton("primary", dealNow, "B", () => act("DEAL")),
      nextBet !== undefined && button("quiet", () => server.send("BET OFF"), "Take back bet"),
    );
  return { facts: ["ready", isEarly, nextBet], build };
}

/** Readiness without a bet has no event. */
export async function playAgain() {
  const shown = act("AGAIN");
  look();
  await shown;
}

/** @param {Table} table @param {Seat} seat @returns {Offer} */
export function usualOffer(table, seat) {
  if (isPlaying(table, seat)) return NOTHING;
  if (seat.ready) return readyOffer(table, seat, "Deal now");
  const label = seat.dealtIn ? "Play again" : "Deal me in";
  return { facts: [label], build: () => mainRow(keyedButton("primary", label, "B", playAgain)) };
}
