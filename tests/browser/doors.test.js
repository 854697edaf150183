// What a real browser gets where it does not belong.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { newProfile, OTHER_HOST } from "./support/browser.js";
import { Server } from "./support/server.js";

const opensSocket = (page, url) =>
  page.evaluate(
    (address) =>
      new Promise((settle) => {
        const socket = new WebSocket(address);
        socket.onopen = () => settle(true);
        socket.onerror = () => settle(false);
      }),
    `${url.replace("http", "ws")}/ws`,
  );

test("only the server's own page can open its WebSocket", async (t) => {
  const server = await new Server(t).start();
  const page = await (await newProfile(t)).newPage();
  const otherSite = createServer((_, response) => response.end("another site"));
  await once(otherSite.listen(0, "127.0.0.1"), "listening");
  t.after(() => otherSite.close());

  await page.goto(server.url);
  assert.equal(await opensSocket(page, server.url), true);
  await page.goto(`http://127.0.0.1:${otherSite.address().port}`);
  assert.equal(await opensSocket(page, server.url), false);

  const renamed = server.url.replace("127.0.0.1", OTHER_HOST);
  assert.equal((await page.goto(renamed)).status(), 403);
  assert.equal(await opensSocket(page, renamed), false);
});

test("a browser on the terminals' port is pointed to the page", async (t) => {
  const server = await new Server(t).start();
  const page = await (await newProfile(t)).newPage();
  await page.goto(`http://127.0.0.1:${server.port}`);
  assert.ok(`${page.url()} ${await page.content()}`.includes(server.url));
});
