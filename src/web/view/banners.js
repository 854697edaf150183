// What floats over every screen: the state of the connection, news, and the screen reader's log.

import { el, redraw } from "../dom.js";
import { button } from "./controls.js";

/** @import { Link } from "../model/state.js" */

const NEWS_MS = 6000;
const MOST_NEWS = 2;
const MOST_SENTENCES = 40;

/** @type {Record<Link, string>} */
const LINKS = {
  up: "",
  connecting: "Connecting…",
  lost: "The connection was lost. Reconnecting…",
  restarting: "The server has stopped. You will be back at the table when it starts again.",
  replaced: "You are playing in another tab, or on another device.",
  removed: "An operator has deleted this player, or replaced their key.",
  banned: "You have been banned from this server.",
  broken: "Part of the page did not load.",
};

/** @param {() => void} reconnect */
export function linkBanner(reconnect) {
  const root = el("div", { class: "link", role: "status" });
  /** @param {Link} link */
  function draw(link) {
    document.body.dataset.link = link;
    redraw(root, link, () => [
      LINKS[link] &&
        el(
          "p",
          { role: "dialog", "aria-label": "Connection" },
          LINKS[link],
          link === "replaced" && button("primary", reconnect, "Play here"),
          (link === "broken" || link === "removed") &&
            button("primary", () => location.reload(), "Reload"),
        ),
    ]);
  }
  return { root, draw };
}

export function newsFeed() {
  const root = el("div", { class: "news", role: "status" });
  /** @param {string} text */
  function add(text) {
    const item = el("p", {}, text);
    root.append(item);
    if (root.children.length > MOST_NEWS) root.firstChild?.remove();
    setTimeout(() => item.remove(), NEWS_MS);
  }
  return { root, add };
}

export function speechLog() {
  const root = el("div", { class: "spoken", role: "log", "aria-label": "What has happened" });
  /** @param {string} sentence */
  function add(sentence) {
    root.append(el("p", {}, sentence));
    if (root.children.length > MOST_SENTENCES) root.firstChild?.remove();
  }
  return { root, add };
}
