// What befalls a player without their doing. It stays on the table until they next act.

import { amount } from "./words.js";

/** @import { Message, Of } from "../protocol" */

/** @type {Record<string, string>} */
const NOTICES = {
  sitting_out: "This round was dealt without you",
  seat_lost: "Your seat was taken while you were away",
  void: "That round did not count. Stakes are returned",
};

/** @type {Record<string, string>} */
const LOST_SEATS = {
  missed: "You missed three rounds, and lost your seat",
  idle: "You were idle, and lost your seat",
};

/**
 * Short enough for one line on a phone.
 * @param {Message} event @param {string | undefined} me @param {boolean} isOnAuto
 * @returns {string | undefined}
 */
export function mishapOf(event, me, isOnAuto) {
  if (event.type === "notice") return NOTICES[event.code];
  if (!("player" in event) || event.player !== me) return undefined;
  if (event.type === "left") return LOST_SEATS[event.reason];
  const isForced = event.type === "move" && event.auto && !isOnAuto;
  return isForced ? `Your time ran out, so you had to ${event.move}` : undefined;
}

/** @param {Of<"recap">} recap @param {string | undefined} me */
export function missedOutcome({ events }, me) {
  const end = events.find((event) => event.type === "round_end");
  const net = end?.scores.find(({ player }) => player === me)?.net;
  const result = events.filter((event) => event.type === "result").find((e) => e.player === me);
  if (net) return `While you were away, you ${net > 0 ? "won" : "lost"} ${amount(Math.abs(net))}`;
  const outcome = net === 0 ? "push" : (result?.outcome ?? "push");
  return `While you were away, you ${{ win: "won", lose: "lost", push: "broke even" }[outcome]}`;
}
