// No-limit Texas hold'em, as the page plays it.

import { isPlaying } from "../../model/table.js";
import { amount } from "../../model/words.js";
import { openInvite } from "../../sheets/invite.js";
import { act, keyedButton } from "../../view/acting.js";
import { button } from "../../view/controls.js";
import { mainRow, NOTHING, outcomeOf, playAgain } from "../../view/offers.js";
import { look, order, server } from "../../wire/session.js";
import { aheadOffer, playAhead } from "./ahead.js";
import { apply, feltOf, fill, holdingOf, isAllIn, stakesOf } from "./felt.js";
import { hasRebuys, holdemMenu } from "./menu.js";
import { moveControls } from "./moves.js";
import { holdemView } from "./view.js";
import { witness } from "./witness.js";
import { narrate } from "./words.js";

/**
 * @import { Seat, Table } from "../../model/table.js"
 * @import { Message } from "../../protocol"
 * @import { Game, Offer, Status } from "../game"
 */

/** @type {Partial<Record<Message["type"], number>>} */
const GAPS_MS = {
  round: 1500,
  post: 100,
  dealt: 200,
  board: 750,
  show: 500,
  muck: 300,
  pot: 1000,
  result: 0,
};

/** @param {Table} table @param {Seat} seat */
const isBroke = (table, seat) => seat.chips === 0 && !isPlaying(table, seat);

/** @param {Table} table */
const isAlone = ({ seats }) => seats.filter(({ away }) => !away).length < 2;

/** @param {Table} table @param {Seat} seat @returns {Status | null} */
function status(table, seat) {
  const { call = 0 } = seat.turn ?? {};
  if (seat.turn)
    return { text: call ? `Your turn: ${amount(call)} to call` : "Your turn", mood: "turn" };
  if (seat.sittingOut) return null;
  const aside = !isBroke(table, seat)
    ? undefined
    : hasRebuys(table)
      ? "You have no chips left"
      : "You are out";
  if (table.playing) return seat.dealtIn ? null : { text: aside ?? "You are in the next hand" };
  if (seat.result && seat.net) return { ...outcomeOf(seat), aside };
  return {
    text: aside ?? (isAlone(table) ? "Waiting for more players" : "Waiting for the next hand"),
  };
}

/** @param {Table} table @param {Seat} seat @returns {Offer} */
function betweenHands(table, seat) {
  const { cards, isShown } = holdingOf(seat);
  const mayShow = !table.playing && cards.length > 0 && !isShown;
  const mayRebuy = isBroke(table, seat) && hasRebuys(table);
  const mayHurry = !table.playing && !seat.ready && !isBroke(table, seat);
  /** @type {[label: string, action: () => unknown] | false} */
  const next =
    (mayRebuy && ["Rebuy", () => act("REBUY")]) ||
    (seat.sittingOut && ["Deal me in", playAgain]) ||
    (isAlone(table) && ["Play the house", () => order("BOT")]) ||
    (mayHurry && [table.dealAt ? "Next hand" : "Deal me in", playAgain]);
  const build = () =>
    mainRow(
      isAlone(table) && button("", openInvite, "Invite"),
      mayShow &&
        !isAlone(table) &&
        keyedButton("quiet", "Show my cards", "S", () => server.send("SHOW")),
      next && keyedButton("primary", next[0], "B", next[1]),
    );
  return { facts: [mayShow, isAlone(table), next], build };
}

/** @type {Game} */
export const game = {
  styles: ["table.css", "seats.css", "dock.css"],
  round: "hand",
  standings: "Ledger",
  leaving: "You fold, unless you are all in. Your chips wait for you here.",
  showdownMs: 3200,
  witness,
  apply,
  fill,
  narrate,
  status,
  view: holdemView,
  menu: holdemMenu,
  topics: () => ["holdem", "ranks"],
  gap: ({ type }) => GAPS_MS[type],

  react(table, event) {
    // Only a `table` tells when the blinds next rise.
    if (event.type === "round" && event.level) look();
    return playAhead(table, event);
  },

  offer(table, seat) {
    const { turn } = seat;
    const step = stakesOf(table).blinds?.[0] ?? 1;
    if (turn) return { facts: [turn.id], build: () => moveControls(turn, step) };
    if (!isPlaying(table, seat) || seat.sittingOut) return betweenHands(table, seat);
    const { isOut, isShown } = holdingOf(seat);
    const isDone = isOut || isShown || isAllIn(table, seat) || feltOf(table).awards.length > 0;
    return isDone ? NOTHING : aheadOffer(table, seat);
  },
};
