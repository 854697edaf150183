// Every way to lose the table, and to find it again.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Person } from "./support/person.js";
import { Relay } from "./support/relay.js";
import { Server } from "./support/server.js";

/** Ann has 5 against a 9, and each hit adds 2. */
async function inMidHand(t) {
  const server = await new Server(t).start("--stack", "9C 2H 3S TD 2D 2C 2S");
  const network = await Relay.open(t, () => server.url);
  const ann = await Person.arrive(t);
  await ann.sitAt(`${network.url}/r/casino`, "ann");
  await ann.bet(50);
  await ann.sees("Your turn: 5");
  return { server, network, ann };
}

test("a hand goes on after a reload, a cut connection and a sleep", async (t) => {
  const { network, ann } = await inMidHand(t);
  const backAgain = () => ann.page.getByText("Reconnecting").waitFor({ state: "hidden" });

  await ann.page.reload();
  await ann.sees("Your turn: 5");
  assert.deepEqual(await ann.cards(ann.dealer), ["9 of clubs", "face-down card"]);
  await ann.press("Hit");
  await ann.sees("Your turn: 7");

  network.cut();
  await ann.sees("The connection was lost. Reconnecting");
  await ann.inspect("lost");
  network.mend();
  await backAgain();
  await ann.press("Hit");
  await ann.sees("Your turn: 9");

  // The socket still looks open to both ends, and only a probe can tell. Without the one on
  // waking, that would take 35 seconds.
  network.strand();
  const anotherSocket = ann.page.waitForEvent("websocket", { timeout: 25_000 });
  await ann.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await anotherSocket;
  await backAgain();
  await ann.press("Hit");
  await ann.on("Your turn: 11", "Stand");
  await ann.sees("You lost 50");
  assert.equal((await ann.cards(ann.mine)).length, 5);
});

test("a second tab takes over, and the first says so and does not fight back", async (t) => {
  const { ann } = await inMidHand(t);
  let sockets = 0;
  ann.page.on("websocket", () => sockets++);
  const second = new Person(await ann.page.context().newPage());
  await second.page.goto(ann.page.url());
  await ann.sees("You are playing in another tab");
  await ann.inspect("replaced");

  await ann.page.evaluate(() => {
    document.dispatchEvent(new Event("visibilitychange"));
    dispatchEvent(new Event("online"));
  });
  await second.on("Your turn: 5", "Hit");
  await second.sees("Your turn: 7");
  assert.equal(sockets, 0);

  await ann.press("Play here");
  await ann.sees("Your turn: 7");
  await second.sees("You are playing in another tab");
});

test("a phone that wakes stays away while its player is on another device", async (t) => {
  const { server, network, ann } = await inMidHand(t);
  network.cut();
  await ann.sees("Reconnecting");
  const key = await ann.page.evaluate(() => localStorage.getItem("cardroom.key"));
  const laptop = await server.terminal(`RESUME ${key}`);
  network.mend();
  await ann.sees("You are playing in another tab, or on another device");
  await laptop.moves("ann", "HIT");
  await ann.press("Play here");
  await ann.sees("Your turn: 7");
});

test("a turn is held through a reload, and a round that ended meanwhile is told", async (t) => {
  const server = await new Server(t).start(
    ...["--rules", "casino turn=600 wait=600 rounds=1 players=2", "--stack", "9C 5H TS 6S TH 8D"],
  );
  const network = await Relay.open(t, () => server.url);
  const ann = await Person.arrive(t);
  await ann.sitAt(`${network.url}/r/den`, "ann");
  const bob = await server.terminal("JOIN bob den", "BET 10");
  await ann.bet(500);
  await ann.sees("Your turn: 11");
  await ann.page.reload();
  await ann.on("Your turn: 11", "Stand");
  await ann.page.reload();
  await ann.seatOf("bob").getByRole("timer").waitFor();

  network.cut();
  await bob.hears({ type: "left", player: "ann" });
  await ann.sees("Reconnecting");
  await bob.moves("bob", "STAND");
  await bob.send("SAY you missed it");
  network.mend();
  await ann.sees("bob wins the match");
  await ann.press("Back to the table");
  await ann.sees("While you were away, you lost 500", ann.dock);
  assert.deepEqual(await ann.cards(ann.dealer), ["9 of clubs", "8 of diamonds"]);
  await ann.inspect("missed");
  await ann.press("Chat");
  await ann.sees("you missed it", ann.chat);
});

test("after a stop or a crash, a guest is back in their private room, with their chips", async (t) => {
  const flags = ["--rules", "casino", "--stack", "9C TH KS 8D"];
  const server = await new Server(t).start(...flags);
  const ann = await Person.arrive(t);
  await ann.sitAt(`${server.url}/r/den#plum`, "ann");
  for (const [signal, banner, chips] of [
    ["SIGTERM", "The server has stopped", "1,070"],
    ["SIGKILL", "Reconnecting", "1,140"],
  ]) {
    await ann.bet(70);
    await ann.on("Your turn: 20", "Stand");
    await ann.sees("You won 70");
    await server.stop(signal);
    await ann.sees(banner);
    await server.start(...flags);
    await ann.page.getByText(banner).waitFor({ state: "hidden" });
    await ann.sees(chips, ann.mine);
    await assert.rejects(server.terminal("JOIN bob den"), /password/);
  }
});

test("a file that does not load leaves a sentence, and a way to try again", async (t) => {
  const server = await new Server(t).start();
  const ann = await Person.arrive(t);
  await ann.page.route(/dock\.css$/, (route) => route.abort(), { times: 1 });
  await ann.page.goto(`${server.url}/r/main#plum`);
  await ann.sees("The page has not loaded yet");
  await ann.page.getByRole("link", { name: "Reload" }).click();
  await ann.page.route(/blackjack\/view\.js$/, (route) => route.abort(), { times: 1 });
  assert.ok(ann.page.url().endsWith("#plum"));
  await ann.sitAt(`${server.url}/r/war`, "ann");
  await ann.press("Chat");
  await ann.field("Say something").fill("/JOIN ann classic");
  await ann.press("Send");
  await ann.sees("Part of the page did not load");
  await ann.press("Reload", "Back to classic");
  await ann.dealer.waitFor();
});

test("a registered player logs in on another device, and finds their chips and history", async (t) => {
  const server = await new Server(t).start("--stack", "9C TH KS 8D  AC 5H 6S KD");
  const [phone, laptop] = [await Person.arrive(t), await Person.arrive(t)];
  await phone.sitAt(`${server.url}/r/casino`, "ann");
  await phone.press("Menu", "Account");
  await phone.inspect("account");
  await phone.field("Choose a password").fill("plum-pudding");
  await phone.press("Register");
  await phone.sees("Your name and chips are kept");
  await phone.bet(20);
  await phone.on("Your turn: 20", "Stand");
  await phone.sees("You won 20");
  await phone.bet(20);
  await phone.press("Insure");
  await phone.sees("You broke even");

  await laptop.page.goto(server.url);
  await laptop.press("Account");
  await laptop.field("Name").fill("ann");
  await laptop.field("Password").fill("fig-pudding");
  await laptop.press("Log in");
  await laptop.sees("wrong", laptop.sheet.getByRole("alert"));
  await laptop.field("Password").fill("plum-pudding");
  await laptop.press("Log in");
  await laptop.sees("Welcome back, ann");

  await laptop.page.reload();
  await laptop.sees("1,020", laptop.mine);
  await laptop.press("Menu", "History");
  await laptop.sees("+20", laptop.sheet);
  await laptop.sees("Broke even", laptop.sheet);
  const dealt = ["10 of hearts", "king of spades", "9 of clubs", "8 of diamonds"];
  assert.deepEqual((await laptop.cards(laptop.sheet)).slice(4), dealt);
  await laptop.inspect("history");

  await phone.press("Play here");
  await laptop.sees("You are playing in another tab, or on another device");
});
