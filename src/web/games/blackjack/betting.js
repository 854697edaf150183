// Putting a bet together, from chips or by typing it.

import { CHIP_VALUES } from "../../art/chips.js";
import { el } from "../../dom.js";
import { state, update } from "../../model/state.js";
import { amount } from "../../model/words.js";
import { act } from "../../view/acting.js";
import { button, form, input } from "../../view/controls.js";
import { oneWord } from "../../wire/entering.js";
import { inBrowser } from "../../wire/saved.js";
import { pileOf } from "./felt.js";

const CHIP_BUTTONS = 4;

/** @param {number} chips */
function pushForward(chips) {
  if (state.table) pileOf(state.table).chips = chips;
  update();
}

/** @param {number} min @param {number} most The table's limit, or all the player has. */
export function betForm(min, most) {
  const usual = Number(inBrowser.get("bet"));
  const value = usual >= min && usual <= most ? usual : min;
  const stake = input({ name: "bet", value, inputmode: "numeric", "aria-label": "Chips to bet" });
  // The last bet is only an offer: the first chip starts a new pile.
  let isOffer = true;
  stake.addEventListener("input", () => {
    isOffer = false;
    pushForward(Math.min(Math.max(Number(stake.value) || 0, 0), most));
  });
  stake.addEventListener("focus", () => stake.select());

  /** @param {number} total */
  function set(total) {
    const pile = Math.min(total, Math.floor(most));
    stake.value = String(pile);
    isOffer = false;
    pushForward(pile);
  }
  const chips = CHIP_VALUES.filter((chip) => chip * 5 > min && chip <= most)
    .slice(0, CHIP_BUTTONS)
    .map((chip) => {
      const add = () => set((isOffer ? 0 : Number(stake.value) || 0) + chip);
      const attributes = { class: `chip chip-${chip}`, "aria-label": `Add ${amount(chip)}` };
      return button({ ...attributes, "data-repeats": true }, add, String(chip));
    });

  /** @param {(name: string) => string} typed */
  async function place(typed) {
    const bet = oneWord(typed("bet"), "bet");
    const earlier = inBrowser.get("bet");
    inBrowser.set("bet", bet);
    await act(`BET ${bet}`).catch((refusal) => {
      inBrowser.set("bet", earlier);
      throw refusal;
    });
    pushForward(0);
  }
  const bet = el("button", { class: "primary", "aria-keyshortcuts": "B" }, "Bet");
  const rack = el(
    "div",
    "row more rack",
    ...chips,
    button("quiet", () => set(0), "Clear"),
  );
  return form("betting", place, el("div", "row main", stake, bet), rack);
}
