// Buttons, fields and forms. When what one of them starts is refused, it says why right there.

import { icon } from "../art/icons.js";
import { el, present } from "../dom.js";
import { capital, withoutCommands } from "../model/words.js";
import { Refusal } from "../wire/connection.js";

/**
 * @import { Icon } from "../art/icons.js"
 * @import { Attributes, Child } from "../dom.js"
 * @typedef {() => unknown} Action
 */

/** There it hides the status, so it does not stay. */
const DOCK_REFUSAL_MS = 6000;

/** Where the server's own sentence is about what to type. @type {Record<string, string>} */
const REFUSALS = {
  stale_turn: "That turn is over.",
  not_seated: "That needs a seat at a table.",
  not_registered: "This is kept for registered players. Register under Account.",
  no_such_room: "That room has closed.",
  room_exists: "That room name is taken. Pick another.",
};

/** By a refusal's code, a button to go with its words. @type {Map<string, () => Child>} */
export const remedies = new Map();

/** @param {Refusal} refusal */
const explain = ({ code, message }) => REFUSALS[code] ?? capital(withoutCommands(message));

/**
 * The words go into the nearest form or `.group` around `cause`.
 * @param {Element} cause @param {Action} action
 */
export async function attempt(cause, action) {
  const place = cause.closest("form, .group") ?? cause.parentElement;
  for (const earlier of document.querySelectorAll(".refusal")) earlier.remove();
  try {
    await action();
  } catch (refusal) {
    if (!(refusal instanceof Refusal)) throw refusal;
    const words = el("p", { class: "refusal", role: "alert" }, explain(refusal));
    words.append(...present([remedies.get(refusal.code)?.()]));
    place?.append(words);
    if (place?.closest(".dock")) setTimeout(() => words.remove(), DOCK_REFUSAL_MS);
    words.scrollIntoView({ block: "nearest" });
  }
}

/** @param {Attributes | string} attributes @param {Action} action @param {...Child} label */
export function button(attributes, action, ...label) {
  const made = el("button", attributes, ...label);
  made.type = "button";
  made.addEventListener("click", async () => {
    if (made.ariaBusy) return;
    made.ariaBusy = "true";
    await attempt(made, action).finally(() => made.removeAttribute("aria-busy"));
  });
  return made;
}

/** Its label shows where there is room for it. @param {Icon} name @param {string} label @param {Action} action */
export const iconButton = (name, label, action) =>
  button(
    { class: "tool", "aria-label": label, title: label },
    action,
    icon(name),
    el("span", "label", label),
  );

/** @param {Icon} sign @param {string} label @param {Action} action */
export const menuItem = (sign, label, action) => button("item", action, icon(sign), label);

/** @param {string} label @param {string} [kind] */
export const submit = (label, kind = "primary") => el("button", kind, label);

/**
 * @param {string} kind
 * @param {(value: (name: string) => string) => unknown} action
 * @param {...Child} children
 */
export function form(kind, action, ...children) {
  const made = el("form", { class: kind, novalidate: true }, ...children);
  made.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (made.ariaBusy) return;
    const data = new FormData(made, event.submitter);
    made.ariaBusy = "true";
    await attempt(made, () => action((name) => String(data.get(name) ?? "")));
    made.ariaBusy = null;
  });
  return made;
}

/** @param {Attributes} attributes */
export function input(attributes) {
  const untouched = { autocomplete: "off", autocapitalize: "off", autocorrect: "off" };
  return el("input", { ...untouched, spellcheck: "false", ...attributes });
}

/** @param {string} label @param {Element} control */
export const field = (label, control) => el("label", "field", el("span", {}, label), control);

/** @param {string} name @param {[value: string, label: string][]} choices */
export const select = (name, choices) =>
  el("select", { name }, ...choices.map(([value, label]) => el("option", { value }, label)));

/** @param {string} label @param {boolean} isOn @param {(on: boolean) => unknown} set */
export function toggle(label, isOn, set) {
  const made = button({ class: "switch", role: "switch" }, flip, label);
  made.ariaChecked = String(isOn);
  async function flip() {
    const on = made.ariaChecked !== "true";
    await set(on);
    made.ariaChecked = String(on);
  }
  return made;
}

/** @param {string[]} headings @param {Child[][]} rows */
export function dataTable(headings, rows) {
  const head = el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)));
  const body = rows.map((cells) => el("tr", {}, ...cells.map((cell) => el("td", {}, cell))));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...body));
}

/** Isolated, so that a name written right to left cannot reorder its neighbours. @param {string} name */
export const playerName = (name) => el("bdi", "name", name);

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
