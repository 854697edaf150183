// The player's session: hears the server, and does at once what cannot wait for the dealing.

import { Audit } from "../fair/audit.js";
import { randomHex } from "../fair/shuffle.js";
import { Transcript } from "../fair/transcript.js";
import { gameOf, loadGame } from "../games/list.js";
import { Pacer } from "../model/pacer.js";
import { leaveTable, show } from "../model/show.js";
import { addTalk, Channel, news, speech, state, update } from "../model/state.js";
import { Tempo } from "../model/tempo.js";
import { capital, withoutCommands } from "../model/words.js";
import { Connection, Refusal } from "./connection.js";
import { inBrowser, inTab, savedKey, saveKey } from "./saved.js";

/**
 * @import { Shoe } from "../fair/audit.js"
 * @import { Game } from "../games/game"
 * @import { Message, Of } from "../protocol"
 */

export const audit = new Audit();
export const transcript = new Transcript();
export const pacer = new Pacer();
/** @type {Channel<void>} */
export const openings = new Channel();
export const server = new Connection({
  opened: () => openings.tell(),
  needs,
  heard,
  lost,
  greeted,
});
const tempo = new Tempo();

/** Notices that change nothing that `LOOK` or `WHO` would show. */
const ROUTINE_NOTICES = new Set(["sitting_out", "timeout", "auto", "tip"]);
/** These may start or stop the clock of the next deal, which only a `table` tells. */
const READYING = new Set(["round_end", "bet", "unbet", "sitout", "rebuy"]);

/** What the server has said, which may be ahead of what the page has shown. */
export const live = {
  room: "",
  isSeated: false,
  isLabelled: false,
  lastNotice: "",
  game: /** @type {Game | undefined} */ (undefined),
};

/** For a command whose refusal does no harm. @param {string} command */
export const sendQuietly = (command) => void server.send(command).catch(() => {});

/** Tells this page's connections from those of the player's other tabs and devices. */
const TAB = randomHex(8);

/** @param {string} key @param {boolean} [yields] To another tab or device that is playing now. */
export async function resume(key, yields) {
  const heard = await server.send(`RESUME ${key} tab=${TAB}${yields ? " yield=yes" : ""}`);
  live.isLabelled = true;
  return heard;
}

/** For a command that changes the room. @param {string} command */
export const order = (command) => server.send(command).then(refreshRoom);

/** The files of the game that it is about. @param {Message} message */
export function needs(message) {
  const loading =
    (message.type === "joined" || message.type === "table") && loadGame(message.rules.game);
  return loading ? loading.catch(() => partWays("broken")) : null;
}

/** @param {Message} message @param {string} [awaiting] */
function heard(message, awaiting) {
  // Between matches the reply is final too, and is not news.
  const isAskedFor = message.type === "standings" && awaiting?.startsWith("STANDINGS");
  if (isAskedFor || isOthersKey(message)) return;
  record(message);
  react(message);
  if (message.type === "chat") return;
  const heardAt = performance.now();
  const { gap, within } = tempo.of(message, state.me?.player, live.game);
  pacer.add({ show: () => show(message, heardAt), gap, due: heardAt + within });
}

/** @param {Message} message */
function record(message) {
  transcript.add(message);
  const judged = audit.hear(message);
  if (judged?.fault) reportFault(judged);
}

/** An operator who resets a player's key is told the new one. @param {Message} message */
export const isOthersKey = (message) =>
  message.type === "key" && message.registered && message.player !== state.me?.player;

/** @param {Message} message */
function react(message) {
  const isMine = "player" in message && message.player === state.me?.player;
  if (READYING.has(message.type)) look();
  switch (message.type) {
    case "key":
    case "resume":
      if (message.type === "key") keep(message.key);
      else if (state.table && message.room && message.room !== state.table.room) exitRoom("");
      inBrowser.set("name", message.player);
      update({ me: { player: message.player, registered: message.registered } });
      break;
    case "joined":
    case "table":
      if (message.room !== live.room) pacer.flush();
      if (isMine) cut();
      if (message.type === "joined" || message.room !== live.room) refreshRoom();
      Object.assign(live, { room: message.room, game: gameOf(message.rules) });
      live.isSeated ||= isMine;
      if (message.type === "table") {
        live.isSeated = message.seats.some((s) => s.player === state.me?.player && !s.away);
        update({ isRoundOver: !message.playing });
      }
      break;
    case "round":
    case "round_end":
      update({ isRoundOver: message.type === "round_end" });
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
      heedNotice(message);
      break;
    case "chat":
      hearChat(message, isMine);
      break;
    case "leave":
      exitRoom("");
      break;
    case "bye":
      partWays(message.reason);
      break;
  }
}

/** @param {string} key */
function keep(key) {
  saveKey(key);
  if (!live.isLabelled) resume(key).catch(() => {});
}

/** @param {Of<"notice">} notice */
function heedNotice({ code, message }) {
  if (code === "renamed" && state.link === "up") sendQuietly(`RESUME ${savedKey()}`);
  // A watcher may hear so much that the connection is never probed.
  if (code === "idle") sendQuietly("PING");
  if (code !== "summary") live.lastNotice = withoutCommands(message);
  if (live.room && !ROUTINE_NOTICES.has(code)) refreshRoom();
}

/** @param {Of<"chat">} chat @param {boolean} isMine */
function hearChat({ player, text, operator, earlier }, isMine) {
  const who = `${operator ? "@" : ""}${player}`;
  if (earlier && state.talk.some((line) => line.player === who && line.text === text)) return;
  addTalk(text, who, earlier);
  if (!isMine && !earlier) speech.tell(`${player} says: ${text}`);
}

/** A new word for every shoe, so that the host cannot have chosen its order. */
export function cut() {
  sendQuietly(`CUT ${randomHex(16)}`);
}

/** @param {Shoe} shoe */
async function reportFault({ number, fault, witness }) {
  await pacer.caughtUp();
  news.tell(`${capital(witness.thing)} ${number} did not match. ${fault}`);
}

/**
 * Whatever is heard before the answer is already in it, so one question at a time is enough.
 * @template {"who" | "table"} T
 * @param {string} command @param {T} type
 */
function oneAtATime(command, type) {
  /** @type {Promise<Of<T>> | null} */
  let asked = null;
  return () => {
    if (asked) return asked;
    const done = () => {
      asked = null;
    };
    asked = server.ask(command, type, done);
    return asked;
  };
}

const [askWho, askTable] = [oneAtATime("WHO", "who"), oneAtATime("LOOK", "table")];

/** Asks for what no event tells, such as a newcomer's chips. */
export const look = () => void askTable().catch(() => {});

/** Also finds out whether we have been put out. */
export async function refreshRoom() {
  try {
    const asked = askWho();
    look();
    const who = await asked;
    await pacer.caughtUp();
    if (who.room === state.table?.room) update({ who });
  } catch (refusal) {
    const isOut = refusal instanceof Refusal && refusal.code === "not_seated";
    if (!isOut || !live.room) return;
    // What is dealt from now on is dealt out of our sight.
    record({ type: "leave", message: live.lastNotice });
    exitRoom(live.lastNotice);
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
export function partWays(reason) {
  if (reason === "replaced" || reason === "banned" || reason === "removed" || reason === "broken") {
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
