// What the page remembers across a reload. A browser may refuse storage; play then goes on without.

import { folded } from "../model/words.js";

/**
 * @typedef {"key" | "logouts" | "name" | "password" | "watching" | "hurried" | "transcript"
 *   | "bet" | "coach" | "counting" | "quiet" | "ignored" | "ahead"} Item
 */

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

/** Whether any tab has logged out since this one got its key. */
export const isLoggedOut = () => inTab.get("logouts") !== inBrowser.get("logouts");

/** A tab's own key comes first, so that two tabs can be two players. */
export const savedKeys = () =>
  [...new Set([isLoggedOut() ? null : inTab.get("key"), inBrowser.get("key")])].filter(
    (key) => key !== null,
  );

export const savedKey = () => savedKeys().at(0) ?? null;

/** @param {string | null} key */
export function keepInTab(key) {
  inTab.set("key", key);
  inTab.set("logouts", inBrowser.get("logouts"));
}

/** @param {string} key */
export function saveKey(key) {
  keepInTab(key);
  inBrowser.set("key", key);
}

/** In every tab, even one that is asleep. */
export function forgetKeys() {
  inBrowser.set("key", null);
  inBrowser.set("logouts", String(Number(inBrowser.get("logouts")) + 1));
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
