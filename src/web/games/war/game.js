// War, as the page plays it.

import { el } from "../../dom.js";
import { state } from "../../model/state.js";
import { isPlaying } from "../../model/table.js";
import { cardName, counted, listed, verdictOf } from "../../model/words.js";
import { act, keyedButton } from "../../view/acting.js";
import { mainRow, NOTHING, outcomeOf, readyOffer } from "../../view/offers.js";
import { server } from "../../wire/session.js";
import { apply, feltOf, fill } from "./felt.js";
import { warView } from "./view.js";
import { witness } from "./witness.js";

/**
 * @import { Of } from "../../protocol"
 * @import { Game } from "../game"
 */

/** By the result's reason: for the winner, and for the loser. @type {Record<string, string[]>} */
const REASONS = {
  forfeit: ["Your opponent left the game", "You were gone, and forfeited the game"],
  short_of_cards: ["Your opponent had too few cards for a war", "You had too few cards for a war"],
  larger_pile: ["You ended with the larger pile", "You ended with the smaller pile"],
  all_cards: ["You took every card", "You lost every card"],
};

/** @param {{ outcome: string, reason: string }} result */
const reasonFor = ({ outcome, reason }) =>
  outcome === "push" ? undefined : REASONS[reason]?.[outcome === "win" ? 0 : 1];

/** @param {Of<"battle">} event */
function battle({ cards, winner, pot }) {
  const sides = Object.entries(cards).map(([name, up]) => `${name}: ${listed(up.map(cardName))}.`);
  return `${sides.join(" ")} ${winner ?? "Nobody"} takes ${counted(pot, "card")}.`;
}

/** @param {Of<"turn">} turn */
function flipButtons({ id }) {
  const flip = keyedButton("move primary", "Flip", "F", () => act(`FLIP ${id}`));
  flip.toggleAttribute("data-repeats");
  const auto = keyedButton("quiet", "Auto", "A", () => server.send("AUTO"));
  return [...mainRow(flip), el("div", "row more", auto)];
}

/** @type {Game} */
export const game = {
  styles: ["table.css"],
  round: "game",
  leaving: "You lose this game of War.",
  witness,
  apply,
  fill,
  view: warView,
  menu: () => [],
  topics: () => ["war"],
  gap: ({ type }) => (type === "battle" ? 200 : type === "move" ? 0 : undefined),

  narrate(event, who) {
    if (event.type === "battle") return battle(event);
    if (event.type === "turn" && who === "You") return "Your turn: flip.";
    if (event.type !== "result") return null;
    const why = who === "You" && reasonFor(event);
    return `${who}: ${verdictOf(event)}.${why ? ` ${why}.` : ""}`;
  },

  status(table, seat) {
    if (isPlaying(table, seat) && state.isOnAuto) return { text: "Flipping for you" };
    if (isPlaying(table, seat) && table.seats.every(({ toAct }) => !toAct)) return { text: "" };
    if (table.playing || seat.ready || !seat.result) return null;
    return { ...outcomeOf(seat), aside: reasonFor(seat.result) };
  },

  offer(table, seat) {
    const { turn } = seat;
    if (turn) return { facts: [turn.id], build: () => flipButtons(turn) };
    if (!isPlaying(table, seat)) {
      return seat.ready ? readyOffer(table, seat, "Play the dealer") : null;
    }
    // With nobody to wait for, the server has played the whole game already.
    if (!state.isOnAuto || state.isRoundOver || feltOf(table).piles.has("dealer")) return NOTHING;
    const stop = () => server.send("AUTO OFF");
    return { facts: ["auto"], build: () => mainRow(keyedButton("", "Flip for myself", "A", stop)) };
  },
};
