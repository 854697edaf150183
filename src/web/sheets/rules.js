// How to play, in the server's words, and this room's options.

import { el } from "../dom.js";
import { gameOf } from "../games/list.js";
import { asTyped } from "../model/words.js";
import { dataTable } from "../view/controls.js";
import { server } from "../wire/session.js";
import { openSheet } from "./sheet.js";

/** The lessons are wrapped for a terminal: a paragraph starts where an indent starts or ends. @param {string} text */
const paragraphs = (text) =>
  text.replace(/^( {2}.*)\n(?=\S)/gm, "$1\n\n").split(/\n(?= {2}\S)|\n\n/);

/** @param {string} topic */
async function lesson(topic) {
  const { message } = await server.ask(`HELP ${topic}`, "help");
  return paragraphs(message).map((paragraph) => {
    const [, label = "", rest] = paragraph.match(/^(?: {2}(\S+(?: \S+)* ) )?(.*)/s) ?? [];
    return el("p", "lesson-text", label && el("b", {}, label), rest);
  });
}

export function openRules() {
  openSheet("How to play", async () => {
    const { rules } = await server.ask("RULES", "rules");
    const lessons = await Promise.all(gameOf(rules).topics(rules).map(lesson));
    const options = Object.entries(rules).map(([key, value]) => [key, asTyped(value)]);
    return [...lessons.flat(), dataTable(["Option", "In this room"], options)];
  });
}
