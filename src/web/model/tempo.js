// How long each event waits before it is shown, and how long it may be kept waiting.

/** @import { Message } from "../protocol" */

const OWN_TURN_MS = 1000;
/** A short clock loses no more than this share of its time to the dealing. */
const SHARE_OF_CLOCK = 0.05;
const ANYTHING_ELSE_MS = 6000;
const CARD_MS = 240;
const DEALER_DRAW_MS = 600;
/** Also what makes the second tap of a double tap land before the next turn's buttons are live. */
const NEW_TURN_MS = 400;

/** @type {Partial<Record<Message["type"], number>>} */
const GAPS_MS = { round: 900, hole: CARD_MS, peek: 400, battle: 200, result: 250, round_end: 200 };

export class Tempo {
  #isDealing = false;
  #lastTurn = 0;

  /**
   * @param {Message} event
   * @param {string | undefined} me
   * @returns {{ gap: number, within: number }}
   */
  of(event, me) {
    const gap = this.#gap(event, me);
    if (event.type !== "turn" || event.player !== me) return { gap, within: ANYTHING_ELSE_MS };
    const clock = (event.seconds ?? Number.POSITIVE_INFINITY) * 1000;
    return { gap, within: Math.min(OWN_TURN_MS, clock * SHARE_OF_CLOCK) };
  }

  /** @param {Message} event @param {string | undefined} me */
  #gap(event, me) {
    if (event.type === "round" || event.type === "card") {
      const isUpCard = this.#isDealing;
      this.#isDealing = event.type === "round";
      if (event.type === "card") return event.seat || isUpCard ? CARD_MS : DEALER_DRAW_MS;
    }
    if (event.type === "turn") {
      const isNew = event.id !== this.#lastTurn;
      this.#lastTurn = event.id;
      return isNew && event.player === me ? NEW_TURN_MS : 0;
    }
    if (event.type === "move") return event.player === me || event.move === "flip" ? 0 : 500;
    if (event.type === "standings" && event.final) return 1200;
    return GAPS_MS[event.type] ?? 0;
  }
}
