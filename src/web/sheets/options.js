// The part of a form that picks a game and its options. An option that is left alone is not sent.

import { el } from "../dom.js";
import { allGames, optionsOf } from "../games/list.js";
import { asTyped } from "../model/words.js";
import { attempt, field, input, select } from "../view/controls.js";
import { Refusal } from "../wire/connection.js";

/**
 * @import { Option } from "../games/game"
 * @import { Rules } from "../protocol"
 */

/** How `SET` takes an option away. */
const UNSET = "none";

/** @param {Option} option @param {string} value What the room has now, if anything. */
function optionField({ key, label, choices, isWide }, value) {
  const others = choices?.filter(([choice, words]) => choice || !value || words !== "Standard");
  const isListed = others?.some(([choice]) => choice === value);
  // A default that is listed by its value is then set by that value.
  const rest = others?.filter(([, words]) => words !== value) ?? [];
  const control = others
    ? select(key, isListed ? others : [[value, value], ...rest])
    : input({ name: key, inputmode: "numeric", placeholder: "Standard" });
  control.value = control.dataset.was = value;
  const made = field(label, control);
  made.classList.toggle("wide", isWide === true);
  return made;
}

/** @param {string} first The game that is picked at first. @param {Rules} [rules] To start from. */
export function rulesFields(first, rules) {
  const fields = el("div", "pairs options");
  const more = input({ name: "more", placeholder: "such as seats=4 wait=20" });
  let picked = first;

  /** @param {string} game */
  async function pick(game) {
    picked = game;
    fields.replaceChildren();
    const options = await optionsOf(game).catch(() => {
      throw new Refusal("", "That game's options did not load. Reload the page.");
    });
    const now = new Map(rules?.game === game ? Object.entries(rules) : []);
    const present = (/** @type {string} */ key) => asTyped(now.get(key) ?? "");
    if (picked === game)
      fields.replaceChildren(...options.map((o) => optionField(o, present(o.key))));
  }

  const games = allGames().map(([game, { title }]) => {
    const radio = el("input", {
      type: "radio",
      name: "game",
      value: game,
      checked: game === first,
    });
    radio.addEventListener("change", () => attempt(fields, () => pick(game)));
    return el("label", { "data-game": game }, radio, title);
  });
  queueMicrotask(() => attempt(fields, () => pick(first)));

  /** Each as `key=value`. */
  function changed() {
    const controls = /** @type {HTMLInputElement[]} */ ([...fields.querySelectorAll("[name]")]);
    const named = controls
      .filter(({ value, dataset }) => value.trim() !== dataset.was)
      .map(({ name, value }) => `${name}=${value.replace(/[\s,]/g, "") || UNSET}`);
    return [...named, ...(more.value.match(/\S+/g) ?? [])];
  }
  return {
    picker: el("fieldset", "games", el("legend", "spoken", "Game"), ...games),
    options: [fields, field("Other options", more)],
    changed,
  };
}
