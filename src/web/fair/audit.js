// Notes where each card came from as it is dealt, and has each shoe checked once it is revealed.

import { check } from "./check.js";
import { canHash } from "./shuffle.js";

/**
 * @import { Message, Of } from "../protocol"
 * @import { Seen } from "./check.js"
 *
 * @typedef {object} Status
 * @property {number} number
 * @property {boolean} isCutByMe
 * @property {boolean} isRevealed
 * @property {number | null} matched How many cards, once it has been checked.
 * @property {string | null} fault
 * @typedef {Seen & Status} Shoe
 *
 * @typedef {object} Visit An unbroken stay in one room.
 * @property {string} [room]
 * @property {Shoe} [shoe]
 * @property {number} [place] Of the next card, as in `Seen.cards`.
 * @property {{ shoe: Shoe, place: number }} [hole]
 * @property {string} [next] The commitment that the next shoe has to have.
 * @property {string} [cut] Our word for that shoe.
 * @property {boolean} [sawWarStart]
 */

const MOST_SHOES = 100;
/** Its shoes are everyone's, so they are neither cut nor revealed. */
const CONTEST_TABLE = "#contest";

export class Audit {
  /** The latest, oldest first. @type {Shoe[]} */
  shoes = [];
  /** @type {Visit} */
  #visit = {};
  #me = "";

  /**
   * @param {Message} message
   * @returns {Promise<Shoe> | undefined} The shoe, if this message brings a verdict on one.
   */
  hear(message) {
    const visit = this.#visit;
    switch (message.type) {
      case "key":
        if (message.player !== this.#me) this.#visit = {};
        this.#me = message.player;
        break;
      case "resume":
        [this.#visit, this.#me] = [{}, message.player];
        break;
      case "hello":
      case "leave":
        this.#visit = {};
        break;
      case "notice":
        if (message.code === "room_failed") this.#visit = {};
        break;
      case "left":
        if (message.player === this.#me) visit.cut = undefined;
        break;
      case "joined":
      case "table":
        this.#enter(message);
        break;
      case "cut":
        visit.cut = message.word;
        break;
      case "shuffle":
        return visit.room === CONTEST_TABLE ? undefined : this.#shuffle(message);
      case "round":
        return this.#startRound(message);
      case "hole":
        visit.hole = this.#draw();
        break;
      case "card": {
        const from = message.hole ? visit.hole : this.#draw();
        from?.shoe.cards.set(from.place, message.card);
        break;
      }
      case "battle":
        if (visit.sawWarStart) visit.shoe?.battles.push(message);
        break;
      case "reveal":
        return this.#reveal(message);
    }
    return undefined;
  }

  /** @param {Of<"joined"> | Of<"table">} message */
  #enter(message) {
    const { room, commitment, next } = message;
    if (this.#visit.room !== room) {
      const shoe = commitment ? (this.#unrevealed(commitment) ?? this.#add(commitment)) : undefined;
      this.#visit = { room, next, shoe };
    }
    if (message.type === "table" && message.cards_left) this.#visit.place ??= -message.cards_left;
  }

  /** @param {Of<"shuffle">} shuffle */
  #shuffle({ commitment, cuts, next, discards }) {
    const { room, hole, cut, next: promised, shoe: former } = this.#visit;
    const shoe = Object.assign(this.#add(commitment), { cuts });
    shoe.isCutByMe = cut !== undefined && cuts.includes(cut);
    this.#visit = { room, hole, next, shoe, place: 0 };
    if (promised && promised !== commitment) return blame(shoe, "It is not the shoe promised.");
    if (cut && !shoe.isCutByMe) return blame(shoe, "Your cut was left out.");
    if (former && !former.isRevealed && !discards) return blame(former, "It was never revealed.");
    return undefined;
  }

  /** @param {Of<"round">} round */
  #startRound({ offset, players }) {
    const { shoe, place = -1 } = this.#visit;
    Object.assign(this.#visit, { place: offset, hole: undefined, sawWarStart: true });
    if (!shoe) return undefined;
    shoe.sides = [...players, "dealer"].slice(0, 2);
    return place >= 0 && place !== offset ? blame(shoe, "Cards were skipped.") : undefined;
  }

  #draw() {
    const { shoe, place } = this.#visit;
    if (!shoe || place === undefined) return undefined;
    this.#visit.place = place + 1;
    return { shoe, place };
  }

  /** @param {Of<"reveal">} reveal */
  #reveal(reveal) {
    const shoe = this.#unrevealed(reveal.commitment);
    if (!shoe) return undefined;
    shoe.isRevealed = true;
    if (!canHash || shoe.fault) return undefined;
    const unreadable = () => ({ fault: "What the server sent of it makes no sense." });
    return check(shoe, reveal)
      .catch(unreadable)
      .then((finding) => Object.assign(shoe, finding));
  }

  /** @param {string} commitment */
  #unrevealed(commitment) {
    return this.shoes.findLast((shoe) => shoe.commitment === commitment && !shoe.isRevealed);
  }

  /** @param {string} commitment @returns {Shoe} */
  #add(commitment) {
    const number = (this.shoes.at(-1)?.number ?? 0) + 1;
    const seen = { commitment, cuts: null, cards: new Map(), sides: [], battles: [] };
    const shoe = {
      ...seen,
      number,
      isCutByMe: false,
      isRevealed: false,
      matched: null,
      fault: null,
    };
    this.shoes.push(shoe);
    if (this.shoes.length > MOST_SHOES) {
      // A shoe that failed is the last to be forgotten.
      const oldest = this.shoes.findIndex((other) => !other.fault && other !== shoe);
      this.shoes.splice(Math.max(oldest, 0), 1);
    }
    return shoe;
  }
}

/** @param {Shoe} shoe @param {string} fault */
function blame(shoe, fault) {
  shoe.fault ??= fault;
  return Promise.resolve(shoe);
}
