// The room's chat, with its comings and goings. A slash and a word start a command.

import { icon } from "../art/icons.js";
import { el, KeyedList } from "../dom.js";
import { addTalk, news, state, update } from "../model/state.js";
import { Refusal } from "../wire/connection.js";
import { isOthersKey, refreshRoom, server } from "../wire/session.js";
import { form, iconButton, input, playerName } from "./controls.js";

/** @import { TalkLine } from "../model/state.js" */

/** What a line of the protocol has left after `SAY`. */
const MOST_BYTES = 500;
/** These show on the table or in the chat by themselves, or are secret. */
const UNECHOED = new Set(
  "key notice chat table leave shuffle reveal round card hole peek battle round_end".split(" "),
);

/** @param {string} command */
async function run(command) {
  if (/^\W*mode\b/i.test(command)) throw new Refusal("", "The page needs its own mode.");
  for (const reply of await server.send(command)) {
    if ((UNECHOED.has(reply.type) && !isOthersKey(reply)) || "seat" in reply) continue;
    addTalk("message" in reply ? reply.message : JSON.stringify(reply));
  }
  refreshRoom();
}

/** @param {TalkLine} line */
function lineView({ player, text }) {
  const kind = player === undefined ? "event" : player === state.me?.player ? "said own" : "said";
  // Chat runs in its own direction. Our sentences do not, though they may start with any name.
  const content = player ? [playerName(player), " ", el("bdi", {}, text)] : [text];
  return { root: el("p", kind, ...content) };
}

export function talkView() {
  const lines = el("div", { class: "lines", role: "group", "aria-label": "Messages", tabindex: 0 });
  const list = new KeyedList(lines, (/** @type {TalkLine} */ line) => String(line.id), lineView);
  const box = input({
    name: "text",
    "aria-label": "Say something",
    placeholder: "Say something",
    autocapitalize: "sentences",
    autocorrect: "on",
  });
  box.addEventListener("input", () => {
    const { read } = new TextEncoder().encodeInto(box.value, new Uint8Array(MOST_BYTES));
    if (read < box.value.length) box.value = box.value.slice(0, read);
  });
  const send = el("button", { class: "tool", "aria-label": "Send" }, icon("send"));
  const opener = iconButton("chat", "Chat", () => setOpen(true));
  const closer = iconButton("close", "Close chat", () => setOpen(false));
  const root = el("aside", { class: "talk", "aria-label": "Chat" });
  root.append(
    el("header", {}, el("h2", {}, "Table talk"), closer),
    lines,
    form("say", say, box, send),
  );
  root.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
  opener.classList.add("opens-talk");
  /** @type {TalkLine | undefined} */
  let latest;

  async function say() {
    const text = box.value.trim();
    if (!text) return;
    await (/^\/[a-z]{2,}(\s|$)/i.test(text) ? run(text.slice(1)) : server.send(`SAY ${text}`));
    if (box.value.trim() === text) box.value = "";
  }

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    root.classList.toggle("open", isOpen);
    opener.classList.remove("unread");
    lines.scrollTop = lines.scrollHeight;
    (isOpen ? box : opener).focus();
    update();
  }

  function draw() {
    const last = state.talk.at(-1);
    if (last === latest) return;
    latest = last;
    const isAtEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 40;
    list.draw(state.talk);
    if (isAtEnd) lines.scrollTop = lines.scrollHeight;
    if (last?.player && !last.isEarlier && !lines.offsetParent) {
      opener.classList.add("unread");
      news.tell(`${last.player}: ${last.text}`);
    }
  }
  return { root, opener, draw };
}
