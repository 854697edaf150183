// What the eye gets: a full table at each size, and the pace of the dealing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, SIDEWAYS } from "./support/browser.js";
import { Person } from "./support/person.js";
import { Server } from "./support/server.js";

const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

/** All that has to be seen, and whose it is. */
const measure = (page) =>
  page
    .locator(":is(.dealer, .spot) :is(.card, .facts > *, .plate), .dock button")
    .evaluateAll((all) =>
      all
        .filter((one) => one.checkVisibility())
        .map((one) => ({
          ...one.getBoundingClientRect().toJSON(),
          what: one.ariaLabel ?? one.textContent,
          whose: one.closest("[role=group], section").ariaLabel,
          isCard: one.matches(".card"),
        })),
    );

async function assertFits(person, name) {
  for (const size of [PHONE, SIDEWAYS, DESKTOP]) {
    await person.page.setViewportSize(size);
    await person.inspect(name, [size]);
    const boxes = await measure(person.page);
    const faults = boxes.flatMap((box) => {
      const isInside = box.left >= 0 && box.right <= size.width;
      const covered = boxes.find((other) => other.whose !== box.whose && overlap(box, other));
      return [
        !(isInside && box.top >= 0 && box.bottom <= size.height) && "is off the screen",
        box.isCard && box.width < 18 && "is too small",
        covered && `covers ${covered.what}`,
      ].flatMap((fault) => (fault ? [`${box.whose}: ${box.what} ${fault}`] : []));
    });
    assert.deepEqual(faults, [], `${name} at ${size.width}x${size.height}`);
  }
}

test("seven seats with split hands fit a phone, either way up, and a desktop", async (t) => {
  const deal = "6D  9H KS 7C 8H AS 5D 2C  9S QH 7H 8S KD 6C 3H  TC";
  const draws = "TD JH  7D 7S KC QS JD TH  8D 3C KH TS JS  9C  2D 4S 3D 5H  2H";
  const server = await new Server(t).start(
    ...["--rules", "casino turn=600 wait=600"],
    ...["--stack", `${deal} ${draws}`],
  );
  const plays = new Map([
    ["bob", ["SPLIT", "STAND", "STAND"]],
    ["Wilhelmina_the_Great", ["STAND"]],
    ["cat", ["SPLIT", "SPLIT", "SPLIT", "STAND", "STAND", "STAND", "STAND"]],
    ["ann", []],
    ["Ελένη", []],
    ["dev", ["DOUBLE"]],
    ["علی", ["HIT", "HIT", "HIT", "HIT", "STAND"]],
  ]);
  const ann = await Person.arrive(t);
  const others = new Map();
  for (const name of plays.keys()) {
    if (name === "ann") await ann.sitAt(`${server.url}/r/main`, name);
    else others.set(name, await server.terminal(`JOIN ${name}`));
  }
  const play = async (...names) => {
    for (const name of names) await others.get(name).moves(name, ...plays.get(name));
  };
  for (const [index, other] of [...others.values()].entries()) {
    await other.send(`BET ${[25, 500, 10, 150, 60, 35][index]}`);
  }
  await ann.bet(100);

  await play("bob", "Wilhelmina_the_Great", "cat");
  await ann.press("Split");
  await ann.on("Your turn: hand 1 has 16", "Split");
  await ann.on("Your turn: hand 1 has 11", "Double");
  await ann.sees("Your turn: hand 2 has 18");
  await assertFits(ann, "seven");

  await ann.press("Stand");
  await ann.on("Your turn: hand 3 has 18", "Stand");
  await play("dev", "علی");
  await ann.sees("You won 200");
  await assertFits(ann, "seven-paid");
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
