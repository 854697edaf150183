// The screen of a room: the bar above, the felt, the dock and the chat.

import { el, redraw } from "../dom.js";
import { describeRules } from "../games/list.js";
import { state } from "../model/state.js";
import { capital, counted } from "../model/words.js";
import { fairnessButton } from "../sheets/fairness.js";
import { openInvite } from "../sheets/invite.js";
import { leave, openMenu } from "../sheets/menu.js";
import { openStandings } from "../sheets/standings.js";
import { iconButton, playerName } from "./controls.js";
import { dockView } from "./dock.js";
import { talkView } from "./talk.js";

/**
 * @import { Game } from "../games/game"
 * @import { Table } from "../model/table.js"
 */

/** @param {Table} table */
function subtitle({ rules, watchers, matchRound, game }) {
  const parts = [
    matchRound && `${capital(game.round)} ${matchRound} of ${rules.rounds}`,
    ...describeRules(matchRound ? { ...rules, rounds: undefined } : rules).split(" · "),
    state.who?.locked && "locked",
    watchers > 0 && counted(watchers, "watcher"),
  ];
  return parts.filter(Boolean);
}

export function roomView() {
  const [dock, talk] = [dockView(), talkView()];
  /** @type {Map<Game, ReturnType<Game["view"]>>} */
  const layouts = new Map();
  const fairness = fairnessButton();
  const [title, felt] = [el("div", "title"), el("div", "felt")];
  const [leaver, standings] = [
    iconButton("back", "Leave", leave),
    iconButton("cup", "Standings", openStandings),
  ];
  standings.classList.add("if-roomy");
  const tools = [standings, fairness.root, iconButton("invite", "Invite", openInvite), talk.opener];
  const bar = el("header", "bar", leaver, title, ...tools, iconButton("menu", "Menu", openMenu));
  const root = el(
    "div",
    "room",
    bar,
    el("main", "stage", el("div", "rail", felt), dock.root),
    talk.root,
  );

  /** @param {Table} table */
  function draw(table) {
    const layout = layouts.get(table.game) ?? table.game.view();
    layouts.set(table.game, layout);
    const about = subtitle(table);
    root.dataset.game = table.rules.game;
    redraw(title, [table.room, about], () => [
      el("h1", {}, playerName(table.room)),
      el("p", {}, ...about.map((part, index) => el("span", {}, `${index ? " · " : ""}${part}`))),
    ]);
    if (layout.root.parentNode !== felt) felt.replaceChildren(layout.root);
    layout.draw(table);
    dock.draw(table);
    talk.draw();
    fairness.draw();
  }
  return { root, draw, focus: () => dock.root.focus() };
}
