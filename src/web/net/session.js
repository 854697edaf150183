// The player's session: hears the server, keeps the key, and comes back after a break.

import { Audit } from "../fair/audit.js";
import { toHex } from "../fair/shuffle.js";
import { Transcript } from "../fair/transcript.js";
import { Pacer } from "../model/pacer.js";
import { leaveTable, show } from "../model/show.js";
import { addTalk, news, speech, state, update } from "../model/state.js";
import { Tempo } from "../model/tempo.js";
import { counted, withoutCommands } from "../model/words.js";
import { Connection, Refusal } from "./connection.js";
import { inBrowser, inTab, savedKey, savedKeys, savedPassword, saveKey } from "./saved.js";

/**
 * @import { Message } from "../protocol"
 * @import { Shoe } from "../fair/audit.js"
 */

export const audit = new Audit();
export const transcript = new Transcript();
export const pacer = new Pacer();
export const server = new Connection({ opened: comeBack, heard, lost, greeted });
const tempo = new Tempo();

/** Notices that change nothing that `LOOK` or `WHO` would show. */
const ROUTINE_NOTICES = new Set(["waiting", "next_round", "sitting_out", "timeout", "auto", "tip"]);
const KEY_REFUSED =
  "The server no longer knows your key, or someone has your name just now. You can start afresh.";

/** What the server has said, which may be ahead of what the page has shown. */
const live = { room: "", isSeated: false, isMatch: false, lastNotice: "" };

export function startSession() {
  for (const message of transcript.messages()) audit.hear(message)?.then(() => update());
  update({ isCoached: inBrowser.get("coach") !== null });
  server.open();
}

/** For a command whose refusal does no harm. @param {string} command */
export const sendQuietly = (command) => void server.send(command).catch(() => {});

/** @param {string | null} password */
export const passwordOption = (password) => (password ? ` password=${password}` : "");

/** @param {Message} message */
function heard(message) {
  if (isOthersKey(message)) return;
  transcript.add(message);
  audit.hear(message)?.then(reportShoe);
  react(message);
  if (message.type === "chat") return;
  const heardAt = performance.now();
  const { gap, within } = tempo.of(message, state.me?.player);
  pacer.add({ show: () => show(message, heardAt), gap, due: heardAt + within });
}

/** An operator who resets a player's key is told the new one. @param {Message} message */
export const isOthersKey = (message) =>
  message.type === "key" && message.registered && message.player !== state.me?.player;

/** All that cannot wait for the dealing to be shown. @param {Message} message */
function react(message) {
  const isMine = "player" in message && message.player === state.me?.player;
  switch (message.type) {
    case "key":
    case "resume":
      if (message.type === "key") saveKey(message.key);
      inBrowser.set("name", message.player);
      update({ me: { player: message.player, registered: message.registered } });
      break;
    case "joined":
    case "table":
      if (message.room !== live.room) pacer.flush();
      if (isMine) cut();
      if (message.type === "joined" || message.room !== live.room) refreshRoom();
      live.room = message.room;
      live.isSeated ||= isMine;
      live.isMatch = message.rules.rounds !== undefined;
      break;
    case "round":
      if (live.isMatch) sendQuietly("STANDINGS");
      break;
    case "left":
      live.isSeated &&= !isMine;
      refreshRoom();
      break;
    case "shuffle":
      if (live.isSeated) cut();
      break;
    case "standings":
      if (message.final) refreshRoom();
      break;
    case "notice":
      if (message.code === "renamed") sendQuietly(`RESUME ${savedKey()}`);
      // A watcher may hear so much that the connection is never probed.
      if (message.code === "idle") sendQuietly("PING");
      if (message.code !== "summary") live.lastNotice = withoutCommands(message.message);
      if (live.room && !ROUTINE_NOTICES.has(message.code)) refreshRoom();
      break;
    case "chat":
      addTalk(message.text, `${message.operator ? "@" : ""}${message.player}`);
      if (!isMine) speech.tell(`${message.player} says: ${message.text}`);
      break;
    case "leave":
      exitRoom("");
      break;
    case "bye":
      partWays(message.reason);
      break;
  }
}

/** A new word for every shoe, so that the host cannot have chosen its order. */
function cut() {
  sendQuietly(`CUT ${toHex(crypto.getRandomValues(new Uint8Array(16)))}`);
}

/** @param {Shoe} shoe */
async function reportShoe({ number, fault, matched }) {
  await pacer.caughtUp();
  if (fault) news.tell(`Shoe ${number} did not match. ${fault}`);
  else if (matched) addTalk(`Shoe ${number} matched its seed: ${counted(matched, "card")}.`);
  update();
}

let isRefreshing = false;

/**
 * Asks for what no event tells, such as a newcomer's chips, or that we have been put out. Whatever
 * is heard before the answer is already in it, so one question at a time is enough.
 */
export async function refreshRoom() {
  if (isRefreshing) return;
  isRefreshing = true;
  try {
    const asked = server.ask("WHO", "who");
    sendQuietly("LOOK");
    const who = await asked.finally(() => {
      isRefreshing = false;
    });
    await pacer.caughtUp();
    if (who.room === state.table?.room) update({ who });
  } catch (refusal) {
    const isOut = refusal instanceof Refusal && refusal.code === "not_seated";
    if (isOut && live.room) exitRoom(live.lastNotice);
  }
}

/** @param {string} why */
export function exitRoom(why) {
  Object.assign(live, { room: "", isSeated: false, lastNotice: "" });
  inTab.set("watching", null);
  pacer.flush();
  leaveTable(why);
}

/** @param {string} reason */
function partWays(reason) {
  if (reason === "replaced" || reason === "banned" || reason === "removed") {
    server.close();
    update({ link: reason });
  } else if (reason === "shutdown") {
    update({ link: "restarting" });
  }
}

/** @param {string} line */
function greeted(line) {
  const motd = line.match(/^Message of the day: (.*)/)?.[1];
  if (motd) update({ motd });
}

function lost() {
  if (state.link !== "restarting") update({ link: "lost" });
}

async function comeBack() {
  Object.assign(live, { room: "", isSeated: false });
  try {
    const resumed = await resume();
    if (!resumed) update({ me: null });
    if (!live.room) await watchAgain();
    if (!live.room && !resumed && savedKey()) exitRoom(KEY_REFUSED);
    else if (!live.room && state.table) exitRoom("The room closed.");
    if (state.isCoached) sendQuietly("COACH ON");
    for (const name of state.ignored) sendQuietly(`IGNORE ${name}`);
    pacer.flush();
    update({ link: "up", hasLoaded: true });
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (refusal.code === "banned") partWays("banned");
    else if (refusal.code !== "offline") server.retry();
  }
}

/** Whether any key that we hold works. One that does not may again, once its name is free. */
async function resume() {
  for (const key of savedKeys()) {
    try {
      await server.send(`RESUME ${key}`);
      inTab.set("key", key);
      return true;
    } catch (refusal) {
      if (!(refusal instanceof Refusal && refusal.code === "bad_key")) throw refusal;
    }
  }
  return false;
}

/** A watcher with no name has no key to come back with. */
async function watchAgain() {
  const room = inTab.get("watching");
  if (!room) return;
  await server.send(`WATCH ${room}${passwordOption(savedPassword(room))}`).catch((refusal) => {
    if (refusal.code === "offline") throw refusal;
  });
}
