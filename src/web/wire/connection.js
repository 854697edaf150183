// One WebSocket at a time, replaced whenever it fails, with each command matched to its answer.

/** @import { Message, Of, Type } from "../protocol" */

const LONGEST_RETRY_MS = 5000;
/** A socket that died while a phone slept or changed network never says so, so we ask. */
const QUIET_MS = 20_000;
const ANSWER_MS = 15_000;
const ANSWER_ON_WAKING_MS = 3000;

/** A command that the server refused, or that never reached it. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const offline = () => new Refusal("offline", "There is no connection just now.");

/**
 * @typedef {object} Listener
 * @property {() => void} opened Commands may be sent from now on.
 * @property {(message: Message) => Promise<void> | null} [needs] Nothing is heard until it is done.
 * @property {(message: Message, awaiting?: string) => void} heard With the command that is being answered.
 * @property {(line: string) => void} [greeted] Gets the text that comes before the JSON.
 * @property {() => void} lost Another socket will be tried.
 *
 * @typedef {object} Pending
 * @property {string} command
 * @property {Message[]} heard
 * @property {(heard: Message[]) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 * @property {() => void} [answered]
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Pending[]} */
  #pending = [];
  /** @type {Message[]} */
  #unheard = [];
  #listener;
  /** @type {AbortController | undefined} */
  #knock;
  #wanted = false;
  #failures = 0;
  /** The one thing that is due next: a retry, a probe, or giving up on the socket. */
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  open() {
    this.close();
    this.#wanted = true;
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`);
    this.#socket = socket;
    socket.onopen = () => this.send("MODE JSON").then(this.#listener.opened, () => {});
    socket.onmessage = ({ data }) => this.#read(data);
    socket.onclose = () => this.retry();
    this.#after(ANSWER_MS, () => this.retry());
  }

  /** Hangs up, and stays away until `open`. */
  close() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    }
    this.#knock?.abort();
    this.#socket = null;
    this.#unheard = [];
    this.#wanted = false;
    while (this.#pending.length > 0) this.#settle()?.reject(offline());
  }

  /** Hangs up and comes back. The wait is uneven, so that a restart is not met by all at once. */
  retry() {
    this.close();
    this.#wanted = true;
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#reopen());
    this.#listener.lost();
  }

  /**
   * Resolves with all that was heard up to the command's `ok`.
   * @param {string} command
   * @param {() => void} [answered] Called before anything later is heard.
   * @returns {Promise<Message[]>}
   */
  send(command, answered) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) {
        if (answered) queueMicrotask(answered);
        return reject(offline());
      }
      if (this.#pending.length === 0) this.#after(ANSWER_MS, () => this.retry());
      this.#pending.push({ command, heard: [], resolve, reject, answered });
      this.#socket.send(command);
    });
  }

  /**
   * @template {Type} T
   * @param {string} command
   * @param {T} type
   * @param {() => void} [answered]
   * @returns {Promise<Of<T>>}
   */
  async ask(command, type, answered) {
    const reply = (await this.send(command, answered)).findLast((message) => message.type === type);
    if (!reply) throw new Refusal("no_reply", "The server did not answer that.");
    return /** @type {Of<T>} */ (reply);
  }

  /** @param {string} text */
  #read(text) {
    const isWaiting = this.#unheard.length > 0;
    for (const line of text.split("\n")) {
      if (line.startsWith("{")) this.#unheard.push(JSON.parse(line));
      else if (line) this.#listener.greeted?.(line);
    }
    if (!isWaiting) this.#hear(this.#unheard);
  }

  /** @param {Message[]} unheard It is ours only as long as its socket is. */
  #hear(unheard) {
    while (unheard === this.#unheard && unheard.length > 0) {
      const needed = this.#listener.needs?.(unheard[0]);
      if (needed) return void needed.then(() => this.#hear(unheard));
      this.#dispatch(unheard.splice(0, 1)[0]);
    }
    if (unheard !== this.#unheard) return;
    if (this.#pending.length > 0) this.#after(ANSWER_MS, () => this.retry());
    else this.#after(QUIET_MS, () => this.#probe());
  }

  /** @param {Message} message */
  #dispatch(message) {
    if (message.type === "ok") {
      if (message.command !== "mode") this.#failures = 0;
      const done = this.#settle();
      done?.resolve(done.heard);
    } else if (message.type === "error") {
      this.#settle()?.reject(new Refusal(message.code, message.message));
    } else {
      this.#pending[0]?.heard.push(message);
      this.#listener.heard(message, this.#pending[0]?.command);
    }
  }

  #settle() {
    const oldest = this.#pending.shift();
    oldest?.answered?.();
    return oldest;
  }

  #probe() {
    this.send("PING").catch(() => {});
  }

  #wake() {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#probe();
      this.#after(ANSWER_ON_WAKING_MS, () => this.retry());
    } else if (this.#wanted) {
      this.#reopen();
    }
  }

  /** Firefox makes each socket wait longer for every one that has failed, so we knock first. */
  #reopen() {
    this.#knock?.abort();
    this.#knock = new AbortController();
    const { signal } = this.#knock;
    this.#after(LONGEST_RETRY_MS, () => this.retry());
    fetch("/", { method: "HEAD", cache: "no-store", signal }).then(
      ({ ok }) => signal.aborted || (ok ? this.open() : this.retry()),
      () => signal.aborted || this.retry(),
    );
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
