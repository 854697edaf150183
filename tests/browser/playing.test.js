// Whole games, from stacked shoes: the dealer's up card, two for each player, the hole card, the draws.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, EVERY_SIZE } from "./support/browser.js";
import { Person } from "./support/person.js";
import { Server } from "./support/server.js";

test("a friend is dealt in with a name and one tap, and fetches no other game", async (t) => {
  const server = await new Server(t).start("--stack", "6C 5H 7S 8D TD 9S");
  const ann = await Person.arrive(t, { hasTouch: true, isMobile: true });
  const fetched = [];
  ann.page.on("request", (request) => fetched.push(new URL(request.url())));

  await ann.page.goto(server.url);
  await ann.field("Your name").fill("Mary Ann");
  await ann.tap("Play now");
  await ann.sees("Your turn: 12");
  await ann.sees("Mary_Ann", ann.mine);
  assert.deepEqual(await ann.moves(), ["Hit", "Stand"]);
  await ann.inspect("classic");

  await ann.press("Hit");
  await ann.on("Your turn: 20", "Stand");
  await ann.sees("You won");
  assert.deepEqual(await ann.cards(ann.dealer), ["6 of clubs", "10 of diamonds", "9 of spades"]);
  assert.deepEqual([...new Set(fetched.map(({ origin }) => origin))], [server.url]);
  const games = fetched.flatMap(({ pathname }) => pathname.match(/games\/(\w+)\//)?.[1] ?? []);
  assert.deepEqual([...new Set(games)], ["blackjack"]);
});

test("two browsers and a terminal play a round with insurance, a split and a double", async (t) => {
  const server = await new Server(t).start(
    ...["--rules", "casino turn=600 wait=600"],
    ...["--stack", "AC 8H KD 9C 8S 6H QS 7D 3H KH TS JC"],
  );
  const [ann, bob] = [await Person.arrive(t), await Person.arrive(t, { viewport: DESKTOP })];
  await ann.sitAt(`${server.url}/r/main`, "ann");
  await bob.sitAt(`${server.url}/r/main`, "bob");
  const cat = await server.terminal("JOIN cat", "BET 40");

  await ann.press("Add 25", "Add 5");
  await ann.inspect("betting");
  await ann.press("Bet");
  await bob.bet(100);
  await ann.sees("Your turn: insurance?");
  assert.deepEqual(await ann.moves(), ["Insure", "Decline"]);
  assert.deepEqual(await ann.cards(ann.dealer), ["ace of clubs", "face-down card"]);
  await ann.inspect("insurance");
  await ann.press("Insure");
  await bob.on("Your turn: insurance?", "Decline");
  await cat.moves("cat", "DECLINE");

  await ann.on("Your turn: 16", "Split");
  await ann.sees("Your turn: hand 1 has 11");
  await bob.sees("Waiting for ann");
  await bob.seatOf("ann").getByRole("timer").waitFor();
  await ann.press("Double");
  await ann.on("Your turn: hand 2 has 18", "Stand");
  await bob.on("Your turn: 16", "Hit");
  await cat.moves("cat", "STAND");

  // The dealer has 18. Ann's 21 wins 60, her 18 pushes, and her insurance loses 15.
  await ann.sees("You won 45");
  await bob.sees("You lost 100");
  const paid = await bob.page.locator(".verdict").allTextContents();
  assert.deepEqual(paid.sort(), ["Bust −100", "Push ", "Win +40", "Win +60"]);
  assert.deepEqual(await bob.cards(bob.dealer), ["ace of clubs", "7 of diamonds"]);
  await ann.sees("1,045", ann.mine);
  const { scores } = await cat.hears({ type: "round_end" });
  assert.deepEqual(
    scores.map(({ chips }) => chips),
    [1045, 900, 1040],
  );
  await ann.inspect("paid");
});

test("War is flipped by hand through a tie, then by itself to the end", async (t) => {
  const stack = "7H 7S 2H 2S 3H 3S 4H 4S KH 5S AH 6S QH 8S";
  const server = await new Server(t).start("--rules", "war battles=3 turn=600", "--stack", stack);
  const ann = await Person.arrive(t);
  await ann.sitAt(`${server.url}/r/main`, "ann");
  await ann.sees("Waiting for more players");
  const bob = await server.terminal("JOIN bob", "FLIP");

  await ann.on("Your turn", "Flip");
  await ann.sees("War! ann takes 10");
  await ann.sees("31 cards", ann.mine);
  await ann.sees("21 cards", ann.seatOf("bob"));
  await ann.inspect("war", EVERY_SIZE);

  await bob.send("AUTO");
  await ann.on("Your turn", "Auto");
  await ann.sees("You won", ann.dock);
  await ann.sees("33 cards", ann.mine);
  await ann.sees("You ended with the larger pile");

  await bob.send("AGAIN");
  await ann.press("Play again");
  await ann.sees("Your turn");
  await bob.send("LEAVE");
  await ann.sees("Your opponent left the game");
});

test("the keyboard alone plays a hand, and a screen reader is told all of it", async (t) => {
  const server = await new Server(t).start("--stack", "6C 5H 7S 8D TD 9S");
  const ann = await Person.arrive(t, { viewport: DESKTOP });
  const { keyboard } = ann.page;
  const tabTo = async (target) => {
    await target.waitFor();
    for (let tabs = 0; tabs < 20; tabs++) {
      await keyboard.press("Tab");
      if (await target.evaluate((one) => one === document.activeElement)) return;
    }
    assert.fail(`Tab does not reach ${target}`);
  };
  await ann.page.goto(`${server.url}/r/simple`);
  await tabTo(ann.field("Your name"));
  await keyboard.type("ann\n");
  await ann.sees("Your turn: 12");
  await keyboard.press("h");
  await ann.sees("Your turn: 20");
  await tabTo(ann.button("Stand"));
  await keyboard.press("Enter");
  await ann.sees("You won");

  assert.deepEqual((await ann.speech.locator("p").allTextContents()).slice(-11), [
    "You sat down.",
    "Round 1.",
    "dealer: 6 of clubs, 6.",
    "You: 5 of hearts, 5.",
    "You: 7 of spades, 12.",
    "Your turn, with 12 against the 6 of clubs: hit, stand.",
    "You: 8 of diamonds, 20.",
    "Your turn, with 20 against the 6 of clubs: hit, stand.",
    "dealer: 10 of diamonds, 16.",
    "dealer: 9 of spades, 25.",
    "You: Win.",
  ]);
  await ann.inspect("simple", [DESKTOP]);

  await tabTo(ann.button("Menu"));
  await keyboard.press("Enter");
  await ann.sheet.waitFor();
  await keyboard.press("Escape");
  await ann.sheet.waitFor({ state: "hidden" });
});

test("a missed deal, a timeout and a lost seat are said on the table", async (t) => {
  const server = await new Server(t).start(
    ...[
      "--rules",
      "casino turn=1 wait=1",
      "--stack",
      `9C TH 8D 7S ${"9C TH TS 8D 8H 8S ".repeat(4)}`,
    ],
  );
  const bob = await server.terminal("JOIN bob");
  const ann = await Person.arrive(t);
  await ann.sitAt(`${server.url}/r/main`, "ann");
  const round = async () => {
    await bob.send("BET 10");
    await bob.hears({ type: "round_end" });
  };
  await round();
  await ann.sees("This round was dealt without you", ann.dock);
  await ann.bet(10);
  await round();
  await ann.sees("Your time ran out, so you had to stand", ann.dock);
  await ann.inspect("timeout", EVERY_SIZE);
  await round();
  await ann.sees("You missed three rounds, and lost your seat", ann.dock);
  await ann.press("Take a seat", "Sit down");
  await ann.mine.waitFor();
});
