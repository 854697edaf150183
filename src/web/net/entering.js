// Taking a seat, watching, and changing who we are.

import { state, update } from "../model/state.js";
import { folded, GAMES } from "../model/words.js";
import { Refusal } from "./connection.js";
import { forgetKey, inTab, savedKey, saveKey, savePassword } from "./saved.js";
import { exitRoom, pacer, passwordOption, sendQuietly, server } from "./session.js";

/**
 * @typedef {object} Wish
 * @property {string} name
 * @property {string} room
 * @property {string} [password]
 * @property {string} [game]
 * @property {string[]} [options] Each as `key=value`.
 */

/** Games that deal to the first player the moment that they sit down. */
const DEALT_AT_ONCE = new Set(["classic", "simple"]);

/**
 * A space in a field would shift the command's other words along.
 * @param {string} text @param {string} what
 */
export function oneWord(text, what) {
  if (/^\S+$/.test(text.trim())) return text.trim();
  throw new Refusal("", text.trim() ? `A ${what} cannot have a space in it.` : `Type a ${what}.`);
}

/** "Mary Ann" becomes Mary_Ann. @param {string} text @param {string} what */
export const asName = (text, what) => oneWord(text.trim().replace(/\s+/g, "_"), what);

/** @param {Wish} wish */
export async function sit({ name, room, password = "", game, options = [] }) {
  savePassword(room, password);
  const words = ["JOIN", name, room, ...(game ? [game] : []), ...options];
  const join = words.join(" ") + passwordOption(password);
  const isHeld = options.every((option) => !/^(players|seats)=/i.test(option));
  if (!(isHeld && (await dealsAtOnce(room, game)) && (await joinAndCutFirst(join)))) {
    await server.send(join);
  }
  entered(null);
}

/** @param {string} room @param {string | undefined} game */
async function dealsAtOnce(room, game) {
  if (state.table && folded(state.table.room) === folded(room)) return false;
  const { rules } = await server.ask("RULES", "rules");
  const named = game ?? (GAMES.has(folded(room)) ? folded(room) : undefined);
  const isHostsChoice = !state.table && rules.players === 1 && rules.seats > 1;
  return DEALT_AT_ONCE.has(named ?? (isHostsChoice ? rules.game : ""));
}

/**
 * Opens the room so that it waits, which lets our cut into its first shoe, and then has it deal.
 * False if the room is open already, with other rules.
 * @param {string} join
 */
async function joinAndCutFirst(join) {
  try {
    const heard = await server.send(`${join} players=2`);
    const opened = heard.some((message) => message.type === "notice" && message.code === "opened");
    if (opened) sendQuietly("DEAL");
    return true;
  } catch (refusal) {
    if (refusal instanceof Refusal && refusal.code === "rules_differ") return false;
    throw refusal;
  }
}

/** @param {string} room @param {string} [password] */
export async function watch(room, password = "") {
  savePassword(room, password);
  await server.send(`WATCH ${room}${passwordOption(password)}`);
  entered(room);
}

/** @param {string | null} watching */
function entered(watching) {
  inTab.set("watching", watching);
  if (state.isCoached) sendQuietly("COACH ON");
}

/** @param {string} name @param {string} password */
export async function logIn(name, password) {
  await become(`LOGIN ${asName(name, "name")} ${oneWord(password, "password")}`);
  // A key to come back with, so that the password need not be kept.
  await server.send("KEY SPARE");
}

/** @param {string} key */
export async function useKey(key) {
  await become(`RESUME ${oneWord(key, "key")}`);
  saveKey(key.trim());
}

/** @param {string} command */
async function become(command) {
  const { room } = await server.ask(command, "resume");
  if (room === null) exitRoom("");
  pacer.flush();
}

/** Forgets the player on this browser. The server keeps what it has of them. */
export async function logOut() {
  if (state.table) await server.send("LEAVE").catch(() => {});
  forgetKey(savedKey());
  exitRoom("");
  update({ me: null, link: "connecting" });
  server.open();
}
