// The page's own check of each shoe.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { OTHER_HOST } from "./support/browser.js";
import { Person } from "./support/person.js";
import { Relay } from "./support/relay.js";
import { cardroom, Server } from "./support/server.js";

/** Whatever the cards, the player has one turn, and then the shoe is revealed. */
const ONE_ROUND_A_SHOE = ["--rules", "classic aces=1 naturals=no reshuffle=always"];

const saveTranscript = (person, server) => person.download("Save the transcript", server.folder);

test("each shoe is cut and matches, across a reload, and verify agrees", async (t) => {
  const server = await new Server(t).start(...ONE_ROUND_A_SHOE);
  const ann = await Person.arrive(t);
  await ann.sitAt(`${server.url}/r/main`, "ann");
  await ann.press("Stand", "Play again");
  await ann.sees("Your turn");
  await ann.page.reload();
  await ann.press("Stand", "2 shoes matched");
  assert.equal(await ann.sheet.getByText("· cut by you").count(), 2);
  await ann.inspect("fair");

  const path = await saveTranscript(ann, server);
  await cardroom("verify", path);
  const key = await ann.page.evaluate(() => localStorage.getItem("cardroom.key"));
  assert.ok(key && !readFileSync(path, "utf8").includes(key));
});

test("a game of War is followed from pile to pile", async (t) => {
  const server = await new Server(t).start("--rules", "war battles=40");
  const ann = await Person.arrive(t);
  await ann.sitAt(`${server.url}/r/main`, "ann");
  await ann.press("Play the dealer", "Auto", "1 shoe matched");
  await cardroom("verify", await saveTranscript(ann, server));
});

test("a player who comes back under another name keeps their seat, and the game checks", async (t) => {
  const server = await new Server(t).start("--rules", "war battles=6 turn=0");
  const ann = await Person.arrive(t);
  await ann.sitAt(`${server.url}/r/main`, "ann");
  const bob = await server.terminal("JOIN bob main", "FLIP");
  const { key } = await bob.hears({ type: "key" });
  await ann.press("Flip");
  await bob.hears({ type: "battle" });
  bob.hangUp();
  await ann.sees("Away", ann.seatOf("bob"));
  await server.terminal("JOIN bob elsewhere");
  await server.terminal(`RESUME ${key}`, "AUTO");
  await ann.seatOf("bob2").waitFor();
  assert.equal(await ann.seatOf("bob").count(), 0);
  await ann.press("Chat");
  await ann.sees("bob came back, as bob2.");
  await ann.press("Chat", "Auto", "1 shoe matched");
  await cardroom("verify", await saveTranscript(ann, server));
});

test("a card that is swapped on its way is caught, by the page and by verify", async (t) => {
  const server = await new Server(t).start(...ONE_ROUND_A_SHOE);
  const ann = await Person.arrive(t);
  const dealersCard = /("type":"card","player":"dealer","card":".)(.)/;
  await ann.page.routeWebSocket("**/ws", (page) => {
    let isSwapped = false;
    const swap = (_, start, suit) => {
      isSwapped = true;
      return start + (suit === "H" ? "S" : "H");
    };
    page
      .connectToServer()
      .onMessage((text) => page.send(isSwapped ? text : text.replace(dealersCard, swap)));
  });
  await ann.sitAt(`${server.url}/r/main`, "ann");
  await ann.press("Stand", "A shoe did not match");
  await ann.sees(/Card 1 is the .+ by the seed, but the .+ was dealt/, ann.sheet);
  await ann.inspect("unfair");
  const path = await saveTranscript(ann, server);
  await assert.rejects(cardroom("verify", path), /card 1 is .. by the seed, but .. was dealt/);
});

test("over plain http from another machine, all works, and the check too", async (t) => {
  const server = new Server(t);
  const network = await Relay.open(t, () => server.url);
  const site = `http://${OTHER_HOST}:${network.port}`;
  await server.start(...ONE_ROUND_A_SHOE, "--public-url", site);
  const ann = await Person.arrive(t);
  await ann.sitAt(`${site}/r/main`, "ann");
  assert.ok(await ann.page.evaluate(() => !crypto.subtle && !navigator.clipboard));

  await ann.press("Stand", "Invite", "Copy: Link");
  await ann.sees("Copied");
  await ann.press("Close", "Chat");
  await ann.field("Say something").press("ControlOrMeta+V");
  assert.equal(await ann.field("Say something").inputValue(), `${site}/r/main`);

  await ann.press("Close chat", "1 shoe matched");
  await ann.sees("· cut by you");
  await cardroom("verify", await saveTranscript(ann, server));
});

test("a contest's shoes, which are not revealed, raise no alarm", async (t) => {
  const server = new Server(t);
  const keys = await server.enrol("Ada");
  await server.start(...ONE_ROUND_A_SHOE, "--contest", "rounds=2");
  const ada = await Person.arrive(t);
  await ada.page.goto(server.url);
  await ada.press("Account");
  await ada.use(ada.sheet.getByText("I have a key"));
  await ada.field("Key").fill(keys.get("Ada"));
  await ada.press("Use this key", "Play now", "Stand", "Chat");
  await ada.field("Say something").fill("/ATTEMPT");
  await ada.press("Send", "Close chat", "Deal me in", "Stand", "Play again", "Stand");
  await ada.sees("Attempt finished");
  await ada.button("1 shoe matched").waitFor();
});

test("whoever is kicked and let back, or finds their room reopened, raises no alarm", async (t) => {
  const server = await new Server(t).start(...ONE_ROUND_A_SHOE);
  const bob = await server.terminal("JOIN bob den players=2");
  const ann = await Person.arrive(t);
  await ann.sitAt(`${server.url}/r/den`, "ann");
  await bob.moves("bob", "STAND");
  await ann.press("Stand");
  await ann.button("1 shoe matched").waitFor();

  await bob.send("KICK ann", "AGAIN");
  await bob.moves("bob", "STAND");
  await bob.send("KICK ann OFF", "SITOUT");
  await ann.press("Sit down", "Stand");
  await ann.button("2 shoes matched").waitFor();

  await server.admin("CLOSE", "den");
  await ann.press("Sit down", "Stand", "3 shoes matched");
  await cardroom("verify", await saveTranscript(ann, server));
});
