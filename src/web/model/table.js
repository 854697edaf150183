// The table as the page shows it, and how a `table` message fills it in. It knows no game.

import { gameOf } from "../games/list.js";

/**
 * @import { Game } from "../games/game"
 * @import { Of, Outcome, RoomFacts, SeatView, Tally } from "../protocol"
 *
 * @typedef {object} Place
 * @property {string} player
 * @property {number} seat
 * @property {boolean} away They have gone, and their cards are still on the table.
 * @property {boolean} ready
 * @property {boolean} sittingOut
 * @property {boolean} dealtIn To the round in play, or else to the last.
 * @property {number | null} toAct The hand that the table waits on.
 * @property {Of<"turn"> | null} turn
 * @property {number | null} deadline Of that turn, by `performance.now()`.
 * @property {string} [said] Their latest move.
 * @property {number} [chips]
 * @property {number} [nextBet]
 * @property {number} [net] What the last round gave them.
 * @property {{ outcome: Outcome, reason: string }} [result] Of their first hand.
 * @typedef {Place & Tally} Seat
 *
 * @typedef {object} Play
 * @property {Game} game
 * @property {number} round
 * @property {number} [matchRound]
 * @property {boolean} playing
 * @property {number | null} dealAt When the next round goes ahead, whoever is ready.
 * @property {Seat[]} seats
 * @property {number | null} cardsLeft
 * @property {number} watchers
 * @typedef {Play & RoomFacts} Table
 */

/** @param {RoomFacts} facts @returns {Table} */
export function emptyTable({ room, rated, rules }) {
  const play = { round: 0, playing: false, dealAt: null, cardsLeft: null, watchers: 0 };
  return { room, rated, rules, game: gameOf(rules), ...play, seats: [] };
}

/** @param {string} player @param {number} seat @returns {Seat} */
function emptySeat(player, seat) {
  const idle = { away: false, ready: false, sittingOut: false, dealtIn: false };
  return { player, seat, ...idle, ...NO_TURN, wins: 0, losses: 0, pushes: 0 };
}

export const NO_TURN = { toAct: null, turn: null, deadline: null };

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
export const isPlaying = (table, seat) => table.playing && seat.dealtIn;

/** @param {number | null | undefined} seconds @param {number} heardAt */
export const deadlineOf = (seconds, heardAt) =>
  typeof seconds === "number" ? heardAt + seconds * 1000 : null;

/**
 * A `table` omits what only events tell, such as the last round's cards. That is kept from `old`.
 * @param {Of<"table">} view @param {Table | null} old @param {number} heardAt
 * @returns {Table}
 */
export function fromView(view, old, heardAt) {
  const { room, rules, rated, round, playing, watchers } = view;
  const isSame = old?.room === room && old.rules.game === rules.game;
  const table = isSame && old.round === round && old.playing === playing ? old : emptyTable(view);
  const deadline = deadlineOf(view.seconds, heardAt);
  const seats = view.seats.map((seat) => updateSeat(seatOf(table, seat), seat, deadline));
  Object.assign(table, { rules, rated, round, playing, watchers, seats });
  table.dealAt = playing ? null : deadline;
  table.matchRound = view.match_round;
  table.cardsLeft = view.cards_left;
  table.game.fill(table, view, heardAt);
  return table;
}

/** @param {Seat} seat @param {SeatView} view @param {number | null} deadline */
function updateSeat(seat, view, deadline) {
  const { away, ready, wins, losses, pushes, chips } = view;
  Object.assign(seat, { away, ready, wins, losses, pushes, chips });
  seat.sittingOut = view.sitting_out ?? false;
  seat.nextBet = view.next_bet;
  if (!view.to_act || view.to_act !== seat.toAct) seat.turn = null;
  seat.toAct = view.to_act ?? null;
  seat.deadline = seat.toAct === null ? null : deadline;
  return seat;
}
