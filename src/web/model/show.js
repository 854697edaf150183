// Puts one message from the room into the state, when its time to be shown has come.

import { applyEvent, retell } from "./events.js";
import { mishapOf } from "./mishaps.js";
import { narrate } from "./narration.js";
import { addTalk, mySeat, news, ownTurns, speech, state, update } from "./state.js";
import { deadlineOf, emptyTable, fromView } from "./table.js";
import { counted, withoutCommands } from "./words.js";

/** @import { Message, Of } from "../protocol" */

/** The table itself shows what these say, or they are advice on what to type. */
const UNSAID_NOTICES = new Set(
  "opened waiting sitting_out seat_lost clock auto tip idle paused unpaused".split(" "),
);
const QUIET_NOTICES = new Set(["unrated", "not_random", "timeout"]);

/** @param {Message} message @param {number} heardAt */
export function show(message, heardAt) {
  const me = state.me?.player;
  const arrives = message.type === "table" || (message.type === "joined" && message.player === me);
  if (arrives && message.room !== state.table?.room) {
    leaveTable("");
    state.table = emptyTable(message);
  }
  const isRepeat = message.type === "turn" && message.id === mySeat()?.turn?.id;
  if (message.type === "table") showView(message, heardAt);
  else if (state.table) applyEvent(state.table, message, heardAt);

  const sentence = state.table && !isRepeat && narrate(message, me, state.table);
  if (sentence) speech.tell(sentence);
  const mishap = mishapOf(message, me, state.isOnAuto);
  if (mishap) showMishap(mishap);
  const isAnswered = state.table?.game.react?.(state.table, message) === true;
  switch (message.type) {
    case "joined":
    case "left":
      if (sentence && !message.player.includes("#")) addTalk(sentence);
      break;
    case "round":
      state.isOnAuto = false;
      // The round that follows it may begin at once.
      if (state.mishap && state.mishap.round < message.round - 1) state.mishap = null;
      break;
    case "turn":
      if (message.player !== me || isRepeat) break;
      state.isOnAuto = false;
      if (!isAnswered) ownTurns.tell();
      break;
    case "notice":
      showNotice(message, heardAt);
      break;
    case "recap":
      state.recap = message;
      break;
    case "standings":
      if (message.final) state.finalStandings = message;
      break;
    case "attempt":
      tell(`Attempt finished with ${counted(message.mistakes, "mistake")}: rank ${message.rank}.`);
      break;
  }
  update();
}

/** @param {string} text */
export function showMishap(text) {
  speech.tell(`${text}.`);
  update({ mishap: { text, round: state.table?.round ?? 0 } });
}

/** Someone who did not see the last round end is shown its cards. @param {Of<"table">} view @param {number} heardAt */
function showView(view, heardAt) {
  const { recap, table } = state;
  const isMissed = recap?.round === view.round && !view.playing;
  const old = isMissed ? retell(view, recap.events) : table;
  update({ table: fromView(view, old, heardAt), recap: null });
}

/** @param {string} whyOutside */
export function leaveTable(whyOutside) {
  const talk = state.table ? [] : state.talk;
  update({ table: null, who: null, mishap: null, isOnAuto: false, talk, whyOutside });
}

/** @param {Of<"notice">} notice @param {number} heardAt */
function showNotice({ code, message }, heardAt) {
  if (code === "auto") state.isOnAuto = true; // Or it has stopped, which our next turn will show.
  if (code === "not_random") state.isRigged = true;
  // What a host or an operator wrote is not ours to shorten.
  const text = code === "announcement" ? message : withoutCommands(message);
  if (code === "next_round") {
    if (state.table) state.table.dealAt ??= deadlineOf(state.table.rules.wait, heardAt);
    speech.tell(text);
  } else if (QUIET_NOTICES.has(code)) {
    if (state.talk.every((line) => line.text !== text) || code === "timeout") addTalk(text);
  } else if (!UNSAID_NOTICES.has(code)) {
    tell(text);
  } else if (code.endsWith("paused")) {
    speech.tell(text);
  }
}

/** @param {string} text */
function tell(text) {
  if (state.table) addTalk(text);
  news.tell(text);
}
