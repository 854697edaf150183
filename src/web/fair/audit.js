// Follows the server's promises and our cuts from shoe to shoe. Each game's witness checks the cards.

import { gameOf } from "../games/list.js";

/**
 * @import { Message, Of, Rules } from "../protocol"
 *
 * @typedef {{ matched: number } | { fault: string }} Finding
 *
 * @typedef {object} Witness
 * @property {string} thing What is shuffled: a shoe or a deck.
 * @property {string} method How it is proved, in a few sentences.
 * @property {(visit: Visit, event: Message) => string | undefined} see Gives any fault of `visit.shoe`.
 * @property {(shoe: Shoe, reveal: Of<"reveal">) => Finding} [check] If its seeds are revealed.
 *
 * @typedef {object} Shoe
 * @property {number} number
 * @property {Witness} witness
 * @property {string} commitment
 * @property {string[] | null} cuts Unknown if it was shuffled before we came.
 * @property {boolean} isCutByMe
 * @property {boolean} isRevealed
 * @property {number | null} matched How many cards, once it has been checked.
 * @property {string | null} fault
 *
 * @typedef {object} Visit An unbroken stay in one room, at one game.
 * @property {string} room
 * @property {Witness} witness
 * @property {Shoe} [shoe]
 * @property {string} next The commitment that the next shoe has to have.
 * @property {string} [cut] Our word for that shoe.
 */

const MOST_SHOES = 100;

/** A contest's shoes are everyone's, and a drill's cards are picked. @param {string} room @param {Rules} rules */
const isUnproved = (room, rules) => room === "#contest" || "drill" in rules;

export class Audit {
  /** The latest, oldest first. @type {Shoe[]} */
  shoes = [];
  /** @type {Visit | null} */
  #visit = null;
  #me = "";

  /**
   * @param {Message} message
   * @returns {Shoe | undefined} The shoe, if this message brings a verdict on one.
   */
  hear(message) {
    if (this.#endsVisit(message)) this.#visit = null;
    if (message.type === "key" || message.type === "resume") this.#me = message.player;
    if (message.type === "joined" || message.type === "table") this.#enter(message);
    if (message.type === "reveal") return this.#reveal(message);
    const visit = this.#visit;
    if (!visit) return undefined;
    if (message.type === "cut") visit.cut = message.word;
    if (message.type === "left" && message.player === this.#me) visit.cut = undefined;
    const blamed = message.type === "shuffle" ? this.#shuffle(visit, message) : undefined;
    return blame(visit.shoe, visit.witness.see(visit, message)) ?? blamed;
  }

  /** Whatever happened while we were not there is no evidence. @param {Message} message */
  #endsVisit(message) {
    if (message.type === "key" || message.type === "resume") return message.player !== this.#me;
    if (message.type === "joined") return message.player === this.#me;
    if (message.type === "notice") return message.code === "room_failed";
    return message.type === "hello" || message.type === "leave";
  }

  /** @param {Of<"joined"> | Of<"table">} message */
  #enter({ room, rules, commitment, next }) {
    const { witness } = gameOf(rules);
    if (this.#visit?.room === room && this.#visit.witness === witness) return;
    this.#visit = null;
    if (isUnproved(room, rules)) return;
    const shoe = commitment && (this.#unrevealed(commitment) ?? this.#add(commitment, witness));
    this.#visit = { room, witness, next, shoe: shoe || undefined };
  }

  /** @param {Visit} visit @param {Of<"shuffle">} shuffle */
  #shuffle(visit, { commitment, cuts, next, discards }) {
    const { cut, next: promised, shoe: former } = visit;
    const shoe = Object.assign(this.#add(commitment, visit.witness), { cuts });
    shoe.isCutByMe = cut !== undefined && cuts.includes(cut);
    Object.assign(visit, { next, shoe, cut: undefined });
    if (promised !== commitment) return blame(shoe, "It is not the one promised.");
    if (cut && !shoe.isCutByMe) return blame(shoe, "Your cut was left out.");
    if (former?.witness.check && !former.isRevealed && !discards)
      return blame(former, "It was never revealed.");
    return undefined;
  }

  /** @param {Of<"reveal">} reveal */
  #reveal(reveal) {
    const shoe = this.#unrevealed(reveal.commitment);
    if (!shoe?.witness.check) return undefined;
    shoe.isRevealed = true;
    if (shoe.fault) return undefined;
    try {
      const isRecut = shoe.cuts && shoe.cuts.join(" ") !== reveal.cuts.join(" ");
      if (isRecut) return blame(shoe, "The cuts were changed after the shuffle.");
      return Object.assign(shoe, shoe.witness.check(shoe, reveal));
    } catch {
      return blame(shoe, "What the server sent of it makes no sense.");
    }
  }

  /** @param {string} commitment */
  #unrevealed(commitment) {
    return this.shoes.findLast((shoe) => shoe.commitment === commitment && !shoe.isRevealed);
  }

  /** @param {string} commitment @param {Witness} witness @returns {Shoe} */
  #add(commitment, witness) {
    const number = (this.shoes.at(-1)?.number ?? 0) + 1;
    const unchecked = { isCutByMe: false, isRevealed: false, matched: null, fault: null };
    const shoe = { number, witness, commitment, cuts: null, ...unchecked };
    this.shoes.push(shoe);
    if (this.shoes.length > MOST_SHOES) {
      // A shoe that failed is the last to be forgotten.
      const oldest = this.shoes.findIndex((other) => !other.fault && other !== shoe);
      this.shoes.splice(Math.max(oldest, 0), 1);
    }
    return shoe;
  }
}

/** A shoe keeps its first fault. @param {Shoe | undefined} shoe @param {string | undefined} fault */
function blame(shoe, fault) {
  if (!shoe || !fault || shoe.fault) return undefined;
  shoe.fault = fault;
  return shoe;
}
