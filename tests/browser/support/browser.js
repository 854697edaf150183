// Chromium, and the checks that every screen has to pass.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const PHONE = { width: 360, height: 640 };
export const SIDEWAYS = { width: 640, height: 360 };
export const DESKTOP = { width: 1440, height: 900 };

/** A name for loopback that a browser trusts no more than a LAN address. */
export const OTHER_HOST = "table.test";

/** Only a failing test waits this long. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

const { CHROMIUM, SCREENSHOTS, UNBUILT } = process.env;
const onPath = () => execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();

const browser = await chromium.launch({
  executablePath: CHROMIUM ?? onPath(),
  args: ["--disable-gpu", "--disable-quic", `--host-resolver-rules=MAP ${OTHER_HOST} 127.0.0.1`],
});
after(() => browser.close());

/** A browser profile of its own, which lasts as long as the test. */
export async function newProfile(t, options = {}) {
  const profile = await browser.newContext({
    viewport: PHONE,
    reducedMotion: "reduce",
    ...options,
  });
  t.after(() => profile.close());
  profile.setDefaultTimeout(PATIENCE_MS);
  if (UNBUILT) await profile.route("**/static/**", fromSource);
  return profile;
}

function fromSource(route) {
  const name = route.request().url().split("/static/")[1];
  return route.fulfill({ path: join(import.meta.dirname, "../../../src/web", name) });
}

/** axe finds nothing serious, and nothing sticks out sideways. */
export async function inspect(page, name) {
  const { width, height } = page.viewportSize();
  const title = `${name}-${width}x${height}`;
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map((a) => a.finished)));
  if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${title}.png`) });

  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ resultTypes: ["violations"], preload: false }),
  );
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  const found = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  assert.deepEqual(found, [], title);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, title);
}
