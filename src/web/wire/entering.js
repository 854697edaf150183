// Taking a seat, watching, and changing who we are.

import { GAMES } from "../games/list.js";
import { state, update } from "../model/state.js";
import { folded } from "../model/words.js";
import { Refusal } from "./connection.js";
import { forgetKeys, inBrowser, inTab, keepInTab, saveKey, savePassword } from "./saved.js";
import { exitRoom, order, pacer, resume, sendQuietly, server, transcript } from "./session.js";

/**
 * @import { Message } from "../protocol"
 *
 * @typedef {object} Wish
 * @property {string} name
 * @property {string} room
 * @property {string} [password]
 */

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

/** @param {string} text @param {string} what */
export function someWords(text, what) {
  if (text.trim()) return text.trim();
  throw new Refusal("", `Type a ${what}.`);
}

/** @param {unknown} refusal @param {string} code */
const isRefusal = (refusal, code) => refusal instanceof Refusal && refusal.code === code;

/**
 * An old link's password is refused, although whoever has been let in since needs none.
 * @param {string} command @param {string} password
 */
export async function sendWithPassword(command, password) {
  try {
    return await server.send(password ? `${command} password=${password}` : command);
  } catch (refusal) {
    if (!password || !isRefusal(refusal, "bad_password")) throw refusal;
    return server.send(command);
  }
}

/** @param {Wish} wish */
export async function sit({ name, room, password = "" }) {
  savePassword(room, password);
  const join = (options = "") => sendWithPassword(`JOIN ${name} ${room}${options}`, password);
  if (await dealsAtOnce(room)) await joinAndCutFirst(room, join);
  else await join();
  entered(null);
}

/** @param {string} room */
async function dealsAtOnce(room) {
  if (state.table && folded(state.table.room) === folded(room)) return false;
  const { rules } = await server.ask("RULES", "rules");
  const isHostsChoice = !state.table && rules.players === 1 && rules.seats > 1;
  return (GAMES[folded(room)] ?? (isHostsChoice ? GAMES[rules.game] : undefined))?.dealsAtOnce;
}

/**
 * If nobody is there, opens the room so that it waits, which lets our cut into its first shoe.
 * @param {string} room @param {(options?: string) => Promise<Message[]>} join
 */
async function joinAndCutFirst(room, join) {
  // A public room always exists. Any other may be empty and still have rules of its own.
  const isPublic = folded(room) === "main" || folded(room) in GAMES;
  try {
    const heard = await join(isPublic ? " players=2" : " new=yes players=2");
    if (!heard.some((message) => message.type === "notice" && message.code === "opened")) return;
    inBrowser.set("hurried", room);
    sendQuietly("DEAL");
  } catch (refusal) {
    if (!isRefusal(refusal, isPublic ? "rules_differ" : "room_exists")) throw refusal;
    await join();
  }
}

/**
 * Opens a room that deals nothing until its host says so.
 * @param {Wish & { game: string, options: string[] }} wish Each option is `key=value`.
 */
export async function host({ name, room, password = "", game, options }) {
  const isHeld = GAMES[game]?.dealsAtOnce && !options.some((o) => /^(players|seats=1$)/i.test(o));
  const words = [name, room, game, "new=yes", ...options];
  if (isHeld) words.push("players=2");
  if (password) words.push(`password=${password}`);
  await server.send(`JOIN ${words.join(" ")}`);
  savePassword(room, password);
  entered(null);
  // A public room has no owner to pause it.
  await order("PAUSE").catch(() => {});
}

/** @param {string} room @param {string} [password] */
export async function watch(room, password = "") {
  savePassword(room, password);
  await sendWithPassword(`WATCH ${room}`, password);
  entered(room);
}

/** @param {string | null} watching */
function entered(watching) {
  inTab.set("watching", watching);
  repeatWishes();
}

/** The server forgets these with the connection. */
export function repeatWishes() {
  if (state.isCoached) sendQuietly(state.isCounting ? "COACH COUNT" : "COACH ON");
  for (const name of state.ignored) sendQuietly(`IGNORE ${name}`);
}

/** @param {string} name @param {string} password */
export async function logIn(name, password) {
  become(await server.send(`LOGIN ${asName(name, "name")} ${someWords(password, "password")}`));
  // A key to come back with, so that the password need not be kept.
  await server.send("KEY SPARE");
}

/** @param {string} key */
export async function useKey(key) {
  become(await resume(oneWord(key, "key")));
  saveKey(key.trim());
}

/** @param {Message[]} heard */
function become(heard) {
  if (heard.some((message) => message.type === "resume" && message.room === null)) exitRoom("");
  pacer.flush();
}

/** Forgets the player on this browser. The server keeps what it has of them. */
export async function logOut() {
  if (state.table) await server.send("LEAVE").catch(() => {});
  forgetKeys();
  forgetPlayer();
}

/** In this tab. */
export function forgetPlayer() {
  keepInTab(null);
  transcript.text = "";
  exitRoom("");
  update({ me: null, link: "connecting" });
  server.open();
}
