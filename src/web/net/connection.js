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
 * @property {(message: Message) => void} heard
 * @property {(line: string) => void} [greeted] Gets the text that comes before the JSON.
 * @property {() => void} lost Another socket will be tried.
 *
 * @typedef {object} Pending
 * @property {Message[]} heard
 * @property {(heard: Message[]) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Pending[]} */
  #pending = [];
  #listener;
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
    this.#socket = null;
    this.#wanted = false;
    for (const { reject } of this.#pending.splice(0)) reject(offline());
  }

  /** Hangs up and comes back. The wait is uneven, so that a restart is not met by all at once. */
  retry() {
    this.close();
    this.#wanted = true;
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.open());
    this.#listener.lost();
  }

  /**
   * Resolves with all that was heard up to the command's `ok`.
   * @param {string} command
   * @returns {Promise<Message[]>}
   */
  send(command) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) return reject(offline());
      if (this.#pending.length === 0) this.#after(ANSWER_MS, () => this.retry());
      this.#pending.push({ heard: [], resolve, reject });
      this.#socket.send(command);
    });
  }

  /**
   * @template {Type} T
   * @param {string} command
   * @param {T} type
   * @returns {Promise<Of<T>>}
   */
  async ask(command, type) {
    const reply = (await this.send(command)).findLast((message) => message.type === type);
    if (!reply) throw new Refusal("no_reply", "The server did not answer that.");
    return /** @type {Of<T>} */ (reply);
  }

  /** @param {string} text */
  #read(text) {
    for (const line of text.split("\n")) {
      if (line.startsWith("{")) this.#dispatch(JSON.parse(line));
      else if (line) this.#listener.greeted?.(line);
      if (!this.#socket) return;
    }
    if (this.#pending.length > 0) this.#after(ANSWER_MS, () => this.retry());
    else this.#after(QUIET_MS, () => this.#probe());
  }

  /** @param {Message} message */
  #dispatch(message) {
    if (message.type === "ok") {
      if (message.command !== "mode") this.#failures = 0;
      const done = this.#pending.shift();
      done?.resolve(done.heard);
    } else if (message.type === "error") {
      this.#pending.shift()?.reject(new Refusal(message.code, message.message));
    } else {
      this.#pending[0]?.heard.push(message);
      this.#listener.heard(message);
    }
  }

  #probe() {
    this.send("PING").catch(() => {});
  }

  #wake() {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#probe();
      this.#after(ANSWER_ON_WAKING_MS, () => this.retry());
    } else if (this.#wanted) {
      this.open();
    }
  }

  /** @param {number} ms @param {() => void} action */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, ms);
  }
}
