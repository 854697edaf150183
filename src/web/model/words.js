// The page's wording for the protocol's values.

/**
 * @import { Outcome, Rules } from "../protocol"
 * @import { Hand } from "./table.js"
 */

export const GAMES = new Map([
  ["casino", { title: "Casino", about: "Blackjack for chips, with doubles and splits" }],
  ["classic", { title: "Classic", about: "Blackjack with one deck: hit or stand" }],
  ["simple", { title: "Simple", about: "Blackjack for a first game. Ties go to you" }],
  ["war", { title: "War", about: "Flip a card each. The higher takes both" }],
]);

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

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** @param {{ total?: number | null, soft?: boolean }} hand */
export const totalOf = ({ total, soft }) => `${soft && total !== 21 ? "soft " : ""}${total}`;

/** @param {Pick<Hand, "outcome" | "reason">} hand */
export function verdictOf({ outcome, reason }) {
  if (!outcome) return "";
  const saysMore = reason === "bust" || reason === "surrender" || reason === "blackjack";
  return saysMore && outcome !== "push" ? capital(reason) : OUTCOMES[outcome];
}

/** @param {Rules} rules */
export function describeRules({ game, decks, min, max, rounds, battles }) {
  const parts = [
    GAMES.get(game)?.title ?? game,
    min && max ? `bets ${amount(min)}–${amount(max)}` : decks && counted(decks, "deck"),
    battles && counted(battles, "battle"),
    rounds && `match of ${rounds}`,
  ];
  return parts.filter(Boolean).join(" · ");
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
