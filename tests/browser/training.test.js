// Blackjack for someone who is practising.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EVERY_SIZE } from "./support/browser.js";
import { Person } from "./support/person.js";
import { Server } from "./support/server.js";

async function seatedAt(t, rules, stack) {
  const server = await new Server(t).start("--rules", `${rules} turn=600`, "--stack", stack);
  const ann = await Person.arrive(t);
  await ann.sitAt(`${server.url}/r/main`, "ann");
  return ann;
}

test("a hint names the best move, and the coach and the review name a mistake", async (t) => {
  const server = await new Server(t).start("--stack", "6C 6H 5S TD 9H KD");
  const ann = await Person.arrive(t);
  await ann.sitAt(`${server.url}/r/casino`, "ann");
  await ann.press("Menu");
  await ann.inspect("menu");
  await ann.flick("Coach", true);
  await ann.press("Close");

  await ann.bet(5);
  await ann.sees(/10.+500/, ann.dock.getByRole("alert"));
  await ann.inspect("refusal");
  await ann.bet(10);
  await ann.on("Your turn: 11", "Hint");
  await ann.sees(/\+68\.\d%/, ann.dock.locator(".best.double"));
  await ann.inspect("hint", EVERY_SIZE);
  await ann.use(ann.dock.getByRole("button", { name: "Hit" }));
  await ann.sees("On 11 against 6, double was better by basic strategy");
  await ann.on("Your turn: 20", "Stand");
  await ann.sees("You won 10");

  await ann.press("Menu", "Your mistakes");
  await ann.sees("Double, not hit", ann.sheet);
  await ann.inspect("review");
});

test("a count is checked, changes the advice, and ends at the cut card", async (t) => {
  const stack = "2C 2H 3S 3D 4H 4S 5H 5S 6H 6S  AC 9H 7S 8D";
  const ann = await seatedAt(t, "casino decks=1 reshuffle=40", stack);
  await ann.bet(10);
  for (const total of [5, 9, 13]) await ann.on(`Your turn: ${total}`, "Hit");
  await ann.on("Your turn: 18", "Stand");
  await ann.sees("You won 10");
  await ann.sees("cut in 2");

  // Ten low cards have been shown.
  await ann.press("Menu", "Count the shoe");
  for (const [count, verdict] of [
    ["-1", "Not quite. The running count is +10"],
    ["+10", "Right! The running count is +10, and the true count +12.4"],
  ]) {
    await ann.field("Your running count").fill(count);
    await ann.press("Check");
    await ann.sees(verdict, ann.sheet);
  }
  await ann.sees("the next round wins", ann.sheet);
  await ann.inspect("count");
  await ann.press("Close", "Menu");
  await ann.flick("Coach", true);
  await ann.flick("Advise by the cards left", true);
  await ann.page.reload();

  // 16 of the 39 unseen cards are tens, so insurance wins (16 - 23 / 2) / 39 of a bet.
  await ann.bet(10);
  await ann.on("Your turn: insurance?", "Hint");
  await ann.sees("By the count, insure. Basic strategy: decline");
  await ann.use(ann.dock.getByRole("button", { name: "Decline" }));
  await ann.sees("insure was better by the count (−11.5%). Basic strategy: decline");
  await ann.sees("cut card out");
  await ann.inspect("both", EVERY_SIZE);
  await ann.on("Your turn: 16", "Surrender");
  await ann.sees("You lost 5");
  await ann.sees("Basic strategy: hit. The next round gets a new shoe", ann.dock);
  await ann.inspect("spent", EVERY_SIZE);
});

test("the chart marks the hand, and a drill keeps a European table's rules", async (t) => {
  const rules = "casino hole=none surrender=early charlie=5 hit-split-aces=yes";
  const ann = await seatedAt(t, rules, "4C TH 2S 2D 2H 2C 9D");
  await ann.bet(10);
  await ann.sees("Your turn: 12");
  assert.deepEqual(await ann.cards(ann.dealer), ["4 of clubs"]);
  await ann.press("Menu", "Strategy chart");
  const mine = ann.sheet.getByRole("row").filter({ hasText: "your hand" });
  assert.equal(await mine.getByRole("rowheader").innerText(), "12");
  assert.match(await mine.getByRole("cell").nth(2).innerText(), /your hand/);
  await ann.inspect("chart", EVERY_SIZE);
  await ann.press("Close");
  for (const total of [12, 14, 16]) await ann.on(`Your turn: ${total}`, "Hit");
  await ann.sees("Charlie", ann.mine);
  await ann.inspect("charlie", EVERY_SIZE);

  await ann.press("Menu", "Drill");
  await ann.inspect("drills");
  await ann.press("Pairs");
  await ann.sees("pairs drill");
  await ann.page.getByRole("img", { name: "No hole card" }).waitFor({ state: "attached" });
  await ann.press("Menu");
  await ann.sheet.getByRole("switch", { name: "Coach", checked: true }).waitFor();
});
