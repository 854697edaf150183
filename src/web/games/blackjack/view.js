// The blackjack table: the dealer, the shoe and the seats.

import { chipTray } from "../../art/chips.js";
import { el, KeyedList, redraw } from "../../dom.js";
import { mySeat } from "../../model/state.js";
import { amount, capital, signed } from "../../model/words.js";
import { plateView } from "../../view/plate.js";
import { dealerOf, holdingOf, pileOf } from "./felt.js";
import { handView, stake, widthOf } from "./hand.js";
import { lettering } from "./lettering.js";
import { shoeView } from "./shoe.js";

/**
 * @import { Seat, Table } from "../../model/table.js"
 * @import { Note } from "../../view/plate.js"
 * @import { Hand } from "./felt.js"
 * @import { Sources } from "./hand.js"
 * @typedef {{ table: Table, seat: Seat | undefined, place: number }} Spot
 */

/** Places are numbered around the table from 0 to 6, and this is the one nearest the viewer. */
const NEAREST = 3;
/** On an upright screen. */
const MOST_SEATS_A_ROW = 3;

/**
 * Turns the table so that the viewer's own seat is nearest, with the order of play kept.
 * @param {Table} table @returns {Spot[]}
 */
function spotsOf(table) {
  const { seats } = table.rules;
  const [mine, half] = [mySeat(), Math.floor(seats / 2)];
  return Array.from({ length: seats }, (_, index) => {
    const number = ((index + (mine ? mine.seat - 1 - half : 0) + seats) % seats) + 1;
    // A newcomer may have the seat of someone whose hands are not settled yet.
    const here = table.seats.filter((seat) => seat.seat === number);
    const seat = here.find((seat) => seat === mine) ?? here.find((seat) => seat.dealtIn);
    return { table, seat: seat ?? here[0], place: NEAREST - half + index };
  });
}

/** @param {Seat} seat @returns {Note | undefined} */
function noteOn(seat) {
  const { ready, nextBet, net, said, toAct } = seat;
  const { hands, insured, insuranceNet } = holdingOf(seat);
  if (ready && nextBet && hands.length === 0) return undefined;
  if (ready) return { text: nextBet ? `Bets ${amount(nextBet)}` : "Ready", kind: "major" };
  // Split hands have no room for what each paid, and none shows the insurance.
  if (net && (hands.length > 1 || insuranceNet)) {
    return { text: signed(net), kind: net > 0 ? "win" : "lose" };
  }
  if (insuranceNet && net === undefined)
    return { text: `Ins. ${signed(insuranceNet)}`, kind: "major" };
  if (insured && !insuranceNet) return { text: "Insured", kind: "major" };
  return said && toAct === null ? { text: capital(said), kind: "minor" } : undefined;
}

/** @param {Sources} sources */
function spotView(sources) {
  const [hands, circle, plate] = [el("div", "hands"), el("div", "circle"), plateView()];
  const root = el(
    "div",
    { class: "spot", role: "group" },
    el("div", "play", circle, hands),
    plate.root,
  );
  let round = 0;
  const list = new KeyedList(
    hands,
    (/** @type {Hand & { isActive: boolean }} */ _, index) => `${round} ${index}`,
    () => handView(sources),
  );

  /** @param {Spot} spot */
  function draw({ table, seat, place }) {
    const isMine = seat !== undefined && seat === mySeat();
    const pile = pileOf(table).chips;
    // Others' last hands stay up, since they may bet again before the viewer has seen them.
    const isBetting = isMine && !table.playing && (seat.ready || pile > 0);
    const held = seat && !isBetting ? holdingOf(seat).hands : [];
    round = table.round;
    root.dataset.place = String(place);
    root.dataset.hands = String(held.length);
    const width = held.reduce((sum, hand) => sum + widthOf(hand), 0);
    root.style.setProperty("--cards-wide", String(Math.max(1.5, width)));
    root.classList.toggle("mine", isMine);
    root.classList.toggle("empty", !seat);
    root.ariaHidden = seat ? null : "true";
    root.ariaLabel = isMine ? "Your seat" : `${seat?.player ?? "Nobody"}'s seat`;
    list.draw(held.map((hand, index) => ({ ...hand, isActive: seat?.toAct === index + 1 })));
    const bet = held.length === 0 && (seat?.nextBet ?? (isMine && pile));
    circle.classList.toggle("unplaced", !seat?.nextBet);
    redraw(circle, bet || 0, () => [bet ? stake(bet) : null]);
    if (seat) plate.draw(seat, table, noteOn(seat));
  }
  return { root, draw };
}

export function blackjackView() {
  const shoe = shoeView();
  const dealer = el("div", { class: "dealer", role: "group", "aria-label": "Dealer" });
  const [print, seats] = [el("div", "print"), el("div", "spots")];
  const sources = { shoe: shoe.box, tray: chipTray() };
  const root = el("div", "layout blackjack", print, sources.tray, shoe.root, dealer, seats);
  const dealerHand = new KeyedList(
    dealer,
    (/** @type {Table} */ table) => String(table.round),
    () => {
      const hand = handView(sources);
      return { root: hand.root, draw: (table) => hand.draw(dealerOf(table)) };
    },
  );
  const spots = new KeyedList(
    seats,
    (/** @type {Spot} */ { seat, place }) => (seat ? `${seat.seat} ${seat.player}` : `${place}`),
    () => spotView(sources),
  );

  /** @param {Table} table */
  function draw(table) {
    const all = spotsOf(table);
    const others = all.filter(({ seat }) => seat && seat !== mySeat());
    const rows = Math.ceil(others.length / MOST_SEATS_A_ROW);
    root.dataset.rows = String(rows);
    root.style.setProperty("--seats-a-row", String(Math.ceil(others.length / rows) || 1));
    sources.tray.hidden = !table.rules.min;
    redraw(print, table.rules, () => [lettering(table.rules)]);
    shoe.draw(table);
    dealerHand.draw([table]);
    spots.draw(all);
  }
  return { root, draw };
}
