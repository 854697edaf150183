// The table as the page shows it, and how a `table` message fills it in. It knows no rules.

/**
 * @import { Of, Outcome, RoomFacts, SeatView, Tally } from "../protocol"
 *
 * @typedef {object} Hand
 * @property {string[]} cards
 * @property {number | null} total Unknown between a split and the hand's next card.
 * @property {boolean} soft
 * @property {number} [bet]
 * @property {Outcome | null} [outcome]
 * @property {string} [reason]
 * @property {number} [net]
 *
 * @typedef {Of<"turn"> & { deadline: number | null }} Turn
 *
 * @typedef {object} Place
 * @property {string} player
 * @property {number} seat
 * @property {Hand[]} hands
 * @property {boolean} away They have gone, and their hands are still on the table.
 * @property {boolean} ready
 * @property {boolean} sittingOut
 * @property {number | null} toAct The hand that the table waits on.
 * @property {Turn | null} turn
 * @property {string} [said] Their latest move.
 * @property {boolean} [insured]
 * @property {number} [insuranceNet]
 * @property {number} [chips]
 * @property {number} [nextBet]
 * @property {number} [net] What the last round gave them.
 * @typedef {Place & Tally} Seat
 *
 * @typedef {object} War
 * @property {Map<string, number>} piles
 * @property {number} battles
 * @property {Of<"battle">} [battle]
 *
 * @typedef {object} Felt
 * @property {number} round
 * @property {boolean} playing
 * @property {boolean} voided
 * @property {Seat[]} seats
 * @property {Hand & { hole: boolean }} dealer
 * @property {War | null} war
 * @property {number | null} cardsLeft
 * @property {number} watchers
 * @typedef {Felt & RoomFacts} Table
 */

/** @returns {Table["dealer"]} */
export const emptyDealer = () => ({ cards: [], total: null, soft: false, hole: false });

/** @param {RoomFacts} facts @returns {Table} */
export function emptyTable({ room, rated, rules }) {
  const felt = { round: 0, playing: false, voided: false, war: null, cardsLeft: null, watchers: 0 };
  return { room, rated, rules, ...felt, seats: [], dealer: emptyDealer() };
}

/** @param {string} player @param {number} seat @returns {Seat} */
function emptySeat(player, seat) {
  const idle = { away: false, ready: false, sittingOut: false, toAct: null, turn: null };
  return { player, seat, hands: [], ...idle, wins: 0, losses: 0, pushes: 0 };
}

/**
 * Adds the seat if need be: a newcomer hears of the others before any `table` lists them.
 * @param {Table} table
 * @param {{ player: string, seat: number }} who
 */
export function seatOf(table, { player, seat }) {
  const known = table.seats.find((other) => other.player === player && other.seat === seat);
  if (known) return known;
  const added = emptySeat(player, seat);
  table.seats.push(added);
  table.seats.sort((a, b) => a.seat - b.seat);
  return added;
}

/** @param {Table} table @param {Seat} seat */
export const isDealtIn = (table, seat) =>
  table.playing && (seat.hands.length > 0 || table.war?.piles.has(seat.player) === true);

/**
 * A `table` omits what only events tell, such as the last round's cards. That is kept from `old`.
 * @param {Of<"table">} view
 * @param {Table | null} old
 * @returns {Table}
 */
export function fromView(view, old) {
  const goesOn = old?.room === view.room && old.round === view.round;
  const table = goesOn && old.playing === view.playing ? old : emptyTable(view);
  const seats = view.seats.map((seat) => updateSeat(seatOf(table, seat), seat, view.playing));
  const { rules, rated, round, playing, watchers } = view;
  Object.assign(table, { rules, rated, round, playing, watchers, seats });
  table.cardsLeft = view.cards_left;
  if (view.dealer) table.dealer = view.dealer;
  if (view.piles) {
    const piles = new Map(Object.entries(view.piles));
    table.war = { ...table.war, piles, battles: view.battles ?? 0 };
  }
  return table;
}

/** @param {Seat} seat @param {SeatView} view @param {boolean} playing */
function updateSeat(seat, view, playing) {
  const { away, ready, wins, losses, pushes, chips } = view;
  Object.assign(seat, { away, ready, wins, losses, pushes, chips });
  seat.sittingOut = view.sitting_out ?? false;
  seat.nextBet = view.next_bet;
  seat.toAct = view.to_act;
  if (seat.turn?.hand !== view.to_act) seat.turn = null;
  if (playing) {
    seat.hands = view.hands.map((hand, index) => ({ ...seat.hands[index], ...hand }));
    seat.insured = view.hands.some((hand) => hand.insurance);
  }
  return seat;
}
