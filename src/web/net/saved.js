// What the page remembers across a reload. A browser may refuse storage; play then goes on without.

import { folded } from "../model/words.js";

/** @typedef {"key" | "name" | "bet" | "coach" | "transcript" | "password" | "watching"} Item */

class Shelf {
  #storage;

  /** @param {() => Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @param {Item} item @returns {string | null} */
  get(item) {
    try {
      return this.#storage().getItem(`cardroom.${item}`);
    } catch {
      return null;
    }
  }

  /** @param {Item} item @param {string | null} value */
  set(item, value) {
    try {
      if (value === null) this.#storage().removeItem(`cardroom.${item}`);
      else this.#storage().setItem(`cardroom.${item}`, value);
    } catch {
      // Refused or full.
    }
  }
}

export const inTab = new Shelf(() => sessionStorage);
export const inBrowser = new Shelf(() => localStorage);

/** A tab's own key comes first, so that two tabs can be two players. */
export const savedKeys = () =>
  [...new Set([inTab.get("key"), inBrowser.get("key")])].filter((key) => key !== null);

export const savedKey = () => savedKeys().at(0) ?? null;

/** @param {string} key */
export function saveKey(key) {
  inTab.set("key", key);
  inBrowser.set("key", key);
}

/** @param {string | null} key */
export function forgetKey(key) {
  for (const shelf of [inTab, inBrowser]) {
    if (shelf.get("key") === key) shelf.set("key", null);
  }
}

/** The password of the room last entered, for its link. @param {string} room */
export function savedPassword(room) {
  const [savedRoom, password = ""] = (inBrowser.get("password") ?? "").split(" ");
  return folded(savedRoom) === folded(room) ? password : "";
}

/** @param {string} room @param {string} password */
export function savePassword(room, password) {
  if (password) inBrowser.set("password", `${room} ${password}`);
}
