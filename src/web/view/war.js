// The table for War: two piles, and the latest battle between them.

import { cardBack } from "../art/card.js";
import { el, redraw } from "../dom.js";
import { mySeat } from "../model/state.js";
import { counted } from "../model/words.js";
import { playerName } from "./controls.js";
import { FACE_DOWN, fanView, verdict } from "./hand.js";
import { flyIn } from "./motion.js";
import { avatar, plateView } from "./plate.js";

/** @import { Table } from "../model/table.js" */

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
    const size = table.war?.piles.get(name ?? "") ?? 0;
    const battle = table.war?.battle;
    root.ariaLabel = seat && seat === mySeat() ? "Your seat" : `${name ?? "Nobody"}'s seat`;
    root.classList.toggle("beaten", battle !== undefined && battle.winner !== name);
    pile.style.setProperty("--cards", String(size));
    pile.classList.toggle("bare", size === 0);
    count.textContent = counted(size, "card");
    redraw(front, [table.round, table.war?.battles, name, battle], () => {
      const [first, ...later] = battle && name ? (battle.cards[name] ?? []) : [];
      const fan = fanView((card) => flyIn(card, pile));
      if (first) fan.draw([first, ...later.flatMap((up) => [FACE_DOWN, FACE_DOWN, FACE_DOWN, up])]);
      return [fan.root];
    });
    plate.root.hidden = !seat;
    stranger.hidden = Boolean(seat);
    if (seat) plate.draw(seat, table);
    redraw(stranger, name ?? "", () => [avatar(name ?? "?"), playerName(name ?? "Free seat")]);
  }
  return { root, draw };
}

/** @param {Table} table */
function report({ war, rules, seats }) {
  const decided = (mySeat() ?? seats[0])?.hands[0];
  const { winner, pot, wars } = war?.battle ?? {};
  const taken = pot && `${wars ? "War! " : ""}${winner ?? "Nobody"} takes ${pot}`;
  const number = `Battle ${war?.battles}${rules.battles ? ` of ${rules.battles}` : ""}`;
  return [
    el("span", "number", war?.battles ? number : `Aces are ${rules.aces}`),
    el("strong", {}, taken || "War"),
    mySeat() && decided?.outcome && verdict(decided),
  ];
}

export function warView() {
  const [far, near] = [sideView("far"), sideView("near")];
  const [words, share] = [el("div", "report"), el("div", "share")];
  const root = el("div", "layout war", far.root, el("div", "middle", words, share), near.root);

  /** @param {Table} table */
  function draw(table) {
    const names = table.war ? [...table.war.piles.keys()] : table.seats.map(({ player }) => player);
    const mine = names.find((name) => name === mySeat()?.player) ?? names[0];
    const theirs = names.find((name) => name !== mine);
    near.draw(table, mine);
    far.draw(table, theirs);
    const [own = 1, other = 1] = [mine, theirs].map((name) => table.war?.piles.get(name ?? ""));
    share.style.setProperty("--share", String(own / (own + other)));
    const outcomes = table.seats.map((seat) => seat.hands[0]?.outcome);
    redraw(words, [table.war, table.rules, outcomes], () => report(table));
  }
  return { root, draw };
}
