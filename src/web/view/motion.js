// Cards in flight. Nothing moves for someone who has asked for reduced motion.

const reduced = matchMedia("(prefers-reduced-motion: reduce)");
const EASING = "cubic-bezier(.2, .7, .2, 1)";

/** Waits for the card to be laid out. @param {Element} card @param {() => Keyframe | null} from */
function animate(card, from) {
  if (reduced.matches || document.hidden) return;
  queueMicrotask(() => {
    const start = from();
    if (start) card.animate([{ ...start, offset: 0 }], { duration: 380, easing: EASING });
  });
}

/** @param {Element} card @param {Element} source */
export function flyIn(card, source) {
  animate(card, () => {
    const [from, to] = [source.getBoundingClientRect(), card.getBoundingClientRect()];
    if (to.width === 0) return null;
    const x = from.x + from.width / 2 - (to.x + to.width / 2);
    const y = from.y + from.height / 2 - (to.y + to.height / 2);
    return { transform: `translate(${x}px, ${y}px) rotate(-35deg) scale(.6)`, opacity: 0.3 };
  });
}

/** @param {Element} card */
export function turnOver(card) {
  animate(card, () => ({ transform: "perspective(500px) translateY(-8%) rotateY(90deg)" }));
}
