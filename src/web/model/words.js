// The page's wording for the protocol's values.

/** @import { Outcome } from "../protocol" */

/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUITS = { H: "hearts", C: "clubs", D: "diamonds", S: "spades" };
/** @type {Record<Outcome, string>} */
const OUTCOMES = { win: "Win", lose: "Lose", push: "Push" };

/** @param {string} card */
export const cardName = ([rank, suit]) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} value */
export const amount = (value) => value.toLocaleString("en-US");

/** @param {number} value */
export const signed = (value) =>
  `${value > 0 ? "+" : ""}${value < 0 ? "−" : ""}${amount(Math.abs(value))}`;

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${amount(count)} ${thing}${count === 1 ? "" : "s"}`;

/** An option's value. @param {string | number | boolean} value */
export const asTyped = (value) => (value === true ? "yes" : value === false ? "no" : `${value}`);

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {{ outcome?: Outcome | null, reason?: string }} result */
export function verdictOf({ outcome, reason = "" }) {
  if (!outcome) return "";
  const saysMore = ["bust", "surrender", "blackjack", "charlie"].includes(reason);
  return saysMore && outcome !== "push" ? capital(reason) : OUTCOMES[outcome];
}

/**
 * The server's message, without the later sentences that tell a terminal's user what to type.
 * @param {string} message
 */
export function withoutCommands(message) {
  const [first, ...rest] = message.replace(/([.!?])\s+/g, "$1\n").split("\n");
  const kept = [first, ...rest.filter((sentence) => !/\b[A-Z]{3,}\b/.test(sentence))].join(" ");
  return /[.!?]$/.test(kept) ? kept : `${kept}.`;
}

/** Names are compared as the server compares them, near enough. @param {string} name */
export const folded = (name) => name.normalize("NFKC").toLowerCase();
