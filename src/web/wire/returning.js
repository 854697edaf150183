// Coming back to the table after a reload or a break, which for a phone is the usual case.

import { missedOutcome } from "../model/mishaps.js";
import { showMishap } from "../model/show.js";
import { state, update } from "../model/state.js";
import { Refusal } from "./connection.js";
import { forgetPlayer, repeatWishes, sendWithPassword } from "./entering.js";
import {
  inBrowser,
  inTab,
  isLoggedOut,
  keepInTab,
  savedKey,
  savedKeys,
  savedPassword,
} from "./saved.js";
import {
  audit,
  exitRoom,
  live,
  needs,
  openings,
  pacer,
  partWays,
  resume,
  sendQuietly,
  server,
  transcript,
} from "./session.js";

const KEY_REFUSED = "The server no longer knows your key. You can start afresh.";

export async function startSession() {
  const earlier = transcript.messages();
  await Promise.all(earlier.map(needs));
  if (state.link === "broken") return;
  for (const message of earlier) audit.hear(message);
  const ignored = new Set(inBrowser.get("ignored")?.match(/\S+/g));
  const [isCoached, isCounting] = [inBrowser.get("coach"), inBrowser.get("counting")].map(Boolean);
  update({ isCoached, isCounting, ignored });
  addEventListener("storage", () => state.me && isLoggedOut() && forgetPlayer());
  openings.listen(comeBack);
  server.open();
}

async function comeBack() {
  Object.assign(live, { room: "", isSeated: false, isLabelled: false });
  try {
    const heard = await tryKeys();
    if (!heard) update({ me: null });
    if (!live.room) await watchAgain();
    if (!live.room && !heard && savedKey()) exitRoom(KEY_REFUSED);
    else if (!live.room && state.table) exitRoom("The room closed.");
    repeatWishes();
    pacer.flush();
    const missed = heard?.find((message) => message.type === "recap");
    if (missed) showMishap(missedOutcome(missed, state.me?.player));
    restoreTable(missed?.round);
    update({ link: "up", hasLoaded: true });
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    if (refusal.code === "banned" || refusal.code === "replaced") partWays(refusal.code);
    else if (refusal.code !== "offline") server.retry();
  }
}

/** Brings back what only this page had done or seen. @param {number} [missedRound] */
function restoreTable(missedRound) {
  const { table } = state;
  // It came before the proof that its cards are checked against.
  if (missedRound && table?.playing) sendQuietly(`RECAP ${missedRound}`);
  if (!table || table.playing) return;
  if (inBrowser.get("hurried") === table.room) sendQuietly("DEAL");
  if (table.round > 0) sendQuietly("RECAP");
  sendQuietly("LOOK");
}

/** What the first of our keys that works has brought. */
async function tryKeys() {
  // A phone that wakes by itself must not take the hand from the device in use.
  const yields = state.hasLoaded && state.link !== "replaced";
  for (const key of savedKeys()) {
    try {
      const heard = await resume(key, yields);
      keepInTab(key);
      return heard;
    } catch (refusal) {
      if (!(refusal instanceof Refusal && refusal.code === "bad_key")) throw refusal;
    }
  }
  return null;
}

/** A watcher with no name has no key to come back with. */
async function watchAgain() {
  const room = inTab.get("watching");
  if (!room) return;
  await sendWithPassword(`WATCH ${room}`, savedPassword(room)).catch((refusal) => {
    if (refusal.code === "offline") throw refusal;
  });
}
