// What the page has found out about each shoe, and the transcript for checking it elsewhere.

import { icon } from "../art/icons.js";
import { el, redraw } from "../dom.js";
import { canHash } from "../fair/shuffle.js";
import { state } from "../model/state.js";
import { counted } from "../model/words.js";
import { audit, transcript } from "../net/session.js";
import { button } from "../view/controls.js";
import { openSheet } from "./sheet.js";

/** @import { Shoe } from "../fair/audit.js" */

/** @param {Shoe} shoe */
function findingOn({ fault, matched, isRevealed }) {
  if (fault) return `Did not match. ${fault}`;
  if (matched !== null) return `Matched: ${counted(matched, "card")} seen, all as the seed gives.`;
  return isRevealed ? "Revealed, and not checked here." : "Not revealed yet.";
}

/** @param {Shoe} shoe */
function shoeRow(shoe) {
  const { number, commitment, fault, matched, isCutByMe } = shoe;
  const about = `Shoe ${number} · ${commitment.slice(0, 8)} · ${isCutByMe ? "cut" : "not cut"} by you`;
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

function saveTranscript() {
  const href = URL.createObjectURL(new Blob([transcript.text], { type: "application/jsonl" }));
  el("a", { href, download: "cardroom.jsonl" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function openFairness() {
  const shoes = el("ul", "shoes");
  const content = [
    el(
      "p",
      {},
      "The server commits to each shoe before this page cuts it with a random word. Once the shoe is used up, the server reveals its seed, and every card can be recomputed.",
    ),
    !canHash &&
      el("p", "hint", "This browser has SHA-256 only over https, so it cannot check them here."),
    state.isRigged &&
      el("p", "hint", "The host has fixed the cards. A stacked shoe will not match."),
    shoes,
    button("", saveTranscript, "Save the transcript"),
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
    const hasFailed = audit.shoes.some(({ fault }) => fault);
    const passed = audit.shoes.filter(({ matched }) => matched).length;
    const label = hasFailed
      ? "A shoe did not match"
      : passed
        ? `${counted(passed, "shoe")} matched`
        : "Fairness";
    root.className = `tool ${hasFailed ? "failed" : passed ? "passed" : ""}`;
    root.ariaLabel = root.title = label;
    redraw(root, label, () => [icon(hasFailed ? "warning" : "shield"), el("span", "label", label)]);
  }
  return { root, draw };
}
