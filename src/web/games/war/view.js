// The table for War: two piles, and the latest battle between them.

import { cardBack } from "../../art/card.js";
import { el, redraw } from "../../dom.js";
import { mySeat } from "../../model/state.js";
import { playerName } from "../../view/controls.js";
import { FACE_DOWN, fanView, verdict } from "../../view/fan.js";
import { flyIn } from "../../view/motion.js";
import { avatar, plateView } from "../../view/plate.js";
import { feltOf } from "./felt.js";

/** @import { Table } from "../../model/table.js" */

/** @param {string} kind */
function sideView(kind) {
  const count = el("span", "total");
  const pile = el("div", "pile", cardBack(), count);
  const [front, plate, stranger] = [el("div", "front"), plateView(), el("div", "plate")];
  const root = el(
    "div",
    { class: `side ${kind}`, role: "group" },
    pile,
    front,
    plate.root,
    stranger,
  );

  /** @param {Table} table @param {string | undefined} name */
  function draw(table, name) {
    const seat = table.seats.find(({ player }) => player === name);
    const size = feltOf(table).piles.get(name ?? "") ?? 0;
    const battle = feltOf(table).battle;
    root.ariaLabel = seat && seat === mySeat() ? "Your seat" : `${name ?? "Nobody"}'s seat`;
    root.classList.toggle("beaten", battle !== undefined && battle.winner !== name);
    pile.style.setProperty("--cards", String(size));
    pile.classList.toggle("bare", size === 0);
    redraw(count, size, () => [String(size), el("small", {}, size === 1 ? " card" : " cards")]);
    redraw(front, [table.round, feltOf(table).battles, name, battle], () => {
      const [first, ...later] = battle && name ? (battle.cards[name] ?? []) : [];
      const fan = fanView((card) => flyIn(card, pile));
      if (first) fan.draw([first, ...later.flatMap((up) => [FACE_DOWN, FACE_DOWN, FACE_DOWN, up])]);
      return [fan.root];
    });
    plate.root.hidden = !seat;
    stranger.hidden = Boolean(seat);
    if (seat) plate.draw(seat, table, seat.ready ? { text: "Ready", kind: "major" } : undefined);
    redraw(stranger, name ?? "", () => [avatar(name ?? "?"), playerName(name ?? "Free seat")]);
  }
  return { root, draw };
}

/** @param {Table} table */
function report(table) {
  const [war, { rules }, decided] = [feltOf(table), table, mySeat()?.result];
  const { winner, pot, wars } = war.battle ?? {};
  const taken = pot && `${wars ? "War! " : ""}${winner ?? "Nobody"} takes ${pot}`;
  const number = `Battle ${war.battles}${rules.battles ? ` of ${rules.battles}` : ""}`;
  return [
    el("span", "number", war.battles ? number : `Aces are ${rules.aces}`),
    el("strong", {}, taken || "War"),
    decided && verdict(decided),
  ];
}

export function warView() {
  const [far, near] = [sideView("far"), sideView("near")];
  const [words, share] = [el("div", "report"), el("div", "share")];
  const root = el("div", "layout war", far.root, el("div", "middle", words, share), near.root);

  /** @param {Table} table */
  function draw(table) {
    const { piles } = feltOf(table);
    const names = piles.size > 0 ? [...piles.keys()] : table.seats.map(({ player }) => player);
    const mine = names.find((name) => name === mySeat()?.player) ?? names[0];
    const theirs = names.find((name) => name !== mine);
    near.draw(table, mine);
    far.draw(table, theirs);
    const [own = 1, other = 1] = [mine, theirs].map((name) => piles.get(name ?? ""));
    share.style.setProperty("--share", String(own / (own + other)));
    const outcomes = table.seats.map((seat) => seat.result);
    redraw(words, [feltOf(table), table.rules, outcomes], () => report(table));
  }
  return { root, draw };
}
