// The browser, and the checks that every screen has to pass.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium, firefox } from "playwright-core";
import { illegible } from "./legible.js";
import { PATIENCE_MS } from "./server.js";

export const PHONE = { width: 360, height: 640 };
export const SIDEWAYS = { width: 640, height: 360 };
export const DESKTOP = { width: 1440, height: 900 };
export const EVERY_SIZE = [PHONE, SIDEWAYS, DESKTOP];

/** A name for loopback that a browser trusts no more than a LAN address. */
export const OTHER_HOST = "table.test";

const { CHROMIUM, ENGINE = "chromium", SCREENSHOTS, UNBUILT } = process.env;
const onPath = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

const LAUNCHERS = {
  chromium: () =>
    chromium.launch({
      executablePath: CHROMIUM ?? onPath("chromium"),
      args: [
        "--disable-gpu",
        "--disable-quic",
        `--host-resolver-rules=MAP ${OTHER_HOST} 127.0.0.1`,
      ],
    }),
  firefox: () =>
    firefox.launch({
      channel: "moz-firefox",
      executablePath: onPath("firefox-esr"),
      firefoxUserPrefs: { "network.dns.localDomains": OTHER_HOST, "ui.prefersReducedMotion": 1 },
    }),
};

const browsers = new Map();
after(() => Promise.all([...browsers.values()].map(async (browser) => (await browser).close())));

/** A browser profile of its own, which lasts as long as the test. */
export async function newProfile(t, { engine = ENGINE, ...options } = {}) {
  if (!browsers.has(engine)) browsers.set(engine, LAUNCHERS[engine]());
  const browser = await browsers.get(engine);
  const still = engine === "chromium" ? { reducedMotion: "reduce" } : {};
  const profile = await browser.newContext({ viewport: PHONE, ...still, ...options });
  t.after(() => profile.close());
  profile.setDefaultTimeout(PATIENCE_MS);
  if (UNBUILT) await profile.route("**/static/**", fromSource);
  return profile;
}

function fromSource(route) {
  const name = route.request().url().split("/static/")[1];
  return route.fulfill({ path: join(import.meta.dirname, "../../../src/web", name) });
}

/** Every number and card can be read, and nothing sticks out sideways. */
export async function assertLegible(page, name) {
  await page.evaluate(async () => {
    await new Promise((go) => setTimeout(go));
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
  });
  const title = `${name}-${await page.evaluate(() => `${innerWidth}x${innerHeight}`)}`;
  if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${title}.png`) });
  const faults = await page.evaluate(illegible);
  assert.deepEqual(
    faults.map((fault) => `${title}: ${fault}`),
    [],
  );
  const overhang = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok(overhang <= 0, title);
}

/** axe finds nothing. */
export async function assertAccessible(page, name) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"], preload: false }),
  );
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html }) => `${name}, ${id}: ${html}`),
  );
  assert.deepEqual(found, []);
}
