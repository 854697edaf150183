// Each event as a sentence, for a screen reader.

import { capital, counted } from "./words.js";

/**
 * @import { Message } from "../protocol"
 * @import { Table } from "./table.js"
 */

/** @type {Record<string, string>} */
const DEPARTURES = {
  disconnected: "lost the connection",
  missed: "missed three rounds and went to watch",
  idle: "lost an idle seat to a newcomer",
  kicked: "got sent away by the owner",
};

/**
 * @param {Message} event @param {string | undefined} me @param {Table} table
 * @returns {string | null}
 */
export function narrate(event, me, table) {
  const who = "player" in event ? (event.player === me ? "You" : event.player) : "";
  const told = table.game.narrate(event, who, table);
  switch (event.type) {
    case "joined":
      if (event.was && event.player !== me) return `${event.was} came back, as ${who}.`;
      return `${who} ${event.resumed ? "came back" : "sat down"}.`;
    case "left":
      return `${who} ${DEPARTURES[event.reason] ?? "left"}.`;
    case "round":
      return told ?? `${capital(table.game.round)} ${event.match_round ?? event.round}.`;
    case "turn": {
      const clock = event.seconds && ` You have ${counted(Math.round(event.seconds), "second")}.`;
      return told && `${told}${clock || ""}`;
    }
    default:
      return told;
  }
}
