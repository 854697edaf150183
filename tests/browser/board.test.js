// The rankings on a wall.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP } from "./support/browser.js";
import { Person } from "./support/person.js";
import { cardroom, Server } from "./support/server.js";

test("the board follows the play, and ten rows fill a screen in large letters", async (t) => {
  const server = await new Server(t).start("--rules", "casino", "--stack", "9C TH KS 8D");
  const board = await Person.arrive(t, { viewport: DESKTOP });
  await board.page.goto(`${server.url}/board/`);
  await board.sees("Nobody is ranked yet");

  const names = "ann bob cat dev eve fay gus hal ivy Wilhelmina_the_Great".split(" ");
  for (const [index, name] of names.entries()) {
    const bet = `BET ${Math.min(100, 110 - 10 * index)}`;
    await server.terminal(`JOIN ${name} room${index}`, "REGISTER", bet, "STAND");
  }
  await board.sees("+20");
  assert.deepEqual((await board.rows()).slice(0, 3), [
    ["1", "ann", "1", "+100"],
    ["1", "bob", "1", "+100"],
    ["3", "cat", "1", "+90"],
  ]);
  await board.inspect("board");
  const last = await board.page.getByRole("row").nth(10).boundingBox();
  assert.ok(last.height > DESKTOP.height / 18 && last.y + last.height <= DESKTOP.height);
});

test("a contest is shown live, with the time left, until it closes", async (t) => {
  const server = new Server(t);
  const keys = await server.enrol("Ada", "Grace", "Alan");
  const endingIn = (minutes) => {
    const until = new Date(Date.now() + minutes * 60_000).toISOString();
    return ["--rules", "casino", "--contest", `rounds=20 names=yes until=${until}`];
  };
  await server.start(...endingIn(90));
  const board = await Person.arrive(t, { viewport: DESKTOP });
  await board.page.goto(`${server.url}/board`);
  await board.sees("Nobody has finished an attempt yet");
  const clock = board.page.getByRole("timer");
  await board.sees(/^1:[23]\d:\d\d left$/, clock);
  await clock.filter({ hasNotText: await clock.textContent() }).waitFor();

  await cardroom("bot", "--port", `${server.port}`, "--attempt", "--key", keys.get("Ada"));
  await board.sees("benchmark");
  await board.sees("0 of 3 have finished");
  assert.deepEqual(await board.rows(), [["–", "Ada", "benchmark", "0", "0.00"]]);
  await board.inspect("contest");

  await server.stop();
  await server.start(...endingIn(-1));
  await board.sees("Closed", clock);
});

test("a league shows its progress, and then who beat whom, with 33 rows on a screen", async (t) => {
  const server = new Server(t);
  const keys = await server.enrol(...Array.from({ length: 30 }, (_, index) => `Student${index}`));
  await server.start("--rules", "holdem", "--contest", "rounds=2");
  const board = await Person.arrive(t, { viewport: { width: 1920, height: 1080 } });
  await board.page.goto(`${server.url}/board`);
  const students = [...keys].filter(([name]) => name.startsWith("Student"));
  const bots = [];
  for (const [, key] of students) bots.push(await server.terminal(`RESUME ${key}`, "ATTEMPT"));
  await board.sees("30 bots connected");

  await server.admin("LEAGUE");
  await board.sees(/\d+ of 528 matches played/);
  await board.page.getByRole("progressbar").waitFor();
  for (const bot of bots) await bot.send("LEAVE");
  await board.sees("finished");
  const rows = await board.rows();
  const points = rows.reduce((sum, row) => sum + Number(row[2]), 0);
  assert.deepEqual([rows.length, points], [33, 2 * 528]);
  const count = (outcome) => board.page.locator(`td.${outcome}`).count();
  const [won, drew, lost] = await Promise.all(["won", "drew", "lost"].map(count));
  assert.deepEqual([won, won + drew + lost], [lost, 33 * 32]);
  assert.ok(rows.every((row) => row[4].startsWith("±") && !row[1].includes("Student")));
  await board.inspect("league");
  const last = await board.page.getByRole("row").last().boundingBox();
  assert.ok(last.y + last.height <= 1080);
});
