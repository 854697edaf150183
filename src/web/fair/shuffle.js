// The shuffle of docs/fairness.md. Browsers keep their own SHA-256 from pages on plain http.

import { sha256 } from "../vendor/js-sha256.js";

/** @import { Of } from "../protocol" */

const DECK = [..."HCDS"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** @param {number} bytes */
export const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/** @param {string} hex */
export const fromHex = (hex) => (hex.match(/../g) ?? []).map((pair) => Number.parseInt(pair, 16));

/** Shuffles one list after another with the words of one seed and its cuts. */
export class Shuffler {
  #key;
  #blocks = 0;
  /** @type {number[]} */
  #words = [];

  /** @param {{ seed: string, cuts: string[] }} source */
  constructor({ seed, cuts }) {
    const words = new TextEncoder().encode(cuts.map((cut) => `${cut}\n`).join(""));
    this.#key = sha256.array([...fromHex(seed), ...words]);
  }

  /** The shoe, in dealing order. @param {Of<"reveal">} reveal */
  shoe({ decks, cards }) {
    return this.shuffled(cards ?? Array.from({ length: decks }, () => DECK).flat()).reverse();
  }

  /** @template T @param {T[]} list */
  shuffled(list) {
    const cards = [...list];
    for (let last = cards.length - 1; last > 0; last--) {
      const pick = this.#below(last + 1);
      [cards[last], cards[pick]] = [cards[pick], cards[last]];
    }
    return cards;
  }

  /** @param {number} bound */
  #below(bound) {
    for (;;) {
      if (this.#words.length === 0) this.#nextBlock();
      const [word] = this.#words.splice(0, 1);
      if (word < 2 ** 32 - (2 ** 32 % bound)) return word % bound;
    }
  }

  #nextBlock() {
    const counter = fromHex((this.#blocks++).toString(16).padStart(16, "0"));
    const block = new DataView(new Uint8Array(sha256.array([...this.#key, ...counter])).buffer);
    this.#words = Array.from({ length: 8 }, (_, index) => block.getUint32(index * 4));
  }
}
