// Hold'em's own entries in the menu.

import { el } from "../../dom.js";
import { isOwner, mySeat, news } from "../../model/state.js";
import { amount } from "../../model/words.js";
import { closeSheet, confirm, openSheet } from "../../sheets/sheet.js";
import { field, form, input, menuItem, select, submit } from "../../view/controls.js";
import { oneWord } from "../../wire/entering.js";
import { order, server } from "../../wire/session.js";
import { openLog } from "./log.js";

/** @import { Table } from "../../model/table.js" */

/** @param {Table} table */
export const hasRebuys = ({ rules }) => (rules.rebuys ?? (rules.levels ? 0 : 1)) > 0;

/** @param {string} command @param {string} outcome */
async function orderAndTell(command, outcome) {
  await order(command);
  closeSheet();
  news.tell(outcome);
}

/** @param {Table} table */
function topUp({ rules }) {
  const price = `From the next hand you have ${amount(rules.stack ?? 1000)}. The ledger counts the difference as bought.`;
  confirm({ question: "Top up?", price, verb: "Top up" }, () =>
    orderAndTell("REBUY", "Your stack is topped up."),
  );
}

/** @param {Table} table */
function openStacks({ seats }) {
  /** @param {(name: string) => string} typed */
  function set(typed) {
    const chips = oneWord(typed("chips"), "number of chips");
    return orderAndTell(
      `STACK ${typed("player")} ${chips}`,
      `${typed("player")} now has ${chips}.`,
    );
  }
  const names = seats.map(({ player }) => /** @type {[string, string]} */ ([player, player]));
  const fields = [
    field("Player", select("player", names)),
    field("Chips", input({ name: "chips", inputmode: "numeric" })),
  ];
  openSheet("Set a stack", [
    el(
      "p",
      "hint",
      "Only between hands, so pause first. Everyone is told, and the ledger counts the difference as bought.",
    ),
    form("", set, el("div", "pairs", ...fields), submit("Set the stack")),
  ]);
}

function openOdds() {
  const percent = (share = 0) => `${Math.round(share * 100)}%`;
  openSheet("Your odds", async () => {
    const { equity, pot_odds: odds } = await server.ask("HINT", "hint");
    return [
      el("p", {}, `Against random hands, yours wins ${percent(equity)} of the time.`),
      Boolean(odds) && el("p", {}, `A call has to win ${percent(odds)} of the time to pay.`),
    ];
  });
}

/** @param {Table} table */
export function holdemMenu(table) {
  const [seat, { rules, seats }] = [mySeat(), table];
  const isAlone = seats.every((other) => other === seat || other.player.includes("#"));
  return [
    menuItem("clock", "Earlier hands", () => openLog(table)),
    seat && hasRebuys(table) && menuItem("plus", "Top up", () => topUp(table)),
    seat?.turn && (rules.hints || isAlone) && menuItem("bulb", "Your odds", openOdds),
    isOwner() && !rules.levels && menuItem("chips", "Set a stack", () => openStacks(table)),
  ];
}
