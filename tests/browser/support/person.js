// Someone who uses the page as a screen reader would: by roles and names.

import assert from "node:assert/strict";
import { DESKTOP, inspect, newProfile, PHONE } from "./browser.js";

export class Person {
  /** The open sheet, or else the whole page. */
  #front;

  /** The test fails if their page logs an error, which a breach of its security policy does too. */
  static async arrive(t, options) {
    const profile = await newProfile(t, options);
    const errors = [];
    profile.on("weberror", (error) => errors.push(error.error().stack));
    profile.on("console", (message) => {
      const isLostConnection = message.text().startsWith("WebSocket connection to");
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

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  async flick(name, checked) {
    await this.sheet.getByRole("switch", { name }).click();
    await this.sheet.getByRole("switch", { name, checked }).waitFor();
  }

  async sitAt(url, name) {
    await this.page.goto(url);
    await this.field("Your name").fill(name);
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
    return within.getByText(text).filter({ visible: true }).first().waitFor();
  }

  cards(within) {
    return within.getByRole("img").evaluateAll((cards) => cards.map((card) => card.ariaLabel));
  }

  moves() {
    return this.dock.locator(".move").allTextContents();
  }

  /** Checks the screen at each size, and goes back to their own. */
  async inspect(name, sizes = [PHONE, DESKTOP]) {
    const own = this.page.viewportSize();
    for (const size of sizes) {
      await this.page.setViewportSize(size);
      await inspect(this.page, name);
    }
    await this.page.setViewportSize(own);
  }
}
