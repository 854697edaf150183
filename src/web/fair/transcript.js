// The lines that `cardroom verify` reads. They outlast a reload, and hold no key and no chat.

import { inTab } from "../wire/saved.js";

/** @import { Message } from "../protocol" */

const MOST_CHARACTERS = 2_000_000;
const KEPT = new Set(
  `hello key resume leave notice joined left table bet round card hole peek turn move insurance
  battle result round_end cut shuffle reveal post dealt board returned show muck pot`.split(/\s+/),
);

export class Transcript {
  text = inTab.get("transcript") ?? "";

  constructor() {
    // A phone may discard a hidden tab without another event.
    const keep = () => inTab.set("transcript", this.text);
    document.addEventListener("visibilitychange", keep);
    addEventListener("pagehide", keep);
  }

  /** @param {Message} message */
  add(message) {
    if (!KEPT.has(message.type)) return;
    this.text += `${JSON.stringify(message.type === "key" ? { ...message, key: "" } : message)}\n`;
    if (this.text.length > MOST_CHARACTERS) this.#dropOlderHalf();
  }

  /** @returns {Message[]} */
  messages() {
    return this.text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));
  }

  /** `verify` takes a file that starts in mid-round as from a reader who arrived then. */
  #dropOlderHalf() {
    this.text = this.text.slice(this.text.indexOf("\n", MOST_CHARACTERS / 2) + 1);
  }
}
