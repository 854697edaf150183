// The hold'em table: the board and the pots, with the seats around them.

import { chipStack } from "../../art/chips.js";
import { el, KeyedList, redraw, spoken } from "../../dom.js";
import { state } from "../../model/state.js";
import { amount, capital, counted } from "../../model/words.js";
import { timeUntil } from "../../view/clock.js";
import { playerName } from "../../view/controls.js";
import { fanView } from "../../view/fan.js";
import { turnOver } from "../../view/motion.js";
import { feltOf, holdingOf, potsOf, stakesOf } from "./felt.js";
import { markWinning, seatView } from "./seat.js";
import { rankName } from "./words.js";

/**
 * @import { Table } from "../../model/table.js"
 * @import { Of } from "../../protocol"
 * @import { Stakes } from "./felt.js"
 * @import { Spot } from "./seat.js"
 */

/** Places run clockwise from 0, the viewer's, and 5 is opposite. Each number of players is spread evenly. */
const PLACES = "0 05 037 0258 02468 023578 0234678 01235789 012346789".split(" ");

/** @param {Table} table */
function seatsInOrder({ seats }) {
  // A newcomer may have the seat of someone whose cards are not settled yet.
  const shown = seats.filter((seat) => {
    const here = seats.filter((other) => other.seat === seat.seat);
    return seat === (here.find(({ dealtIn }) => dealtIn) ?? here[0]);
  });
  const first = Math.max(
    0,
    shown.findIndex(({ player }) => player === state.me?.player),
  );
  return [...shown.slice(first), ...shown.slice(0, first)];
}

/** The pot that is being awarded. At the end it is the main one, with all else that its winners took. @param {Table} table */
function featuredPot(table) {
  const { awards } = feltOf(table);
  if (table.playing || awards.length === 0) return awards.at(-1);
  const names = (/** @type {Of<"pot">} */ pot) => Object.keys(pot.winners).join();
  const theirs = awards.filter((pot) => names(pot) === names(awards[0]));
  return { ...awards[0], amount: theirs.reduce((sum, pot) => sum + pot.amount, 0) };
}

/** @param {Table} table */
function winningCards(table) {
  const { best = [], winners = {} } = featuredPot(table) ?? {};
  // In a split pot `best` is one winner's, and the others play the same ranks.
  const ranks = best.filter((card) => !feltOf(table).board.includes(card)).map(([rank]) => rank);
  const holes = table.seats
    .filter(({ player }) => player in winners)
    .map((s) => holdingOf(s).cards);
  const others = holes.filter((cards) => cards.every((card) => !best.includes(card)));
  return new Set([...best, ...others.flat().filter(([rank]) => ranks.includes(rank))]);
}

/** @param {Of<"pot">} pot */
function report({ winners, rank, amount: chips }) {
  const [first, ...others] = Object.keys(winners);
  const who =
    others.length > 0 ? el("span", {}, `${others.length + 1} players`) : playerName(first);
  return [
    el(
      "span",
      "takings",
      who,
      el("span", {}, ` ${others.length > 0 ? "split" : "takes"} ${amount(chips)}`),
    ),
    rank && el("strong", {}, capital(rankName(rank))),
  ];
}

/** @param {number} chips */
const potLabel = (chips) => [
  el("span", "pot", chipStack(chips, 4), el("span", {}, "Pot ", el("b", {}, amount(chips)))),
];

/** @param {number[]} pots */
function potList(pots) {
  const named = (/** @type {number} */ index) => (index ? "Side " : "Main ");
  const label = (/** @type {number} */ index) =>
    index < 2 ? el("small", {}, named(index)) : spoken(named(index));
  return pots.length > 1
    ? pots.map((pot, index) => el("span", "total", label(index), amount(pot)))
    : [];
}

/** @param {Stakes} stakes */
function lettering({ blinds, ante, level, rise }) {
  const pair = (/** @type {number[]} */ both) => both.map(amount).join("/");
  const when = rise?.at
    ? ["in ", timeUntil(rise.at)]
    : [rise?.hands ? `in ${counted(rise.hands + 1, "hand")}` : "next hand"];
  return [
    blinds && el("span", {}, `${level ? `Level ${level} ·` : "Blinds"} ${pair(blinds)}`),
    Boolean(ante) && el("span", {}, `Ante ${amount(ante ?? 0)}`),
    rise && el("span", {}, `${pair(rise.blinds)} `, ...when),
  ];
}

export function holdemView() {
  const [headline, pots, print, seats] = ["outcome", "pots", "stakes", "seating"].map((kind) =>
    el("div", kind),
  );
  const cards = fanView(turnOver);
  const slots = el("div", "slots", ...Array.from({ length: 5 }, () => el("i")));
  const board = el(
    "div",
    { class: "community", role: "group", "aria-label": "Board" },
    slots,
    cards.root,
  );
  const root = el(
    "div",
    "layout holdem",
    el("div", "centre", headline, board, el("div", "below", pots, print)),
    seats,
  );
  const list = new KeyedList(
    seats,
    (/** @type {Spot} */ { seat }) => `${seat.seat} ${seat.player}`,
    () => seatView(headline),
  );

  /** @param {Table} table */
  function draw(table) {
    const { pot, board: dealt } = feltOf(table);
    const [featured, winning, ordered] = [
      featuredPot(table),
      winningCards(table),
      seatsInOrder(table),
    ];
    redraw(headline, [pot, featured], () =>
      featured ? report(featured) : pot ? potLabel(pot) : [],
    );
    redraw(pots, potsOf(table), () => potList(potsOf(table)));
    redraw(print, stakesOf(table), () => lettering(stakesOf(table)));
    cards.draw(dealt);
    markWinning(cards.root, dealt, winning);
    const places = PLACES[ordered.length - 1];
    list.draw(
      ordered.map((seat, index) => ({ table, seat, place: Number(places[index]), winning })),
    );
  }
  return { root, draw };
}
