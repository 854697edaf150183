// Blackjack, as the page plays it: casino, classic and simple.

import { isPlaying } from "../../model/table.js";
import { amount, cardName, signed, verdictOf } from "../../model/words.js";
import { act, keyedButton } from "../../view/acting.js";
import { mainRow, NOTHING, usualStatus } from "../../view/offers.js";
import { betForm } from "./betting.js";
import { coachingOf, followCoach } from "./coach.js";
import { apply, fill, holdingOf, totalOf } from "./felt.js";
import { moveButtons } from "./moves.js";
import { isShoeSpent } from "./shoe.js";
import { trainingMenu } from "./training.js";
import { blackjackView } from "./view.js";
import { witness } from "./witness.js";

/**
 * @import { Seat } from "../../model/table.js"
 * @import { Message, Of } from "../../protocol"
 * @import { Game } from "../game"
 */

const CARD_MS = 240;
const DEALER_DRAW_MS = 600;

/** @param {Of<"turn">} turn @param {Seat} seat */
function questionOf(turn, seat) {
  if (turn.moves.includes("insure")) return "Your turn: insurance?";
  if (turn.moves.includes("decline")) return `Your turn: surrender ${totalOf(turn)}?`;
  const which = holdingOf(seat).hands.length > 1 ? `hand ${turn.hand} has ` : "";
  return `Your turn: ${which}${totalOf(turn)}`;
}

/** @param {Message} event @param {string} who */
function narrate(event, who) {
  const isMine = who === "You";
  switch (event.type) {
    case "bet":
      return isMine ? `You bet ${amount(event.amount)}.` : null;
    case "card":
      return isMine || !event.seat ? `${who}: ${cardName(event.card)}, ${totalOf(event)}.` : null;
    case "peek":
      return `The dealer has ${event.blackjack ? "a" : "no"} blackjack.`;
    case "turn": {
      const hand = `${totalOf(event)} against the ${cardName(event.dealer ?? "")}`;
      return isMine ? `Your turn, with ${hand}: ${event.moves.join(", ")}.` : null;
    }
    case "move":
      return isMine ? null : `${who}: ${event.move}.`;
    case "insurance":
      return isMine ? `Insurance: ${signed(event.net)}.` : null;
    case "result":
      return `${who}: ${verdictOf(event)}${event.net ? `, ${signed(event.net)}` : ""}.`;
    default:
      return null;
  }
}

/** @type {Game} */
export const game = {
  styles: ["furniture.css", "table.css", "hands.css", "dock.css", "training.css"],
  round: "round",
  leaving: "Your hands stand, and are won or lost as usual.",
  witness,
  apply,
  fill,
  react: followCoach,
  narrate,
  view: blackjackView,
  menu: trainingMenu,
  topics: ({ min }) => (min ? ["blackjack", "casino", "peek"] : ["blackjack"]),

  gap(event, previous) {
    if (event.type === "peek") return 400;
    if (event.type === "hole") return CARD_MS;
    if (event.type !== "card") return undefined;
    return event.seat || previous?.type === "round" ? CARD_MS : DEALER_DRAW_MS;
  },

  status(table, seat) {
    const invitation = table.rules.min ? "Place your bet" : undefined;
    const status = usualStatus(table, seat, invitation);
    if (seat.turn) status.text = questionOf(seat.turn, seat);
    const isShuffleDue = !isPlaying(table, seat) && isShoeSpent(table);
    const notes = [coachingOf(table).lesson, isShuffleDue && "The next round gets a new shoe"];
    return { ...status, aside: notes.filter(Boolean).join(". ") || status.aside };
  },

  offer(table, seat) {
    const { turn, chips } = seat;
    const { min, max = 0 } = table.rules;
    if (turn) return { facts: [turn.id, turn.moves], build: () => moveButtons(turn) };
    if (!min || seat.ready || isPlaying(table, seat)) return null;
    // A newcomer's chips come a moment after their seat.
    if (chips === undefined) return NOTHING;
    if (chips < min) {
      const rebuy = () => mainRow(keyedButton("primary", "Rebuy", "B", () => act("REBUY")));
      return { facts: ["broke"], build: rebuy };
    }
    const most = Math.min(max, chips);
    return min < max ? { facts: ["bet", min, most], build: () => [betForm(min, most)] } : null;
  },
};
