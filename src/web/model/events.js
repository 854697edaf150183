// What each event does to the seats, in any game.

import { deadlineOf, emptyTable, isPlaying, NO_TURN, seatOf } from "./table.js";

/**
 * @import { Message, Of, RoomFacts } from "../protocol"
 * @import { Seat, Table } from "./table.js"
 */

/**
 * @param {Table} table
 * @param {Message} event
 * @param {number} heardAt A clock runs from then, not from when it is shown.
 */
export function applyEvent(table, event, heardAt) {
  switch (event.type) {
    case "joined":
      Object.assign(seatOf(table, { ...event, player: event.was ?? event.player }), {
        player: event.player,
        away: false,
      });
      break;
    case "left":
      vacate(table, seatOf(table, event), event.reason);
      break;
    case "bet":
      Object.assign(seatOf(table, event), {
        ready: true,
        nextBet: event.amount,
        sittingOut: false,
      });
      break;
    case "unbet":
    case "sitout": {
      const sittingOut = event.type === "sitout";
      Object.assign(seatOf(table, event), { ready: false, nextBet: undefined, sittingOut });
      break;
    }
    case "rebuy":
      seatOf(table, event).chips = event.chips;
      break;
    case "shuffle":
      table.cardsLeft = event.cards;
      break;
    case "round":
      startRound(table, event);
      break;
    case "turn": {
      const deadline = deadlineOf(event.seconds, heardAt);
      Object.assign(seatOf(table, event), { toAct: event.hand ?? 1, turn: event, deadline });
      break;
    }
    case "move":
      Object.assign(seatOf(table, event), NO_TURN, { said: event.move });
      break;
    case "result":
      seatOf(table, event).result ??= event;
      break;
    case "round_end":
      endRound(table, event);
      break;
  }
  table.game.apply(table, event);
  // The game has staked them by now.
  if (event.type === "round") for (const seat of table.seats) seat.nextBet = undefined;
}

/** The table as these events of one round left it. @param {RoomFacts} facts @param {Message[]} events */
export function retell(facts, events, upTo = events.length) {
  const table = emptyTable(facts);
  for (const event of events.toReversed()) {
    if (event.type === "result") seatOf(table, event);
    if (event.type === "joined" && event.was) seatOf(table, event).player = event.was;
  }
  for (const event of events.slice(0, upTo)) applyEvent(table, event, 0);
  return table;
}

/** @param {Table} table @param {Seat} seat @param {string} reason */
function vacate(table, seat, reason) {
  if (isPlaying(table, seat) || reason === "disconnected") seat.away = true;
  else table.seats = table.seats.filter((other) => other !== seat);
}

/** @param {Table} table @param {Of<"round">} event */
function startRound(table, { round, players, match_round }) {
  Object.assign(table, { round, matchRound: match_round, playing: true, dealAt: null });
  for (const seat of table.seats) {
    seat.dealtIn = players.includes(seat.player);
    seat.ready = false;
    seat.net = seat.said = seat.result = undefined;
  }
}

/** @param {Table} table @param {Of<"round_end">} event */
function endRound(table, event) {
  table.playing = false;
  for (const seat of table.seats) {
    const score = event.scores.find(({ player }) => player === seat.player);
    Object.assign(seat, score, NO_TURN, { said: undefined });
    if (event.void) Object.assign(seat, { dealtIn: false, result: undefined });
  }
}
