// What the page has found out about each shoe, and the transcript for checking it elsewhere.

import { icon } from "../art/icons.js";
import { el, redraw } from "../dom.js";
import { BY_SEED } from "../fair/seed.js";
import { state } from "../model/state.js";
import { capital, counted } from "../model/words.js";
import { button, download } from "../view/controls.js";
import { audit, transcript } from "../wire/session.js";
import { openSheet } from "./sheet.js";

/** @import { Shoe } from "../fair/audit.js" */

/** @param {Shoe} shoe */
function findingOn({ fault, matched }) {
  if (fault) return `Did not match. ${fault}`;
  if (matched !== null) return `Matched: ${counted(matched, "card")} seen, all as promised.`;
  return "Not revealed yet.";
}

/** @param {Shoe} shoe */
function shoeRow(shoe) {
  const { number, commitment, fault, matched, isCutByMe, witness } = shoe;
  const about = `${capital(witness.thing)} ${number} · ${commitment.slice(0, 8)} · ${isCutByMe ? "cut" : "not cut"} by you`;
  const [kind, sign] = fault
    ? ["failed", icon("warning")]
    : matched === null
      ? ["", icon("clock")]
      : ["passed", icon("shield")];
  return el(
    "li",
    kind,
    sign,
    el("div", "about", el("span", {}, findingOn(shoe)), el("small", {}, about)),
  );
}

const witness = () => state.table?.game.witness ?? audit.shoes.at(-1)?.witness ?? BY_SEED;

export function openFairness() {
  const shoes = el("ul", "shoes");
  const content = [
    el("p", {}, witness().method),
    state.isRigged &&
      el("p", "hint", "The host has fixed the cards, so they are not random, and may not match."),
    shoes,
    button("", () => download("cardroom.jsonl", transcript.text), "Save the transcript"),
    el("p", "hint", "Check it with: ", el("code", {}, "cardroom verify cardroom.jsonl")),
  ];
  openSheet("Fair shuffles", content, () => {
    redraw(shoes, audit.shoes.map(findingOn), () => audit.shoes.toReversed().map(shoeRow));
  });
}

/** Says at a glance whether the shoes so far have matched. */
export function fairnessButton() {
  const root = button("tool", openFairness);
  function draw() {
    const { thing } = witness();
    const hasFailed = audit.shoes.some(({ fault }) => fault);
    const passed = audit.shoes.filter(({ matched }) => matched).length;
    const label = hasFailed
      ? `A ${thing} did not match`
      : passed
        ? `${counted(passed, thing)} matched`
        : "Fairness";
    root.className = `tool ${hasFailed ? "failed" : passed ? "passed" : ""}`;
    root.ariaLabel = root.title = label;
    redraw(root, label, () => [icon(hasFailed ? "warning" : "shield"), el("span", "label", label)]);
  }
  return { root, draw };
}
