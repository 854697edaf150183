// How to play, in the server's words, and this room's options.

import { el } from "../dom.js";
import { server } from "../net/session.js";
import { dataTable } from "../view/controls.js";
import { openSheet } from "./sheet.js";

/** @type {Record<string, string[]>} */
const TOPICS = { war: ["war"], casino: ["blackjack", "casino"] };

/** The lessons are wrapped for a terminal: a paragraph starts where an indent starts or ends. */
const PARAGRAPH_BREAK = /\n(?= {2}\S)|(?<=\n {2}.*)\n(?=\S)|\n\n/;

/** @param {string} topic */
async function lesson(topic) {
  const { message } = await server.ask(`HELP ${topic}`, "help");
  return message.split(PARAGRAPH_BREAK).map((paragraph) => {
    const [, label = "", rest] = paragraph.match(/^(?: {2}(\S+ ) )?(.*)/s) ?? [];
    return el("p", "lesson-text", label && el("b", {}, label), rest);
  });
}

export function openRules() {
  openSheet("How to play", async () => {
    const { rules } = await server.ask("RULES", "rules");
    const lessons = await Promise.all((TOPICS[rules.game] ?? ["blackjack"]).map(lesson));
    const options = Object.entries(rules).map(([key, value]) => [
      key,
      value === true ? "yes" : value === false ? "no" : `${value}`,
    ]);
    return [...lessons.flat(), dataTable(["Option", "In this room"], options)];
  });
}
