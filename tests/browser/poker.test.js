// Hold'em, from stacked decks: a card each from the button's left, twice round, and then the board.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, EVERY_SIZE } from "./support/browser.js";
import { Person } from "./support/person.js";
import { cardroom, Server } from "./support/server.js";

const boardOf = (person) => person.page.getByRole("group", { name: "Board" });

/** In any form that the page has for a card. */
async function assertNeverHad(person, hidden) {
  const kept = await person.page.evaluate(() => {
    dispatchEvent(new Event("pagehide"));
    return [
      document.documentElement.outerHTML,
      ...Object.values({ ...localStorage, ...sessionStorage }),
    ];
  });
  assert.match(kept.join(), /"type":"dealt"/);
  assert.doesNotMatch(kept.join(), hidden);
}

test("two phones and a terminal play a side pot, with a reload on each street", async (t) => {
  const server = await new Server(t).start("--stack", "KH QH AH KS QS AS  2C 7D 9S 3H 4D");
  const [ann, bob] = [await Person.arrive(t), await Person.arrive(t)];
  const [kings, queens, aces] = [
    /"K[HS]"|king of/,
    /"Q[HS]"|Q[hs]Q[hs]|queen of/,
    /"A[HS]"|ace of/,
  ];
  await ann.page.goto(server.url);
  await ann.press("New room");
  await ann.field("Your name").fill("ann");
  await ann.field("Room name").fill("den");
  await ann.field("Other options").fill("turn=600 wait=600");
  await ann.inspect("new-poker");
  await ann.press("Open the room");
  await ann.sees("Invite your friends, then start");
  await bob.sitAt(`${server.url}/r/den`, "bob");
  const cat = await server.terminal("JOIN cat den");
  await ann.seatOf("cat").waitFor();
  await ann.press("Menu", "Set a stack");
  await ann.sheet.getByLabel("Player").selectOption("cat");
  await ann.field("Chips").fill("100");
  await ann.press("Set the stack", "Start");

  async function reload(person, cards, hidden) {
    await boardOf(person)
      .locator(`.fan:has(> :nth-child(${cards})), :scope:has(.fan:empty)`)
      .first()
      .waitFor();
    await person.page.reload();
    await person.mine.getByRole("img", { name: / of / }).nth(1).waitFor();
    assert.equal((await person.cards(boardOf(person))).length, cards);
    for (const cards of hidden) await assertNeverHad(person, cards);
  }

  await cat.moves("cat", "ALLIN");
  await bob.press("Call 90");
  await reload(ann, 0, [queens, aces]);
  await ann.sees("Your turn: 95 to call");
  await ann.field("Raise to how much").fill("150");
  await ann.press("Raise to 150");
  await ann.sees("from 190 to 1,000", ann.dock.getByRole("alert"));
  await ann.field("Raise to how much").fill("200");
  await ann.press("Raise to 200");
  // The call that he chose ahead was for less.
  await bob.on("Your turn: 190 to call", "Call 190");

  await bob.sees("Main 300");
  await bob.press("Check/fold");
  await reload(bob, 3, [kings, aces]);
  await bob.sees("Side 200");
  await bob.dock.getByRole("button", { name: "Check/fold", pressed: true }).waitFor();
  await bob.seatOf("ann").getByRole("timer").waitFor();
  await bob.inspect("ahead");
  await ann.press("Check");

  await ann.sees("Turn: 3 of hearts", ann.speech);
  await reload(ann, 4, [queens, aces]);
  await ann.press("½ pot");
  await ann.tap("Bet 250", 2);
  await bob.on("250 to call", "Call 250");

  await bob.sees("River: 4 of diamonds", bob.speech);
  await reload(bob, 5, [kings, aces]);
  await bob.press("Check/fold");
  await ann.dock.getByRole("slider").press("End");
  await ann.press("All in 550");

  await ann.sees("You won 250");
  await ann.page.reload();
  await ann.sees("cat takes 300");
  assert.equal(await ann.page.locator("link[href$='seats.css']").count(), 1);
  const marked = await ann.page
    .locator(".winning")
    .evaluateAll((all) => all.map((c) => c.ariaLabel));
  const best = ["4 of diamonds", "7 of diamonds", "9 of spades", "ace of hearts", "ace of spades"];
  assert.deepEqual(marked.sort(), best);
  await ann.press("Menu", "Ledger");
  assert.deepEqual(await ann.rows(), [
    ["1", "ann", "1,000", "1,250", "+250"],
    ["2", "cat", "100", "300", "+200"],
    ["3", "bob", "1,000", "550", "−450"],
  ]);
  await ann.inspect("ledger");

  await ann.press("Close", "Menu", "Earlier hands", "Step on");
  await ann.sees("Your cards: king of hearts and king of spades", ann.sheet);
  await ann.press("Step on");
  await ann.sees("cat: raise to 100, all in", ann.sheet);
  await ann.inspect("log");
  const history = readFileSync(await ann.download("Download all hands", server.folder), "utf8");
  assert.match(history, /^\[1\]\n.*KhKs.*\?\?\?\?/s);
  assert.doesNotMatch(history, queens);
  await assertNeverHad(ann, queens);

  await bob.press("Show my cards");
  await ann.press("Close");
  await ann.seatOf("bob").getByRole("img", { name: "queen of spades" }).waitFor();
});

test("a tournament is played to its end, by a phone, a keyboard and a terminal", async (t) => {
  const server = await new Server(t).start("--stack", "AH KH QH AS KS QS  2C 7D 9S 3H 4D");
  const cat = await server.terminal(
    "JOIN cat cup holdem levels=1 stack=100 players=3 turn=600 wait=600",
  );
  const [ann, bob] = [await Person.arrive(t, { viewport: DESKTOP }), await Person.arrive(t)];
  await bob.sitAt(`${server.url}/r/cup`, "bob");
  await ann.sitAt(`${server.url}/r/cup`, "ann");
  const { keyboard } = ann.page;

  await ann.sees("Your turn: 10 to call");
  await bob.sees("Level 1 · 5/10");
  await bob.sees("10/20 next hand");
  await ann.inspect("tournament");
  await keyboard.press("c");
  await cat.moves("cat", "ALLIN");
  await bob.on("90 to call", "Call all in 90");
  await ann.sees("Your turn: 90 to call");
  await keyboard.press("f");
  await bob.sees("You are out");
  await bob.page.reload();
  await bob.sees("You are out");

  // Read now, since the page keeps only its latest sentences.
  await ann.sees("You have 90.", ann.speech);
  const said = await ann.speech.locator("p").allTextContents();
  assert.deepEqual(said.slice(said.findIndex((line) => line.startsWith("Hand 1"))).slice(0, 17), [
    "Hand 1, level 1. ann has the button.",
    "cat: small blind of 5.",
    "bob: big blind of 10.",
    "Your cards: queen of hearts and queen of spades.",
    "Your turn. The pot is 15: fold, call 10, raise to between 20 and 100. You have 600 seconds.",
    "You: call 10.",
    "cat: raise to 100, all in.",
    "bob: call 100, all in.",
    "Your turn. The pot is 210: fold, call 90. You have 600 seconds.",
    "You: fold.",
    "cat: ace of hearts and ace of spades.",
    "bob: king of hearts and king of spades.",
    "Flop: 2 of clubs, 7 of diamonds and 9 of spades.",
    "Turn: 3 of hearts.",
    "River: 4 of diamonds.",
    "cat takes 210 with a pair: ace of spades, ace of hearts, 9 of spades, 7 of diamonds and 4 of diamonds.",
    "You have 90.",
  ]);

  // Only the first deck is stacked. From here on ann moves all in, and cat calls.
  await cat.hears({ type: "round_end" });
  cat.forget();
  async function nextHand() {
    await ann.button("Next hand").waitFor();
    await keyboard.press("b");
    await cat.send("AGAIN");
  }
  await nextHand();
  await ann.sees("Hand 2, level 2. cat has the button.", ann.speech);
  let event = await cat.hears({ type: "turn" });
  while (event.type === "turn" || event.scores.filter(({ chips }) => chips > 0).length > 1) {
    if (event.type === "round_end") {
      await nextHand();
    } else if (event.player === "cat") {
      await cat.send(event.call ? "CALL" : "CHECK");
    } else {
      await ann.sees("Your turn");
      for (const key of event.max ? "4r" : "c") await keyboard.press(key);
    }
    event = await cat.hears({ type: "turn" }, { type: "round_end" });
  }
  const first = event.scores.find(({ chips }) => chips === 300).player;
  await bob.sees(`${first} wins the tournament`);
  await ann.sees(`${first} wins the tournament`);
  const ranks = (await bob.rows()).map((row) => row.slice(0, 2).join(" "));
  assert.deepEqual(ranks, [`1 ${first}`, `2 ${first === "ann" ? "cat" : "ann"}`, "3 bob"]);
  await bob.inspect("tournament-over");
});

test("no number or card is clipped or covered at nine seats, with eight pots", async (t) => {
  const holes = "AH KH QH JH TH 9H 8H 7H 6H  AS KS QS JS TS 9S 8S 7S 6S";
  const server = await new Server(t).start("--stack", `${holes}  2C 2D 2S 3C 4D`);
  const rules = "holdem blinds=1000/2000 ante=250 stack=250000 turn=600 wait=600";
  const names = [
    "Wilhelmina_the_Great",
    "bob",
    "cat",
    "ann",
    "Ελένη",
    "dev",
    "علی",
    "Maximilian",
    "ivy",
  ];
  const ann = await Person.arrive(t);
  const host = await server.terminal(`JOIN ${names[0]} den ${rules}`, "PAUSE");
  const others = new Map([[names[0], host]]);
  for (const name of names.slice(1)) {
    if (name === "ann") await ann.sitAt(`${server.url}/r/den`, name);
    else others.set(name, await server.terminal(`JOIN ${name} den`));
  }
  for (const [index, name] of names.entries())
    await host.send(`STACK ${name} ${100_000 + 12_345 * index}`);
  await host.send("PAUSE OFF");

  await others.get("cat").moves("cat", "CALL");
  await ann.press("Call 2,000");
  for (const name of [...names.slice(4), ...names.slice(0, 3)])
    await others.get(name).moves(name, name === "ivy" ? "CALL" : "ALLIN");
  await ann.sees("134,785 to call");
  await ann.inspect("nine", EVERY_SIZE);
  await ann.press("Call all in 134,785");
  await ann.sees(/^You (won|lost)/);
  assert.equal(await ann.page.locator(".pots > *").count(), 8);
  await ann.inspect("nine-shown", EVERY_SIZE);
});

test("the shield checks each card across a reload, and catches one that is swapped", async (t) => {
  const server = await new Server(t).start("--rules", "holdem turn=600 wait=600");
  const ann = await Person.arrive(t);
  let isCheating = false;
  await ann.page.routeWebSocket("**/ws", (page) => {
    const swap = (_, start, suit) => start + (suit === "H" ? "S" : "H");
    const forged = (text) => text.replace(/("type":"board".*?"cards":\[".)(.)/, swap);
    page.connectToServer().onMessage((text) => page.send(isCheating ? forged(text) : text));
  });
  await ann.sitAt(`${server.url}/r/main`, "ann");
  const bob = await server.terminal("JOIN bob");
  await bob.moves("bob", "ALLIN");
  await ann.sees("990 to call");
  await ann.page.reload();
  await ann.press("Fold");
  await bob.send("SHOW");
  await ann.press("1 deck matched");
  await ann.sees("Matched: 4 cards seen");
  await ann.sees("· cut by you");
  await cardroom("verify", await ann.download("Save the transcript", server.folder));

  isCheating = true;
  await bob.send("AGAIN");
  await ann.press("Close", "Next hand", "Call 5");
  await bob.moves("bob", "CHECK");
  await ann.press("A deck did not match");
  await ann.sees(/is not card 5 of the sealed deck/, ann.sheet);
});
