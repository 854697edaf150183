// The one list of games. A game's own files are fetched only by those who play it.

import { amount, counted } from "../model/words.js";
import { loadStyles } from "../styles.js";

/**
 * @import { Rules } from "../protocol"
 * @import { Game, Option } from "./game"
 *
 * @typedef {object} Entry
 * @property {string} folder
 * @property {string} title
 * @property {string} about
 * @property {string[]} emblem
 * @property {boolean} [dealsAtOnce] To the first player, the moment that they sit down.
 */

/** @type {Record<string, Entry | undefined>} */
export const GAMES = {
  holdem: {
    folder: "holdem",
    title: "Poker",
    about: "No-limit Texas hold'em: cash games and tournaments",
    emblem: ["AH", "AS"],
  },
  casino: {
    folder: "blackjack",
    title: "Casino",
    about: "Blackjack for chips, with doubles and splits",
    emblem: ["AS", "KH"],
  },
  classic: {
    folder: "blackjack",
    title: "Classic",
    about: "Blackjack with one deck: hit or stand",
    emblem: ["JD", "AC"],
    dealsAtOnce: true,
  },
  simple: {
    folder: "blackjack",
    title: "Simple",
    about: "Blackjack for a first game. Ties go to you",
    emblem: ["9H", "TS"],
    dealsAtOnce: true,
  },
  war: {
    folder: "war",
    title: "War",
    about: "Flip a card each. The higher takes both",
    emblem: ["QS", "QH"],
  },
};

export const allGames = () => /** @type {[string, Entry][]} */ (Object.entries(GAMES));

/** By folder. @type {Map<string | undefined, Game>} */
const loaded = new Map();

/** @type {Map<string | undefined, Promise<void>>} */
const loading = new Map();

/** @param {string | undefined} folder */
async function fetchGame(folder) {
  /** @type {{ game: Game }} */
  const { game } = await import(`./${folder}/game.js`);
  await loadStyles(game.styles.map((file) => `games/${folder}/${file}`));
  loaded.set(folder, game);
}

/** Null if it is here already. @param {string} name */
export function loadGame(name) {
  const folder = GAMES[name]?.folder;
  if (!loading.has(folder)) loading.set(folder, fetchGame(folder));
  return loaded.has(folder) ? null : loading.get(folder);
}

/** No message that names a game is heard until `loadGame` is done. @param {Rules} rules */
export const gameOf = ({ game }) => /** @type {Game} */ (loaded.get(GAMES[game]?.folder));

/** @param {string} name */
export async function optionsOf(name) {
  /** @type {{ options: Option[] }} */
  const { options } = await import(`./${GAMES[name]?.folder}/options.js`);
  return options.filter(({ only = name }) => only === name);
}

/** @param {Rules} rules */
export function describeRules({ game, decks, min, max, rounds, battles, blinds, levels, drill }) {
  const parts = [
    GAMES[game]?.title ?? game,
    drill && `${drill} drill`,
    min && max ? `bets ${amount(min)}–${amount(max)}` : decks && counted(decks, "deck"),
    levels ? "tournament" : blinds && `blinds ${blinds}`,
    battles && counted(battles, "battle"),
    rounds && `match of ${rounds}`,
  ];
  return parts.filter(Boolean).join(" · ");
}
