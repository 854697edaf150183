// The rankings, kept fresh, in letters for the back of a room. A contest goes first.

import { qrCode } from "./art/qr.js";
import { aboutLeague, leagueTable, progressBar } from "./board/league.js";
import { el, redraw } from "./dom.js";
import { GAMES } from "./games/list.js";
import { amount, counted, signed } from "./model/words.js";
import { linkBanner } from "./view/banners.js";
import { dataTable, playerName } from "./view/controls.js";
import { Connection, Refusal } from "./wire/connection.js";

/**
 * @import { Of, Ranked } from "./protocol"
 * @import { League, Row } from "./board/league.js"
 * @typedef {Of<"top"> & { league?: League }} Top
 * @typedef {[heading: string, cell: (row: Ranked, digits: number) => string]} Column
 */

const POLL_MS = 2000;

/** @type {Column} */
const GAME = ["Game", ({ game = "" }) => GAMES[game]?.title ?? game];
/** @type {Column} */
const ROUNDS = ["Rounds", ({ rounds = 0 }) => amount(rounds)];
/** @type {Column} */
const COST = ["Cost", ({ cost = 0 }, digits) => cost.toFixed(digits)];

/** By the word that `TOP` takes. @type {Map<string, { title: string, columns: Column[] }>} */
const RANKINGS = new Map([
  [
    "contest",
    { title: "Contest", columns: [["Mistakes", (row) => amount(row.mistakes ?? 0)], COST] },
  ],
  ["chips", { title: "Winnings", columns: [ROUNDS, ["Won", ({ net = 0 }) => signed(net)]] }],
  ["wins", { title: "Hands won", columns: [GAME, ["Wins", ({ wins = 0 }) => amount(wins)]] }],
  ["skill", { title: "Skill", columns: [ROUNDS, COST] }],
]);

/** The fewest decimals at which players of different rank show different costs. @param {Ranked[]} rows */
function digitsFor(rows) {
  const ranks = new Set(rows.flatMap(({ rank }) => rank ?? [])).size;
  const differ = (/** @type {number} */ digits) =>
    new Set(rows.map(({ cost = 0 }) => cost.toFixed(digits))).size >= ranks;
  return [2, 3, 4, 5].find(differ) ?? 6;
}

/** @param {Of<"top">} top */
function ranking({ by, players }) {
  if (players.length === 0) {
    const how =
      by === "contest"
        ? "Nobody has finished an attempt yet."
        : "Nobody is ranked yet. Register, and play.";
    return el("p", "none", how);
  }
  const [columns, digits] = [RANKINGS.get(by)?.columns ?? [], digitsFor(players)];
  const rows = players.map((row) => [
    el("span", { class: "medal", "data-rank": row.rank ?? undefined }, String(row.rank ?? "–")),
    el("span", {}, playerName(row.player), row.rank === null && el("small", {}, " benchmark")),
    ...columns.map(([, cell]) => cell(row, digits)),
  ]);
  return dataTable(["Rank", "Player", ...columns.map(([heading]) => heading)], rows);
}

/** @param {number} seconds */
function timeLeft(seconds) {
  if (seconds <= 0) return "Closed";
  const [days, hours] = [Math.floor(seconds / 86_400), Math.floor(seconds / 3600) % 24];
  if (days > 0) return `${counted(days, "day")} ${hours} h left`;
  const rest = new Date(Math.floor(seconds) * 1000).toISOString().slice(14, 19);
  return `${hours > 0 ? `${hours}:` : ""}${rest} left`;
}

export function start() {
  const [title, tabs, rows] = [
    el("div", "title"),
    el("nav", { "aria-label": "Rankings" }),
    el("div", "ranking"),
  ];
  const [clock, invite] = [el("p", { class: "time-left", role: "timer" }), el("div", "join")];
  const progress = el("div");
  const home = el("a", { class: "wordmark", href: "/" }, "cardroom");
  const main = el("main", {}, el("header", {}, title, progress, clock), rows, invite);
  const banner = linkBanner(() => server.open());
  const server = new Connection({ opened, heard: () => {}, lost: () => banner.draw("lost") });
  /** @type {number | null} */
  let closesAt = null;

  /** Null if the server has no such ranking. @param {string} by */
  const fetchTop = (by) =>
    server.ask(`TOP ${by}`, "top").catch((refusal) => {
      if (refusal.code === "bad_argument") return null;
      throw refusal;
    });

  async function refresh() {
    const asked = location.hash.slice(1);
    const contest = await fetchTop("contest");
    const names = [...RANKINGS.keys()].filter((by) => by !== "contest" || contest);
    let top = contest;
    // With no choice made, the first ranking that has anyone in it.
    for (const by of names.includes(asked) ? [asked] : contest ? [] : ["chips", "wins"]) {
      top = by === "contest" ? contest : await fetchTop(by);
      if (top?.players.length) break;
    }
    if (top) draw(top, names);
  }

  /** @param {Top} top @param {string[]} names */
  function draw(top, names) {
    const { by, rounds, entrants, finished, seconds_left: left, league } = top;
    const ofAttempts = rounds
      ? `${counted(rounds, "round")} · ${finished} of ${entrants} have finished · the lowest cost wins`
      : "Registered players, in rated rooms";
    const about = league ? aboutLeague(league, rounds ?? 0) : ofAttempts;
    const heading = league ? "League" : RANKINGS.get(by)?.title;
    redraw(title, [heading, about], () => [el("h1", {}, heading), el("p", {}, about)]);
    redraw(progress, league ?? null, () => [league && progressBar(league, rounds ?? 1)]);
    redraw(tabs, names, () =>
      names.map((name) => el("a", { href: `#${name}` }, RANKINGS.get(name)?.title)),
    );
    for (const tab of tabs.querySelectorAll("a"))
      tab.ariaCurrent = tab.hash === `#${by}` ? "page" : null;
    redraw(rows, [by, top.players], () => [
      league ? leagueTable(league, /** @type {Row[]} */ (top.players)) : ranking(top),
    ]);
    invite.hidden = Boolean(league);
    closesAt = typeof left === "number" ? performance.now() + left * 1000 : null;
    tick();
  }

  function tick() {
    clock.textContent = closesAt === null ? "" : timeLeft((closesAt - performance.now()) / 1000);
  }

  /** The next poll tries again. @param {unknown} error */
  function unlessRefused(error) {
    if (!(error instanceof Refusal)) throw error;
  }

  async function showInvite() {
    const { url, qr, local_only } = await server.ask("INVITE QR", "invite");
    const code = url && qr && !local_only && qrCode(qr, url);
    redraw(invite, url, () => (code ? [code, el("p", {}, "Scan to play")] : []));
  }

  function opened() {
    banner.draw("up");
    refresh().then(showInvite).catch(unlessRefused);
  }

  document.title = "Rankings · cardroom";
  document.body.append(el("div", "board", el("header", "bar", home, tabs), main), banner.root);
  const poll = () => document.hidden || refresh().catch(unlessRefused);
  setInterval(poll, POLL_MS);
  setInterval(tick, 250);
  addEventListener("hashchange", poll);
  banner.draw("connecting");
  server.open();
}
