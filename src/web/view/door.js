// The form that gets someone into a room: their name, and its password if it asks for one.

import { el } from "../dom.js";
import { state } from "../model/state.js";
import { Refusal } from "../wire/connection.js";
import { asName, oneWord, sit, watch } from "../wire/entering.js";
import { inBrowser } from "../wire/saved.js";
import { field, form, input, playerName, submit } from "./controls.js";

/** Whoever has a name keeps it, since another name would be another player. */
export function nameField() {
  if (state.me) return el("p", "known", "Playing as ", playerName(state.me.player));
  const value = inBrowser.get("name") ?? "";
  const box = input({ name: "name", value, autocomplete: "nickname", enterkeyhint: "go" });
  box.addEventListener("input", () => inBrowser.set("name", box.value));
  return field("Your name", box);
}

/** @param {string} typed */
export const chosenName = (typed) => state.me?.player ?? asName(typed, "name");

/** @param {string} typed */
export const chosenPassword = (typed) => (typed.trim() ? oneWord(typed, "password") : "");

/**
 * @param {string} room @param {string} password
 * @param {{ label: string, mayWatch: boolean, entered: () => void }} manner
 */
export function doorForm(room, password, { label, mayWatch, entered }) {
  const secret = input({ name: "password", value: password });
  const secretField = field("Room password", secret);
  secretField.hidden = true;

  /** @param {(name: string) => string} typed */
  async function enter(typed) {
    const [wished, word] = [oneWord(room, "room name"), chosenPassword(typed("password"))];
    try {
      if (typed("watch")) await watch(wished, word);
      else await sit({ name: chosenName(typed("name")), room: wished, password: word });
    } catch (refusal) {
      if (!(refusal instanceof Refusal && refusal.code === "bad_password")) throw refusal;
      secretField.hidden = false;
      secret.focus();
      throw new Refusal("", word ? "That password is wrong." : "This room needs its password.");
    }
    entered();
  }
  const watcher = mayWatch && el("button", { name: "watch", value: "yes" }, "Watch");
  return form("door", enter, nameField(), secretField, el("div", "row", submit(label), watcher));
}
