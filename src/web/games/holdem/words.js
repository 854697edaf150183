// Hold'em in sentences, for a screen reader and for the log of hands.

import { amount, capital, cardName, listed } from "../../model/words.js";
import { feltOf, holdingOf } from "./felt.js";

/**
 * @import { Table } from "../../model/table.js"
 * @import { Message, Of } from "../../protocol"
 */

const POSTS = { ante: "ante", small: "small blind", big: "big blind" };

/** @param {string} rank */
export const rankName = (rank) => rank.replaceAll("_", " ");

/** @param {string} rank */
const aRank = (rank) => `${/two|kind|high/.test(rank) ? "" : "a "}${rankName(rank)}`;

/** @param {string[]} cards */
const cardNames = (cards) => listed(cards.map(cardName));

/** @param {Of<"move">} move @param {Table} table */
function moveName({ move, amount: total = 0, allin, seat }, table) {
  if (move === "fold" || move === "check") return move;
  const isFirst = table.seats.every((other) => other.seat === seat || holdingOf(other).bet === 0);
  const verb = move === "call" ? "call" : isFirst ? "bet" : "raise to";
  return `${verb} ${amount(total)}${allin ? ", all in" : ""}`;
}

/** @param {Of<"turn">} turn */
function ownTurn({ moves, pot = 0, call = 0, min, max, price }) {
  /** @type {Record<string, string>} */
  const priced = {
    call: `call ${amount(call)}`,
    raise: `${price ? "raise to" : "bet"} between ${amount(min ?? 0)} and ${amount(max ?? 0)}`,
  };
  return `Your turn. The pot is ${amount(pot)}: ${moves.map((move) => priced[move] ?? move).join(", ")}.`;
}

/** @param {Of<"pot">} pot @param {Table} table */
function potTaken({ winners, rank, best }, table) {
  const shares = Object.entries(winners).map(([name, share]) => `${name} takes ${amount(share)}`);
  const which = feltOf(table).awards.length > 1 ? "Side pot: " : "";
  return `${which}${listed(shares)}${rank && best ? ` with ${aRank(rank)}: ${cardNames(best)}` : ""}.`;
}

/** The table has taken the event in. @param {Message} event @param {string} who @param {Table} table */
export function narrate(event, who, table) {
  switch (event.type) {
    case "round": {
      const holder = table.seats.find(({ seat, dealtIn }) => dealtIn && seat === event.button);
      const level = event.level ? `, level ${event.level}` : "";
      return `Hand ${event.round}${level}.${holder ? ` ${holder.player} has the button.` : ""}`;
    }
    case "post":
      return `${who}: ${POSTS[event.kind]} of ${amount(event.amount)}.`;
    case "dealt":
      return `Your cards: ${cardNames(event.cards)}.`;
    case "turn":
      return who === "You" ? ownTurn(event) : null;
    case "move":
      return `${who}: ${moveName(event, table)}.`;
    case "returned":
      return `${who}: ${amount(event.amount)} back, uncalled.`;
    case "board":
      return `${capital(event.street)}: ${cardNames(event.cards)}.`;
    case "show":
      return `${who}: ${cardNames(event.cards)}${event.rank ? `, for ${aRank(event.rank)}` : ""}.`;
    case "muck":
      return `${who}: beaten, not shown.`;
    case "pot":
      return potTaken(event, table);
    case "result":
      return who === "You" ? `You have ${amount(event.chips ?? 0)}.` : null;
    case "rebuy":
      return `${who}: rebuy, to ${amount(event.chips)}.`;
    default:
      return null;
  }
}
