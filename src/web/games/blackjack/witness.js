// Notes where in its shoe each card came from, and compares that with what the seed gives.

import { attached } from "../../attached.js";
import { BY_SEED, checkSeed, mismatch } from "../../fair/seed.js";

/**
 * @import { Visit, Witness } from "../../fair/audit.js"
 * @typedef {Map<number, string>} Seen By place from the top, or if negative, from the bottom.
 * @typedef {{ seen: Seen, place: number }} Slot
 */

const seenOf = attached(() => /** @type {Seen} */ (new Map()));
/** The place of the next card, and where the face-down one came from. */
const dealingOf = attached(() => /** @type {{ place?: number, hole?: Slot }} */ ({}));

/** @param {Visit} visit @returns {Slot | undefined} */
function draw(visit) {
  const dealing = dealingOf(visit);
  if (!visit.shoe || dealing.place === undefined) return undefined;
  return { seen: seenOf(visit.shoe), place: dealing.place++ };
}

/** @type {Witness} */
export const witness = {
  ...BY_SEED,

  see(visit, event) {
    const dealing = dealingOf(visit);
    if (event.type === "table" && event.cards_left) dealing.place ??= -event.cards_left;
    if (event.type === "shuffle") dealing.place = 0;
    if (event.type === "hole") dealing.hole = draw(visit);
    if (event.type === "card") {
      const slot = event.hole ? dealing.hole : draw(visit);
      slot?.seen.set(slot.place, event.card);
    }
    if (event.type !== "round") return undefined;
    const { place = -1 } = dealing;
    Object.assign(dealing, { place: event.offset, hole: undefined });
    return place >= 0 && place !== event.offset ? "Cards were skipped." : undefined;
  },

  check: (shoe, reveal) =>
    checkSeed(shoe, reveal, (cards) => {
      for (const [place, card] of seenOf(shoe)) {
        const number = (place < 0 ? cards.length + place : place) + 1;
        if (cards.at(place) !== card) return mismatch(`Card ${number}`, cards.at(place), card);
      }
      return { matched: seenOf(shoe).size };
    }),
};
