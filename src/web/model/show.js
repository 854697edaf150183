// Puts one message from the room into the state, when its time to be shown has come.

import { applyEvent } from "./events.js";
import { narrate } from "./narration.js";
import { addTalk, matchEnds, mySeat, news, speech, state, update } from "./state.js";
import { emptyTable, fromView } from "./table.js";
import { counted, withoutCommands } from "./words.js";

/** @import { Message, Of } from "../protocol" */

/** The table itself shows what these say, or they are advice on what to type. */
const UNSAID_NOTICES = new Set([
  "opened",
  "waiting",
  "sitting_out",
  "clock",
  "auto",
  "tip",
  "idle",
]);
const QUIET_NOTICES = new Set(["unrated", "not_random", "timeout", "owner"]);
const NEW_ROUND = { dealAt: null, pile: 0, lesson: null, isOnAuto: false };

/** @param {Message} message @param {number} heardAt */
export function show(message, heardAt) {
  const me = state.me?.player;
  const arrives = message.type === "table" || (message.type === "joined" && message.player === me);
  if (arrives && message.room !== state.table?.room) {
    leaveTable("");
    state.table = emptyTable(message);
  }
  if (message.type === "table") state.table = fromView(message, state.table);
  else if (state.table) applyEvent(state.table, message, heardAt);

  const sentence = narrate(message, me);
  if (sentence) speech.tell(sentence);
  switch (message.type) {
    case "joined":
    case "left":
      if (sentence && !message.player.includes("#")) addTalk(sentence);
      break;
    case "round":
      update(NEW_ROUND);
      break;
    case "turn":
      if (message.player === me) state.isOnAuto = false;
      break;
    case "notice":
      showNotice(message, heardAt);
      break;
    case "coach":
      if (message.best) speech.tell(`Coach: ${message.best} was better.`);
      update({ lesson: message.best ? message : null });
      break;
    case "standings":
      if (message.final) matchEnds.tell(message);
      state.matchRound = message.final || !message.rounds ? null : message.played + 1;
      break;
    case "attempt":
      tell(`Attempt finished with ${counted(message.mistakes, "mistake")}: rank ${message.rank}.`);
      break;
    case "resume": {
      // The turn may have ended meanwhile. If not, it is sent again.
      const seat = mySeat();
      if (seat) seat.turn = null;
      break;
    }
  }
  update();
}

/** @param {string} whyOutside */
export function leaveTable(whyOutside) {
  const talk = state.table ? [] : state.talk;
  update({ table: null, who: null, matchRound: null, talk, whyOutside, ...NEW_ROUND });
}

/** @param {Of<"notice">} notice @param {number} heardAt */
function showNotice({ code, message }, heardAt) {
  if (code === "auto") state.isOnAuto = true; // Or it has stopped, which our next turn will show.
  if (code === "not_random") state.isRigged = true;
  // What a host or an operator wrote is not ours to shorten.
  const text = code === "announcement" ? message : withoutCommands(message);
  if (code === "next_round") {
    state.dealAt = heardAt + (state.table?.rules.wait ?? 0) * 1000;
    speech.tell(text);
  } else if (QUIET_NOTICES.has(code)) {
    if (state.talk.every((line) => line.text !== text) || code === "timeout") addTalk(text);
  } else if (!UNSAID_NOTICES.has(code)) {
    tell(text);
  }
}

/** @param {string} text */
function tell(text) {
  if (state.table) addTalk(text);
  news.tell(text);
}
