// All that the page knows. The session changes it, and the views draw it.

/**
 * @import { Of } from "../protocol"
 * @import { Table } from "./table.js"
 *
 * @typedef {"connecting" | "up" | "lost" | "restarting" | "replaced" | "banned" | "removed" | "broken"} Link
 * @typedef {{ id: number, text: string, player?: string, isEarlier?: boolean }} TalkLine
 *
 * @typedef {object} State
 * @property {Link} link
 * @property {boolean} hasLoaded The first connection has shown who we are, and where.
 * @property {{ player: string, registered: boolean } | null} me
 * @property {Table | null} table
 * @property {Of<"who"> | null} who
 * @property {TalkLine[]} talk
 * @property {Set<string>} ignored
 * @property {{ text: string, round: number } | null} mishap
 * @property {Of<"standings"> | null} finalStandings Of a match that has ended, until they are shown.
 * @property {Of<"recap"> | null} recap A round to put back on the table, once that is known.
 * @property {boolean} isRoundOver At the server, which may be ahead of the table as shown.
 * @property {boolean} isCoached
 * @property {boolean} isCounting Hints and the coach go by the cards left.
 * @property {boolean} isOnAuto
 * @property {boolean} isRigged The host has said that the cards are not random.
 * @property {string} motd
 * @property {string} whyOutside What put us out of a room, if not our own wish.
 */

const MOST_TALK = 200;

/** @type {State} */
export const state = {
  link: "connecting",
  hasLoaded: false,
  me: null,
  table: null,
  who: null,
  talk: [],
  ignored: new Set(),
  mishap: null,
  finalStandings: null,
  recap: null,
  isRoundOver: false,
  isCoached: false,
  isCounting: false,
  isOnAuto: false,
  isRigged: false,
  motd: "",
  whyOutside: "",
};

/** @template T */
export class Channel {
  /** @type {((value: T) => void)[]} */
  #listeners = [];

  /** @param {(value: T) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {T} value */
  tell(value) {
    for (const listener of this.#listeners) listener(value);
  }
}

/** @type {Channel<void>} */
export const changes = new Channel();
/** Sentences for a screen reader. @type {Channel<string>} */
export const speech = new Channel();
/** What should be seen at once, whichever screen is up. @type {Channel<string>} */
export const news = new Channel();
/** @type {Channel<void>} */
export const ownTurns = new Channel();

let isRedrawQueued = false;

/** Many changes in a row are drawn once. @param {Partial<State>} [change] */
export function update(change) {
  Object.assign(state, change);
  if (isRedrawQueued) return;
  isRedrawQueued = true;
  queueMicrotask(() => {
    isRedrawQueued = false;
    changes.tell();
  });
}

let linesSoFar = 0;

/**
 * @param {string} text @param {string} [player] Who said it, if it is chat.
 * @param {boolean} [isEarlier] It was said before we came.
 */
export function addTalk(text, player, isEarlier) {
  const id = ++linesSoFar;
  update({ talk: [...state.talk.slice(1 - MOST_TALK), { id, text, player, isEarlier }] });
}

export const mySeat = () =>
  state.table?.seats.find((seat) => seat.player === state.me?.player && !seat.away);

export const isOwner = () =>
  state.who?.players.some((p) => p.player === state.me?.player && (p.owner || p.operator)) ?? false;
