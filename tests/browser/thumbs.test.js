// A thumb gets what it aimed at, once, and nothing is destroyed without a question.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Person } from "./support/person.js";
import { Server } from "./support/server.js";

test("a double tap does one thing, whatever comes up under it", async (t) => {
  const server = await new Server(t).start(
    ...["--rules", "casino turn=600 wait=600", "--stack", "9C 2H TS 3S TH TD 4D"],
  );
  const ann = await Person.arrive(t);
  const sent = [];
  ann.page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
  await ann.sitAt(`${server.url}/r/den`, "ann");
  const bob = await server.terminal("JOIN bob den");
  const cat = await server.terminal("JOIN cat den", "SITOUT");

  await ann.tap("Add 25", 2);
  await ann.tap("Bet", 2);
  await ann.sees("Waiting for bob");
  await ann.dock.getByRole("timer").waitFor();
  await ann.tap("Take back bet", 2);
  await ann.bet(10);
  await bob.send("BET 10");
  await ann.tap("Hit", 2);
  await ann.on("Your turn: 9", "Stand");
  await bob.moves("bob", "STAND");

  await ann.tap("Menu", 2);
  await ann.press("People");
  await ann.tap("Kick: bob", 2);
  await ann.sees("Kick bob out?");
  await ann.inspect("confirm");
  await ann.tap("Kick", 2);
  await ann.sees("You kicked bob out");
  await ann.press("Let back: bob");
  await ann.sees("bob may come back");
  await cat.send("AGAIN");
  assert.deepEqual(
    sent.filter((command) => /^(BET|HIT|STAND|KICK)/.test(command)),
    ["BET 50", "BET OFF", "BET 10", "HIT 1", "STAND 2", "KICK bob", "KICK bob OFF"],
  );
});

test("an account is given up, rekeyed, logged out of or deleted only on a second word", async (t) => {
  const server = await new Server(t).start("--rules", "casino");
  await server.terminal("JOIN Ann", "PASSWORD two plain words", "LEAVE");
  const ann = await Person.arrive(t);
  const logIn = async () => {
    await ann.field("Password").fill("two plain words");
    await ann.press("Log in");
  };
  await ann.page.goto(`${server.url}/r/main`);
  await ann.field("Your name").fill("Ann");
  await ann.press("Sit down", "It is mine: log in");
  await ann.inspect("login");
  await logIn();
  await ann.sees("Welcome back, Ann");

  await ann.press("Account");
  await ann.use(ann.sheet.getByText("Your key", { exact: true }));
  const key = await ann.field("Key").inputValue();
  await ann.press("Replace the key", "Replace it");
  await ann.sees("You have a new key");
  await assert.rejects(server.terminal(`RESUME ${key}`), /key/);

  const other = new Person(await ann.page.context().newPage());
  await other.page.goto(server.url);
  await ann.sees("You are playing in another tab");
  await other.press("Account", "Log out");
  await other.sees("Log out?");
  await other.press("Log out");
  await ann.field("Your name").fill("guest");
  await other.page.close();

  await ann.press("Sit down", "Menu", "Account");
  await ann.use(ann.sheet.getByText("Log in as someone else"));
  await ann.field("Name").fill("Ann");
  await logIn();
  await ann.sees("Give up guest?");
  await ann.press("Log in anyway", "Account", "Delete my account", "Cancel");
  await assert.rejects(server.terminal("JOIN Ann"), /registered/);
  await ann.press("Delete my account", "Delete for good");
  await ann.sees("The account of Ann is deleted");
  await server.terminal("JOIN Ann");
});
