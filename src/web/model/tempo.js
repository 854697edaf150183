// How long each event waits before it is shown, and how long it may be kept waiting.

/**
 * @import { Game } from "../games/game"
 * @import { Message } from "../protocol"
 */

const OWN_TURN_MS = 1000;
/** A short clock loses no more than this share of its time to the dealing. */
const SHARE_OF_CLOCK = 0.05;
const NEXT_DEAL_MS = 500;
const ANYTHING_ELSE_MS = 6000;
const NEW_TURN_MS = 400;

/** @type {Partial<Record<Message["type"], number>>} */
const GAPS_MS = { round: 900, move: 500, result: 250, round_end: 200 };

export class Tempo {
  /** @type {Message | undefined} */
  #previous;
  #lastTurn = 0;

  /**
   * @param {Message} event @param {string | undefined} me @param {Game | undefined} game
   * @returns {{ gap: number, within: number }}
   */
  of(event, me, game) {
    const isMine = "player" in event && event.player === me;
    const gap = game?.gap(event, this.#previous) ?? this.#gap(event, isMine);
    this.#previous = event;
    return { gap, within: within(event, isMine, game) };
  }

  /** @param {Message} event @param {boolean} isMine */
  #gap(event, isMine) {
    if (event.type === "turn") {
      const isNew = event.id !== this.#lastTurn;
      this.#lastTurn = event.id;
      return isNew && isMine ? NEW_TURN_MS : 0;
    }
    if (event.type === "move" && isMine) return 0;
    if (event.type === "standings" && event.final) return 1200;
    return GAPS_MS[event.type] ?? 0;
  }
}

/** What starts a clock of the player's own is not kept from them. @param {Message} event @param {boolean} isMine @param {Game} [game] */
function within(event, isMine, game) {
  if (event.type === "notice" && event.code === "next_round")
    return game?.showdownMs ?? NEXT_DEAL_MS;
  if (event.type !== "turn" || !isMine) return ANYTHING_ELSE_MS;
  const clock = (event.seconds ?? Number.POSITIVE_INFINITY) * 1000;
  return Math.min(OWN_TURN_MS, clock * SHARE_OF_CLOCK);
}
