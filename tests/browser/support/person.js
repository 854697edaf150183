// Someone who uses the page as a screen reader would: by roles and names.

import assert from "node:assert/strict";
import { join } from "node:path";
import { assertAccessible, assertLegible, newProfile, SIDEWAYS } from "./browser.js";

const AIMING_MS = 550;

export class Person {
  /** The open sheet, or else the whole page. */
  #front;

  /** The test fails if their page logs an error, which a breach of its security policy does too. */
  static async arrive(t, options) {
    const profile = await newProfile(t, options);
    const errors = [];
    profile.on("weberror", (error) => errors.push(error.error().stack));
    profile.on("console", (message) => {
      const isLostConnection = /^WebSocket connection to|net::ERR_/.test(message.text());
      if (message.type() === "error" && !isLostConnection) errors.push(message.text());
    });
    t.after(() => assert.deepEqual(errors, []));
    return new Person(await profile.newPage());
  }

  constructor(page) {
    this.page = page;
    this.#front = page.locator("dialog[open], body:not(:has(dialog[open]))");
    this.sheet = page.getByRole("dialog");
    this.dealer = page.getByRole("group", { name: "Dealer", exact: true });
    this.mine = page.getByRole("group", { name: "Your seat" });
    this.dock = page.getByRole("region", { name: "Your play" });
    this.chat = page.getByRole("group", { name: "Messages" });
    this.speech = page.getByRole("log");
  }

  seatOf(name) {
    return this.page.getByRole("group", { name: `${name}'s seat` });
  }

  button(name) {
    return this.#front.getByRole("button", { name, exact: true });
  }

  field(label) {
    return this.#front.getByRole("textbox", { name: label, exact: true });
  }

  /** By the keyboard, since the page ignores a tap that comes sooner than a person could aim it. */
  async press(...names) {
    for (const name of names) await this.use(this.button(name));
  }

  use(control) {
    return this.#explained(control.and(this.page.locator(":not([inert] *)")).press("Enter"));
  }

  /** As a finger does: with time to aim, and then as often as asked. */
  async tap(name, taps = 1) {
    const control = this.button(name);
    await control.hover();
    await this.page.waitForTimeout(AIMING_MS);
    const { x, y, width, height } = await control.boundingBox();
    for (let tap = 0; tap < taps; tap++) await this.page.mouse.click(x + width / 2, y + height / 2);
  }

  async flick(name, checked) {
    await this.use(this.sheet.getByRole("switch", { name }));
    await this.sheet.getByRole("switch", { name, checked }).waitFor();
  }

  async sitAt(url, name) {
    await this.page.goto(url);
    if (name) await this.field("Your name").fill(name);
    await this.press("Sit down");
    await this.mine.waitFor();
  }

  async bet(chips) {
    await this.field("Chips to bet").fill(String(chips));
    await this.press("Bet");
  }

  /** Waits for the dock to say so, and makes the move. */
  async on(status, move) {
    await this.sees(status, this.dock);
    await this.press(move);
  }

  sees(text, within = this.page.locator("body > :not(.spoken)")) {
    return this.#explained(within.getByText(text).filter({ visible: true }).first().waitFor());
  }

  /** A failure says what was on the screen instead. */
  #explained(attempt) {
    return attempt.catch(async (error) => {
      const shown = (await this.page.locator("body").allInnerTexts())[0].replace(/\s*\n/g, " | ");
      error.stack += `\nOn the screen: ${shown}`;
      throw error;
    });
  }

  cards(within) {
    return within.getByRole("img").evaluateAll((cards) => cards.map((card) => card.ariaLabel));
  }

  /** The cells of the table in front. */
  async rows() {
    await this.#front.getByRole("row").first().waitFor();
    const rows = await this.#front.getByRole("row").allInnerTexts();
    return rows.slice(1).map((row) => row.trim().split(/\s+/));
  }

  /** Presses that button, and gives the path of the file that it saves. */
  async download(name, folder) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    const path = join(folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  moves() {
    return this.dock.locator(".move").allTextContents();
  }

  /** Checks the screen at each size, and goes back to their own. */
  async inspect(name, sizes = [this.page.viewportSize()]) {
    const own = this.page.viewportSize();
    for (const size of sizes) {
      await this.page.setViewportSize(size);
      await assertLegible(this.page, name);
      if (size !== SIDEWAYS) await assertAccessible(this.page, name);
    }
    await this.page.setViewportSize(own);
  }
}
