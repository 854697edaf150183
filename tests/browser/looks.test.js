// What the eye gets: a full table at each size, and the pace of the dealing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EVERY_SIZE, PHONE } from "./support/browser.js";
import { Person } from "./support/person.js";
import { Server } from "./support/server.js";

test("no number or card is clipped or covered at seven seats, with insurance and splits", async (t) => {
  const deal = "AD  9H KS 7C 8H AS 5D 2C  9S QH 7H 8S KD 6C 3H  7C";
  const draws = "TD JH  7D 7S KC QS JD TH  8D 3C KH TS JS  9C  2D 4S 3D 5H";
  const server = await new Server(t).start(
    ...["--rules", "casino turn=600 wait=600"],
    ...["--stack", `${deal} ${draws}`],
  );
  const plays = new Map([
    ["bob", [325, "SPLIT", "STAND", "STAND"]],
    ["Wilhelmina_the_Great", [500, "STAND"]],
    ["cat", [215, "SPLIT", "SPLIT", "SPLIT", "STAND", "STAND", "STAND", "STAND"]],
    ["ann", []],
    ["Ελένη", [155]],
    ["dev", [375, "DOUBLE"]],
    ["علی", [500, "HIT", "HIT", "HIT", "HIT", "STAND"]],
  ]);
  const ann = await Person.arrive(t);
  const others = new Map();
  for (const name of plays.keys()) {
    if (name === "ann") await ann.sitAt(`${server.url}/r/main`, name);
    else others.set(name, await server.terminal(`JOIN ${name}`));
  }
  const play = async (...names) => {
    for (const name of names) await others.get(name).moves(name, ...plays.get(name).slice(1));
  };
  for (const [name, other] of others) await other.send(`BET ${plays.get(name)[0]}`);
  await ann.bet(200);
  const insuring = [...others].map(([name, other]) => other.moves(name, "INSURE"));
  await Promise.all([...insuring, ann.press("Insure")]);

  await play("bob", "Wilhelmina_the_Great", "cat");
  await ann.press("Split");
  await ann.on("Your turn: hand 1 has 16", "Split");
  await ann.on("Your turn: hand 1 has 11", "Double");
  await ann.sees("Your turn: hand 2 has 18");
  await ann.sees("Ins. −250", ann.seatOf("علی"));
  await ann.inspect("seven", EVERY_SIZE);

  await ann.press("Stand");
  await ann.on("Your turn: hand 3 has 18", "Stand");
  await play("dev", "علی");
  // The dealer has 18. Her 21 wins 400, her two 18s push, and her insurance loses 100.
  await ann.sees("You won 300");
  await ann.inspect("seven-paid", EVERY_SIZE);

  // The check itself has to notice.
  await ann
    .seatOf("dev")
    .locator(".plate")
    .evaluate((plate) => {
      plate.style.cssText = "width: 30px; min-width: 0; translate: 0 -40px";
    });
  await assert.rejects(ann.inspect("spoilt", [PHONE]), /meets dev|is clipped/);
});

/** Each card that comes onto the table from now on, with the page's clock and whether it moves. */
const watchCards = (page) =>
  page.evaluate(() => {
    window.dealt = [];
    new MutationObserver(() => {
      for (const card of document.querySelectorAll(".hand .card")) {
        if (!window.dealt.some((seen) => seen.card === card)) {
          window.dealt.push({ card, at: performance.now() });
        }
      }
    }).observe(document.body, { childList: true, subtree: true });
    window.moved = 0;
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...frames) {
      window.moved += 1;
      return animate.apply(this, frames);
    };
  });

test("cards come one at a time, and fly only for those who want motion", async (t) => {
  const server = await new Server(t).start("--stack", "2C TH 9S 3D 4D 8D");
  for (const [reducedMotion, flights] of [
    ["no-preference", 3],
    ["reduce", 0],
  ]) {
    const ann = await Person.arrive(t, { reducedMotion });
    await ann.sitAt(`${server.url}/r/${reducedMotion}`, reducedMotion);
    await ann.sees("Your turn: 19");
    await watchCards(ann.page);
    await ann.press("Stand");
    await ann.sees("You won");

    const times = await ann.page.evaluate(() => window.dealt.map(({ at }) => at));
    assert.equal(new Set(times.slice(-3)).size, 3);
    assert.equal(await ann.page.evaluate(() => window.moved), flights);
  }
});

test("the dealing hurries, so that a turn is never shown more than a second late", async (t) => {
  const stack = "9C 2H 2S 2D 2C 3H 3S 3D 4H 4S 4D 4C 5H 5S 5D";
  const server = await new Server(t).start("--rules", "casino turn=600 wait=600", "--stack", stack);
  const ann = await Person.arrive(t);
  await ann.page.clock.install();
  await ann.sitAt(`${server.url}/r/main`, "ann");
  const bob = await server.terminal("JOIN bob", ...Array(5).fill("BOT"), "BET 10");
  await ann.seatOf("bot#7").waitFor();

  await ann.page.clock.pauseAt(Date.now() + 600_000);
  await ann.bet(10);
  await bob.hears({ type: "turn", player: "ann" });
  // Chat is not paced, so once this shows, the page has heard the whole deal.
  await bob.send("SAY dealt");
  await ann.sees("bob: dealt");
  assert.deepEqual(await ann.moves(), []);
  await ann.page.clock.runFor(1050);
  assert.deepEqual((await ann.moves()).slice(0, 2), ["Hit", "Stand"]);
});
