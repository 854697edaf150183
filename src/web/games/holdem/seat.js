// One seat: its cards, its bet, the button, and the name plate below them.

import { chipStack } from "../../art/chips.js";
import { el, redraw, spoken } from "../../dom.js";
import { state } from "../../model/state.js";
import { amount, capital, signed } from "../../model/words.js";
import { FACE_DOWN, fanView } from "../../view/fan.js";
import { flyIn, slideIn, turnOver } from "../../view/motion.js";
import { plateView } from "../../view/plate.js";
import { feltOf, holdingOf, isAllIn } from "./felt.js";
import { rankName } from "./words.js";

/**
 * @import { Seat, Table } from "../../model/table.js"
 * @import { Note } from "../../view/plate.js"
 * @typedef {{ table: Table, seat: Seat, place: number, winning: Set<string> }} Spot
 */

const CHIPS_IN_A_BET = 3;

/** Lights the cards that win, and dims the rest. @param {Element} fan @param {string[]} cards @param {Set<string>} winning */
export function markWinning(fan, cards, winning) {
  for (const [index, card] of [...fan.children].entries()) {
    card.classList.toggle("winning", winning.has(cards[index]));
    card.classList.toggle("beaten", winning.size > 0 && !winning.has(cards[index]));
  }
}

/** @param {Table} table @param {Seat} seat @returns {Note | undefined} */
function noteOn(table, seat) {
  const { rank } = holdingOf(seat);
  if (seat.net && seat.net > 0) return { text: signed(seat.net), kind: "win" };
  if (isAllIn(table, seat)) return { text: "All in", kind: "instead" };
  return rank ? { text: capital(rankName(rank)), kind: "minor" } : undefined;
}

/** What lies by the cards. @param {Seat} seat @param {Element} pot */
function wager(seat, pot) {
  const { bet, won, chance, isOut, isShown } = holdingOf(seat);
  if (won) return el("span", "prize", slideIn(chipStack(won), pot));
  if (bet)
    return el(
      "span",
      "bet",
      chipStack(bet, CHIPS_IN_A_BET),
      spoken("bet "),
      el("b", {}, amount(bet)),
    );
  if (chance !== undefined)
    return el("span", "deed", `${Math.round(chance * 100)}%`, spoken(" to win"));
  if (seat.sittingOut && !seat.dealtIn) return el("span", "deed", "Sitting out");
  if (isOut && !isShown) return el("span", "deed", "Folded");
  return seat.said === "check" && el("span", "deed", "Check");
}

/** @param {Element} middle Where cards and winnings come from. */
export function seatView(middle) {
  const fan = fanView((card, _, wasFaceDown) =>
    wasFaceDown ? turnOver(card) : flyIn(card, middle),
  );
  const [stake, plate] = [el("div", "wager"), plateView()];
  const button = el("span", { class: "puck", role: "img", "aria-label": "the button" }, "D");
  const root = el(
    "div",
    { class: "seat", role: "group" },
    el("div", "layer", button, fan.root, stake),
    plate.root,
  );

  /** @param {Spot} spot */
  function draw({ table, seat, place, winning }) {
    const { cards, bet, won, chance, isOut, isShown } = holdingOf(seat);
    const isMine = seat.player === state.me?.player;
    const isLive = seat.dealtIn && !isOut;
    const seen = isMine || isLive || isShown ? cards : [];
    const shown = seen.length > 0 || !isLive ? seen : [FACE_DOWN, FACE_DOWN];
    root.dataset.place = String(place);
    root.classList.toggle("mine", isMine);
    root.classList.toggle("out", table.round > 0 && !isLive);
    root.ariaLabel = isMine ? "Your seat" : `${seat.player}'s seat`;
    button.hidden = feltOf(table).button !== seat.seat;
    fan.draw(shown);
    markWinning(fan.root, shown, winning);
    redraw(
      stake,
      [bet, won, chance, isOut, isShown, seat.said, seat.sittingOut, seat.dealtIn],
      () => [wager(seat, middle)],
    );
    // A break is shown by the cards, so that the plate keeps the stack.
    plate.draw({ ...seat, sittingOut: false }, table, noteOn(table, seat));
  }
  return { root, draw };
}
