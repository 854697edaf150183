// A move that is chosen ahead of the turn. It lasts for one street, through a reload too.

import { el } from "../../dom.js";
import { mySeat, speech } from "../../model/state.js";
import { amount } from "../../model/words.js";
import { keyedButton } from "../../view/acting.js";
import { inTab } from "../../wire/saved.js";
import { sendQuietly } from "../../wire/session.js";
import { feltOf, priceFor } from "./felt.js";

/**
 * @import { Seat, Table } from "../../model/table.js"
 * @import { Message } from "../../protocol"
 * @import { Offer } from "../game"
 * @typedef {"fold" | number} Choice To check or else fold, or to call exactly that much.
 */

/** @param {Table} table */
const streetOf = (table) => `${table.room} ${table.round} ${feltOf(table).board.length}`;

/** @param {Table} table @returns {Choice | null} */
function chosen(table) {
  const { street, choice } = JSON.parse(inTab.get("ahead") ?? "{}");
  return street === streetOf(table) ? choice : null;
}

/** @param {Table} table @param {Choice | null} choice */
const choose = (table, choice) =>
  inTab.set("ahead", JSON.stringify({ street: streetOf(table), choice }));

/** @param {Table} table @param {Seat} seat @returns {Offer} */
export function aheadOffer(table, seat) {
  const price = priceFor(table, seat);
  function build() {
    /** @type {Map<Choice, HTMLElement>} */
    const buttons = new Map();
    function mark() {
      for (const [choice, made] of buttons) made.ariaPressed = String(choice === chosen(table));
    }
    /** @param {Choice} choice @param {string} words @param {string} key */
    function add(choice, words, key) {
      const flip = () => {
        choose(table, choice === chosen(table) ? null : choice);
        mark();
      };
      buttons.set(choice, keyedButton("quiet", words, key, flip));
    }
    add("fold", "Check/fold", "X");
    add(price, price ? `Call ${amount(price)}` : "Check", "A");
    mark();
    const group = { class: "row more ahead", role: "group", "aria-label": "When your turn comes" };
    return [el("div", group, ...buttons.values())];
  }
  return { facts: ["ahead", streetOf(table), price], build };
}

/** Whether it has answered a turn. @param {Table} table @param {Message} event */
export function playAhead(table, event) {
  const [choice, seat] = [chosen(table), mySeat()];
  if (choice === null || !seat) return false;
  const isMyTurn = event.type === "turn" && event.player === seat.player;
  const price = isMyTurn ? event.call : priceFor(table, seat);
  if (choice !== "fold" && choice !== price) {
    choose(table, null);
    if (isMyTurn || event.type === "move")
      speech.tell("The price has changed, so your choice is dropped.");
    return false;
  }
  if (!isMyTurn) return false;
  choose(table, null);
  sendQuietly(`${price === 0 ? "CHECK" : choice === "fold" ? "FOLD" : "CALL"} ${event.id}`);
  return true;
}
