// Countdowns. Any element with `data-deadline` shows the seconds that are left.

import { el } from "../dom.js";

const URGENT_SECONDS = 8;

/** @param {HTMLElement} clock */
function tick(clock) {
  const left = Math.max(0, (Number(clock.dataset.deadline) - performance.now()) / 1000);
  if (!clock.dataset.seconds) {
    const seconds = String(Math.floor(left % 60)).padStart(2, "0");
    clock.textContent = `${Math.floor(left / 60)}:${seconds}`;
    return;
  }
  clock.textContent =
    left > 99 ? `${Math.min(99, Math.round(left / 60))}′` : String(Math.ceil(left));
  clock.style.setProperty("--left", String(Math.min(1, left / Number(clock.dataset.seconds))));
  clock.classList.toggle(
    "urgent",
    left <= Math.min(URGENT_SECONDS, Number(clock.dataset.seconds) / 2),
  );
}

/** @param {number} deadline By `performance.now()`. @param {number} seconds The whole time. */
export function countdown(deadline, seconds) {
  const attributes = { "data-deadline": deadline, "data-seconds": seconds };
  const clock = el("span", {
    class: "clock",
    role: "timer",
    "aria-label": "Time left",
    ...attributes,
  });
  tick(clock);
  return clock;
}

/** In minutes and seconds, within a sentence. @param {number} deadline */
export function timeUntil(deadline) {
  const time = el("span", { role: "timer", "data-deadline": deadline });
  tick(time);
  return time;
}

setInterval(() => {
  for (const clock of document.querySelectorAll("[data-deadline]")) {
    if (clock instanceof HTMLElement) tick(clock);
  }
}, 250);
