// The main path in Firefox and WebKit: each game is played through a reload, read and proved.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertLegible, DESKTOP, newProfile, PHONE, SIDEWAYS } from "./support/browser.js";
import { PATIENCE_MS, Server } from "./support/server.js";
import { webKitPage } from "./support/webkit.js";

const ENGINES = {
  Firefox: async (t) => (await newProfile(t, { engine: "firefox" })).newPage(),
  WebKit: webKitPage,
};

/** Runs in the page: waits for an element with those words, and fills it in or presses it. */
async function use({ selector, words, text, patience }) {
  const fits = (one) =>
    new RegExp(`^${words}(?![a-z])`).test(one.getAttribute("aria-label") ?? one.textContent);
  const isLive = (one) => one.getClientRects().length > 0 && !one.closest("[inert]");
  for (
    const from = Date.now();
    Date.now() < from + patience;
    await new Promise((go) => setTimeout(go, 20))
  ) {
    const found = [...document.querySelectorAll(selector)].find((one) => fits(one) && isLive(one));
    if (!found) continue;
    if (text) Object.assign(found, { value: text }).dispatchEvent(new Event("input"));
    else found.click();
    return;
  }
  throw new Error(`no ${selector} with "${words}" in: ${document.body.textContent}`);
}

function visitorOn(page, engine) {
  const find = (selector, words, text) =>
    page.evaluate(use, { selector, words, text, patience: PATIENCE_MS });
  return {
    press: (words) => find("button", words),
    sees: (words) => find("p, span", words),
    async sitAt(url, name) {
      await page.goto(url);
      if (name) await find("[name=name]", "", name);
      await find("button", "Sit down");
      await find("[role=group]", "Your seat");
    },
    fill: (label, text) => find("input", label, text),
    async look(name) {
      for (const size of [DESKTOP, SIDEWAYS, PHONE]) {
        await page.setViewportSize(size);
        await assertLegible(page, `${engine}-${name}`);
      }
      const dockLeft = await page.evaluate(() => document.querySelector(".dock").offsetLeft);
      assert.equal(dockLeft, 0, "the dock is below the table again, once the phone is upright");
    },
  };
}

for (const [engine, open] of Object.entries(ENGINES)) {
  test(`${engine} plays each game`, async (t) => {
    const server = await new Server(t).start(
      "--rules",
      "classic aces=1 naturals=no reshuffle=always",
    );
    const page = await open(t);
    const ann = visitorOn(page, engine);

    await ann.sitAt(`${server.url}/r/main`, "ann");
    await ann.sees("Your turn");
    await page.reload();
    await ann.press("Stand");
    await ann.press("Play again");
    await ann.sees("Your turn");
    await ann.look("blackjack");
    await ann.press("Stand");
    await ann.press("2 shoes matched");

    await server.terminal("JOIN bob duel war battles=3");
    await ann.sitAt(`${server.url}/r/duel`);
    await ann.sees("Your turn");
    await ann.look("war");

    const cat = await server.terminal("JOIN cat den holdem turn=600 wait=600");
    await ann.sitAt(`${server.url}/r/den`);
    await ann.fill("Raise to how much", "35");
    await ann.look("holdem");
    await ann.press("Raise to 35");
    await cat.moves("cat", "CALL", "ALLIN");
    await ann.sees("Your turn: 965 to call");
    await page.reload();
    await ann.press("Call all in 965");
    await ann.sees("(You won|You lost|Waiting for the next hand)");
    await ann.look("showdown");
    await ann.press("\\d decks? matched");
    await ann.sees("Matched: 9 cards seen");
  });
}
