// A finger gets only the control that it was aimed at. Keys and screen readers are never held up.

/** A second tap this soon and this near belongs to the first. */
const DOUBLE_TAP_MS = 500;
const FINGER_PX = 48;
/** Nobody can aim at a control that has been up for less. */
const AIMING_MS = 300;

/** @type {WeakMap<Element, number>} */
const shownAt = new WeakMap();
let last = { at: Number.NEGATIVE_INFINITY, x: 0, y: 0, repeats: false };

/** @param {MouseEvent} tap @param {Element} control */
function isStray({ timeStamp, clientX, clientY }, control) {
  const isNear = Math.hypot(clientX - last.x, clientY - last.y) < FINGER_PX;
  const isSecond = isNear && timeStamp - last.at < DOUBLE_TAP_MS;
  // Such as a chip, which is meant to be tapped again and again.
  if (control.hasAttribute("data-repeats")) return isSecond && !last.repeats;
  return isSecond || timeStamp - (shownAt.get(control) ?? 0) < AIMING_MS;
}

/** @param {MouseEvent} tap */
function screen(tap) {
  const control = tap.target instanceof Element && tap.target.closest("button, dialog");
  const isBackdropOrButton = control instanceof HTMLButtonElement || control === tap.target;
  if (!control || !isBackdropOrButton || tap.detail === 0) return;
  if (isStray(tap, control)) {
    tap.preventDefault();
    tap.stopPropagation();
  } else {
    const repeats = control.hasAttribute("data-repeats");
    last = { at: tap.timeStamp, x: tap.clientX, y: tap.clientY, repeats };
  }
}

/** @param {MutationRecord[]} changes */
function noteArrivals(changes) {
  for (const node of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
    if (!(node instanceof Element)) continue;
    for (const control of [node, ...node.querySelectorAll("button")]) {
      shownAt.set(control, performance.now());
    }
  }
}

export function guardTaps() {
  addEventListener("click", screen, { capture: true });
  new MutationObserver(noteArrivals).observe(document.body, { childList: true, subtree: true });
}
