// Cards and chips on the move. Nothing moves for someone who has asked for reduced motion.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(.2, .7, .2, 1)";
const CARD_MS = 380;
const CHIPS_MS = 700;

/**
 * Waits for the thing to be laid out.
 * @param {Element} thing @param {number} duration @param {() => Keyframe} from
 */
function animate(thing, duration, from) {
  if (reduced.matches || document.hidden) return;
  queueMicrotask(() => thing.animate([{ ...from(), offset: 0 }], { duration, easing: EASING }));
}

/** The transform that puts the thing on its source. @param {Element} thing @param {Element} source */
function backTo(thing, source) {
  const [from, to] = [source.getBoundingClientRect(), thing.getBoundingClientRect()];
  const x = from.x + from.width / 2 - (to.x + to.width / 2);
  const y = from.y + from.height / 2 - (to.y + to.height / 2);
  return `translate(${x}px, ${y}px)`;
}

/** @param {Element} card @param {Element} source */
export function flyIn(card, source) {
  const from = () => ({
    transform: `${backTo(card, source)} rotate(-35deg) scale(.6)`,
    opacity: 0.3,
  });
  animate(card, CARD_MS, from);
}

/** @param {Element} card */
export function turnOver(card) {
  animate(card, CARD_MS, () => ({
    transform: "perspective(500px) translateY(-8%) rotateY(90deg)",
  }));
}

/** @param {Element} chips @param {Element} source */
export function slideIn(chips, source) {
  animate(chips, CHIPS_MS, () => ({ transform: backTo(chips, source) }));
  return chips;
}
