// Checks each card, as it is shown, against the hashes that the server sealed the deck with.

import { attached } from "../../attached.js";
import { fromHex, Shuffler } from "../../fair/shuffle.js";
import { cardName } from "../../model/words.js";
import { sha256 } from "../../vendor/js-sha256.js";

/**
 * @import { Shoe, Witness } from "../../fair/audit.js"
 * @import { Of, Opened, Seal } from "../../protocol"
 *
 * @typedef {object} Deal
 * @property {string[]} hashes In dealing order.
 * @property {number[]} seats In dealing order.
 * @property {number} boardSize
 * @property {Map<string, number>} seen Each card's place in the deal.
 */

const DECK_SIZE = 52;
const HANDS_KEPT = 100;

/** Those whose seals we have. @type {Shoe[]} */
let decks = [];

const dealOf = attached(
  () => /** @type {Deal} */ ({ hashes: [], seats: [], boardSize: 0, seen: new Map() }),
);

/** @param {string} card */
const hashOf = (card, salt = "") => sha256([...fromHex(salt), ...new TextEncoder().encode(card)]);

/** @param {Shoe} deck @param {Partial<Seal>} seal */
function unseal(deck, { hashes = [], cuts = [] }) {
  const isWhole = hashes.length === DECK_SIZE && hashes.every(({ length }) => length === 64);
  if (!isWhole || sha256(hashes.flatMap(fromHex)) !== deck.commitment) {
    return "Its hashes are not the ones that the server committed to.";
  }
  dealOf(deck).hashes = new Shuffler({ seed: deck.commitment, cuts }).shuffled(hashes).reverse();
  decks = [...decks.slice(1 - HANDS_KEPT), deck];
  return undefined;
}

/** A host who could choose the order could choose who gets which cards. @param {Shoe} deck @param {number[]} seats @param {number} button */
function seatPlayers(deck, seats, button) {
  const sorted = [...seats].sort((a, b) => a - b);
  const due = [
    ...sorted.filter((seat) => seat > button),
    ...sorted.filter((seat) => seat <= button),
  ];
  dealOf(deck).seats = seats;
  return due.join() === seats.join() ? undefined : "It was not dealt from the button's left.";
}

/** @param {Shoe} deck @param {Partial<Opened>} opened @param {(index: number) => number} placeOf */
function open(deck, { cards = [], salts = [] }, placeOf) {
  const { hashes, seats, seen } = dealOf(deck);
  // We came in mid-hand, and the table that has the proof is still on its way.
  if (hashes.length === 0 || seats.length === 0) return undefined;
  for (const [index, card] of cards.entries()) {
    const place = placeOf(index);
    if (hashOf(card, salts[index]) !== hashes[place])
      return `The ${cardName(card)} is not card ${place + 1} of the sealed deck.`;
    if ((seen.get(card) ?? place) !== place) return `The ${cardName(card)} was dealt twice.`;
    deck.matched = seen.set(card, place).size;
  }
  return undefined;
}

/** @param {Shoe} deck @param {Partial<Opened> & { seat: number }} hole */
function openHole(deck, hole) {
  const { seats } = dealOf(deck);
  const first = seats.includes(hole.seat) ? seats.indexOf(hole.seat) : Number.NaN;
  return open(deck, hole, (index) => first + index * seats.length);
}

/** @param {Shoe} deck @param {Partial<Opened>} board @param {number} from */
function openBoard(deck, board, from) {
  const deal = dealOf(deck);
  deal.boardSize = from + (board.cards?.length ?? 0);
  return open(deck, board, (index) => 2 * deal.seats.length + from + index);
}

/** @param {Shoe} deck @param {Of<"table">} table */
function openTable(deck, { proof, board, button = 0, seats, playing }) {
  if (proof?.commitment !== deck.commitment) return undefined;
  const { hashes, seats: known } = dealOf(deck);
  if (!playing) dealOf(deck).seats = proof.order;
  const faults = [
    hashes.length === 0 && unseal(deck, proof),
    playing && known.length === 0 && seatPlayers(deck, proof.order, button),
    openBoard(deck, { cards: board, salts: proof.salts }, 0),
    ...seats.map((seat) => openHole(deck, seat)),
  ];
  return faults.find(Boolean) || undefined;
}

/** A recap does not name its deck, but any true card of it does. @param {Of<"recap">} recap */
function openRecap({ events }) {
  const shown = events.filter((event) => "salts" in event);
  const hashes = shown.flatMap(({ cards, salts }) =>
    cards.map((card, i) => hashOf(card, salts[i])),
  );
  const deck = decks.find((known) => hashes.some((hash) => dealOf(known).hashes.includes(hash)));
  if (!deck) return;
  let boardSize = 0;
  for (const event of shown) {
    const fault =
      event.type === "board" ? openBoard(deck, event, boardSize) : openHole(deck, event);
    if (event.type === "board") boardSize += event.cards.length;
    deck.fault ??= fault ?? null;
  }
}

/** @type {Witness} */
export const witness = {
  thing: "deck",
  method:
    "Before each hand the server seals every card with a hash, and then this page cuts the deck with a random word. Each card that you are shown is checked against its seal. The others stay secret for ever, so they are not checked, and the host can see them.",

  see({ shoe: deck }, event) {
    if (event.type === "recap") openRecap(event);
    if (!deck) return undefined;
    switch (event.type) {
      case "shuffle":
        return unseal(deck, event);
      case "round":
        return seatPlayers(deck, event.order?.map(({ seat }) => seat) ?? [], event.button ?? 0);
      case "dealt":
      case "show":
        return openHole(deck, event);
      case "board":
        return openBoard(deck, event, dealOf(deck).boardSize);
      case "table":
        return openTable(deck, event);
      default:
        return undefined;
    }
  },
};
