// The controls of a turn. Fold, call and raise each keep their own place, whichever are offered.

import { el } from "../../dom.js";
import { amount } from "../../model/words.js";
import { act, keyedButton } from "../../view/acting.js";
import { form, input } from "../../view/controls.js";
import { Refusal } from "../../wire/connection.js";

/** @import { Of } from "../../protocol" */

const SLIDER_STOPS = 40;

/** @param {HTMLElement} button @param {string} words @param {number} [chips] */
function label(button, words, chips) {
  button.replaceChildren(el("span", {}, words), chips ? el("b", {}, ` ${amount(chips)}`) : "");
  return button;
}

/** Round amounts, closest together among the small raises that are made most. @param {number} min @param {number} max @param {number} step */
function stopsBetween(min, max, step) {
  const between = Array.from({ length: SLIDER_STOPS }, (_, index) => {
    const exact = min * (max / min) ** (index / SLIDER_STOPS);
    return Math.round(exact / step) * step;
  });
  return [...new Set([min, ...between.filter((stop) => stop > min && stop < max), max])];
}

/** @param {Of<"turn">} turn @param {number} step */
function raiseControls({ min: least, max: most, price = 0, pot = 0, call = 0 }, step) {
  const [min, max] = [least ?? 0, most ?? 0];
  const stops = stopsBetween(min, max, step);
  const name = price ? "Raise to" : "Bet";
  const box = input({
    name: "total",
    inputmode: "numeric",
    enterkeyhint: "done",
    "aria-label": `${name} how much`,
  });
  const slider = el("input", {
    type: "range",
    max: stops.length - 1,
    "aria-label": `${name}, by slider`,
  });
  const raise = el("button", { class: "move primary", "aria-keyshortcuts": "R" });

  /** @param {number} total */
  function show(total) {
    slider.value = String(stops.findLastIndex((stop) => stop <= total));
    slider.ariaValueText = amount(total || min);
    label(raise, total === max ? "All in" : name, total);
  }
  /** @param {number} wished */
  function set(wished) {
    const total = Math.min(Math.max(wished, min), max);
    box.value = String(total);
    show(total);
  }
  const typed = () => Number(box.value.replace(/[\s,]/g, ""));
  box.addEventListener("input", () => show(typed()));
  box.addEventListener("focus", () => box.select());
  slider.addEventListener("input", () => set(stops[slider.valueAsNumber]));
  set(min);

  const ofPot = (/** @type {number} */ share) => price + Math.floor((pot + call) * share);
  const sizes = Object.entries({ Min: min, "½ pot": ofPot(0.5), Pot: ofPot(1), Max: max });
  const presets = sizes.map(([words, total], index) =>
    keyedButton("quiet", words === "Max" ? "All in" : words, `${index + 1}`, () => set(total)),
  );
  function total() {
    if (Number.isInteger(typed()) && typed() >= min && typed() <= max) return typed();
    throw new Refusal("", `${name} a whole number from ${amount(min)} to ${amount(max)}.`);
  }
  return { raise, total, sizing: el("div", "sizing", ...presets, slider, box) };
}

/** @param {Of<"turn">} turn @param {number} step What the slider rounds to. */
export function moveControls(turn, step) {
  const { id, moves, call, chips } = turn;
  const move = (/** @type {string} */ name, /** @type {string} */ key) =>
    keyedButton(`move ${name}`, "", key, () => act(`${name.toUpperCase()} ${id}`));
  const raising = moves.includes("raise") ? raiseControls(turn, step) : null;
  const buttons = [
    moves.includes("fold") && label(move("fold", "F"), "Fold"),
    moves.includes("check") && label(move("check", "C"), "Check"),
    moves.includes("call") &&
      label(move("call", "C"), call === chips ? "Call all in" : "Call", call),
    raising?.raise,
  ];
  const send = () => raising && act(`RAISE ${raising.total()} ${id}`);
  return [form("acting", send, raising?.sizing, el("div", "main moves", ...buttons))];
}
