// The shuffle of docs/fairness.md, from the browser's own SHA-256.

/** @import { Of } from "../protocol" */

/** Browsers keep SHA-256 from pages that come over plain http from another machine. */
export const canHash = crypto.subtle !== undefined;

const DECK = [..."HCDS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => Array.from(bytes, (b) => b.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
const fromHex = (hex) => (hex.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));

/** @param {number[]} bytes */
const sha256 = async (bytes) =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", new Uint8Array(bytes)));

/** @param {string} seed */
export const commitmentOf = async (seed) => toHex(await sha256(fromHex(seed)));

/** Shuffles one list after another with the words of one seed and its cuts. */
export class Shuffler {
  #key;
  #blocks = 0n;
  /** @type {number[]} */
  #words = [];

  /** @param {Of<"reveal">} reveal */
  constructor({ seed, cuts }) {
    const words = new TextEncoder().encode(cuts.map((cut) => `${cut}\n`).join(""));
    this.#key = sha256([...fromHex(seed), ...words]);
  }

  /** The shoe, in dealing order. @param {Of<"reveal">} reveal */
  async shoe({ decks, cards }) {
    const laidOut = cards ?? Array.from({ length: decks }, () => DECK).flat();
    return (await this.shuffled(laidOut)).reverse();
  }

  /** @param {string[]} list */
  async shuffled(list) {
    const cards = [...list];
    for (let last = cards.length - 1; last > 0; last--) {
      const pick = await this.#below(last + 1);
      [cards[last], cards[pick]] = [cards[pick], cards[last]];
    }
    return cards;
  }

  /** @param {number} bound */
  async #below(bound) {
    for (;;) {
      if (this.#words.length === 0) await this.#nextBlock();
      const [word] = this.#words.splice(0, 1);
      if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound;
    }
  }

  async #nextBlock() {
    const counter = new DataView(new ArrayBuffer(8));
    counter.setBigUint64(0, this.#blocks++);
    const block = await sha256([...(await this.#key), ...new Uint8Array(counter.buffer)]);
    const view = new DataView(block.buffer);
    this.#words = Array.from({ length: 8 }, (_, index) => view.getUint32(index * 4));
  }
}
