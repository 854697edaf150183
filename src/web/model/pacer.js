// The server deals a round in an instant. This spaces it out, and hurries when it falls behind.

/**
 * @typedef {object} Step
 * @property {() => void} show
 * @property {number} gap Milliseconds since the last step that had a gap, when there is no hurry.
 * @property {number} due When it has to be shown at the latest, by `performance.now()`.
 */

/** Waits shorter than a frame are not worth a timer. */
const FRAME_MS = 16;
const MOST_STEPS = 2000;

export class Pacer {
  /** @type {Step[]} */
  #steps = [];
  #shownAt = Number.NEGATIVE_INFINITY;
  #timer = 0;
  #isRunQueued = false;

  constructor() {
    document.addEventListener("visibilitychange", () => this.#run());
  }

  /** @param {Step} step */
  add(step) {
    this.#steps.push(step);
    if (this.#isRunQueued) return;
    // Later, so that the pace is chosen with the rest of this batch in view.
    this.#isRunQueued = true;
    queueMicrotask(() => this.#run());
  }

  /** Resolves once all that has been added so far is shown. @returns {Promise<void>} */
  caughtUp() {
    return new Promise((show) => this.add({ show, gap: 0, due: Number.POSITIVE_INFINITY }));
  }

  /** Shows all that is waiting, at once. */
  flush() {
    for (const step of this.#steps.splice(0)) step.show();
  }

  #run() {
    this.#isRunQueued = false;
    clearTimeout(this.#timer);
    if (document.hidden || this.#steps.length > MOST_STEPS) this.flush();
    while (this.#steps.length > 0) {
      const wait = this.#nextAt() - performance.now();
      if (wait > FRAME_MS) {
        this.#timer = setTimeout(() => this.#run(), wait);
        return;
      }
      const [step] = this.#steps.splice(0, 1);
      if (step.gap > 0) this.#shownAt = performance.now();
      step.show();
    }
  }

  /** Shrinks every gap alike, by as much as the most pressing step needs. */
  #nextAt() {
    const { gap } = this.#steps[0];
    const from = Math.max(this.#shownAt, performance.now() - gap);
    let [scale, gaps] = [1, 0];
    for (const step of this.#steps) {
      gaps += step.gap;
      if (gaps > 0) scale = Math.min(scale, (step.due - from) / gaps);
    }
    return from + gap * scale;
  }
}
