// Each event as a sentence, for a screen reader.

import { amount, cardName, counted, listed, signed, totalOf, verdictOf } from "./words.js";

/** @import { Message, Of } from "../protocol" */

/** @type {Record<string, string>} */
const DEPARTURES = {
  disconnected: "lost the connection",
  missed: "missed three rounds and went to watch",
  idle: "lost an idle seat to a newcomer",
  kicked: "got sent away by the owner",
};

/**
 * @param {Message} event
 * @param {string | undefined} me
 * @returns {string | null}
 */
export function narrate(event, me) {
  const isMine = "player" in event && event.player === me;
  const who = isMine ? "You" : "player" in event ? event.player : "";
  switch (event.type) {
    case "joined":
      return `${who} ${event.resumed ? "came back" : "sat down"}.`;
    case "left":
      return `${who} ${DEPARTURES[event.reason] ?? "left"}.`;
    case "bet":
      return isMine ? `You bet ${amount(event.amount)}.` : null;
    case "round":
      return `Round ${event.round}.`;
    case "card":
      return isMine || !event.seat ? `${who}: ${cardName(event.card)}, ${totalOf(event)}.` : null;
    case "peek":
      return `The dealer has ${event.blackjack ? "a" : "no"} blackjack.`;
    case "turn":
      return isMine ? ownTurn(event) : null;
    case "move":
      return isMine || event.move === "flip" ? null : `${who}: ${event.move}.`;
    case "insurance":
      return isMine ? `Insurance: ${signed(event.net)}.` : null;
    case "battle":
      return battle(event);
    case "result":
      return `${who}: ${verdictOf(event)}${event.net ? `, ${signed(event.net)}` : ""}.`;
    default:
      return null;
  }
}

/** @param {Of<"turn">} turn */
function ownTurn(turn) {
  const hand = turn.dealer ? `, with ${totalOf(turn)} against the ${cardName(turn.dealer)}` : "";
  const clock = turn.seconds ? ` You have ${counted(Math.round(turn.seconds), "second")}.` : "";
  return `Your turn${hand}: ${turn.moves.join(", ")}.${clock}`;
}

/** @param {Of<"battle">} event */
function battle({ cards, winner, pot }) {
  const sides = Object.entries(cards).map(([name, up]) => `${name}: ${listed(up.map(cardName))}.`);
  return `${sides.join(" ")} ${winner ?? "Nobody"} takes ${counted(pot, "card")}.`;
}
