// The lobby, and all that goes on around the cards.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP } from "./support/browser.js";
import { Person } from "./support/person.js";
import { Server } from "./support/server.js";

test("a private match, from the new room and its invitation to the winner", async (t) => {
  // Each round, the dealer has 17, ann 20 and bob 12.
  const server = await new Server(t).start("--stack", "9C TH TS KH 2S 8D ".repeat(3));
  const [ann, bob] = [await Person.arrive(t), await Person.arrive(t)];
  await ann.page.goto(server.url);
  await server.terminal("JOIN cat taken");
  await ann.press("New room");
  await ann.sheet.getByRole("radio", { name: "Casino" }).press("Space");
  await ann.field("Your name").fill("ann");
  await ann.field("Room name").fill("taken");
  await ann.press("Open the room");
  await ann.sees("That room name is taken");
  await ann.field("Room name").fill("café");
  await ann.field("Password").fill("pl#m%");
  await ann.sheet.getByLabel("Match length").selectOption("3 rounds");
  await ann.sheet.getByLabel("Turn clock").selectOption("None");
  await ann.field("Smallest bet").fill("20");
  await ann.field("Other options").fill("wait=600");
  await ann.inspect("new-room");
  await ann.press("Open the room");
  await ann.use(ann.dock.getByRole("button", { name: "Invite" }));
  await ann.sheet.getByRole("img", { name: "QR code" }).waitFor();
  await ann.sees("listens only on its own machine");
  await ann.inspect("invite");
  const link = await ann.field("Link").inputValue();
  assert.ok(link.startsWith(`${server.url}/r/caf%C3%A9#`), link);
  await server.terminal(await ann.field("Then type").inputValue(), "LEAVE");
  await ann.press("Close");

  await bob.page.goto(link.split("#")[0]);
  await bob.field("Your name").fill("bob");
  await bob.sees("This room is private");
  await bob.inspect("invited");
  await bob.press("Sit down");
  await bob.sees("This room needs its password");
  await bob.sitAt(link, "bob");
  await bob.sees("Waiting for the host to start");
  await ann.press("Start");
  for (let round = 1; round <= 3; round++) {
    await Promise.all([ann.bet(50), bob.bet(20)]);
    await ann.sees("Your turn");
    if (round === 2) await ann.page.reload();
    await ann.sees(`Round ${round} of 3`);
    await ann.on("Your turn: 20", "Stand");
    await bob.on("Your turn: 12", "Stand");
    await ann.sees("You won 50");
  }
  await bob.sees("ann wins the match");
  assert.deepEqual(await bob.rows(), [
    ["1", "ann", "3–0–0", "1,150", "+150"],
    ["2", "bob", "0–3–0", "940", "−60"],
  ]);
  await bob.inspect("match");
  await bob.press("Back to the table");
  await bob.sees("1,000", bob.mine);
  await bob.press("Menu", "Standings", "The whole season");
  await bob.sees("1 title");

  await bob.press("Close", "Leave");
  await bob.sees("Your rooms");
  await bob.inspect("your-rooms");
  await bob.press("Sit in café");
  await bob.mine.waitFor();
});

test("the owner pauses, locks, changes the rules, merges, kicks and hands over", async (t) => {
  const server = await new Server(t).start("--rules", "casino", "--stack", "9C TH KS 8D");
  const [ann, bob] = [await Person.arrive(t), await Person.arrive(t)];
  await ann.sitAt(`${server.url}/r/den`, "ann");
  await ann.press("Menu", "Sit out");
  const dan = await server.terminal("JOIN dan den", "BET 40");
  await dan.moves("dan", "STAND");
  await dan.send("LEAVE");
  await bob.page.goto(`${server.url}/r/nowhere`);
  await bob.sees("No such room is open");

  await ann.press("Menu", "Your room");
  await ann.flick("Lock", true);
  await bob.page.goto(`${server.url}/r/den`);
  await bob.sees("This room is locked");
  await ann.flick("Lock", false);
  await bob.sitAt(`${server.url}/r/den`, "bob");
  const cat = await server.terminal("JOIN cat den");
  await ann.flick("Pause", true);
  await bob.sees("The owner has paused the game");
  await ann.use(ann.sheet.getByRole("switch", { name: "Keep" }));
  await ann.sees("Register", ann.sheet.getByRole("alert"));
  await ann.inspect("your-room");

  await ann.press("Close", "Menu", "People", "Merge: dan");
  await ann.sheet.getByLabel("They are now").selectOption("bob");
  await ann.press("Merge");
  await ann.sees("What dan had is now bob's");
  await ann.inspect("people");
  await ann.press("Close", "Menu", "Standings");
  assert.deepEqual((await ann.rows())[0].slice(0, 3), ["1", "bob", "1–0–0"]);

  await ann.press("Close", "Menu", "Your room", "Change the rules");
  await ann.field("Smallest bet").fill("25");
  await ann.inspect("change-rules");
  await ann.press("Save");
  await bob.page.getByRole("img", { name: "Bets from 25 to 500" }).waitFor();
  await ann.press(
    "Menu",
    "Your room",
    "Start afresh",
    "Reset",
    "Menu",
    "Your room",
    "Change the rules",
  );
  await ann.sheet.getByRole("radio", { name: "Classic" }).press("Space");
  await ann.press("Save", "Change the rules");
  await bob.sees("Classic");

  await ann.press("Menu", "People", "Kick: bob", "Kick");
  await bob.press("Sit down");
  await bob.page.getByRole("alert").waitFor();
  await bob.inspect("kicked");
  await ann.press("Make owner: cat", "Make owner");
  await ann.sees("The room is now cat's");
  await cat.send("PAUSE OFF");
});

test("a watcher comes from the lobby, takes a seat, adds a house player and sits out", async (t) => {
  const server = await new Server(t).start();
  const cat = await server.terminal("JOIN cat den casino wait=600", "BET 10");
  await server.terminal("JOIN dev war");
  const ann = await Person.arrive(t);
  await ann.page.goto(server.url);
  await ann.page.getByRole("img", { name: "1 of 7 seats taken" }).waitFor();
  await ann.inspect("lobby");

  await ann.press("Watch den");
  await ann.seatOf("cat").waitFor();
  await ann.page.reload();
  await ann.seatOf("cat").waitFor();
  await ann.press("Take a seat");
  await ann.field("Your name").fill("CAT");
  await ann.press("Sit down");
  await ann.sheet.getByRole("alert").waitFor();
  await ann.field("Your name").fill("ann");
  await ann.press("Sit down");
  await ann.mine.waitFor();

  await ann.press("Menu", "Add a house player");
  await ann.seatOf("bot#3").waitFor();
  await ann.press("Menu", "Sit out");
  await ann.sees("Sitting out", ann.mine);
  await cat.hears({ type: "sitout", player: "ann" });
  await ann.press("Menu", "How to play");
  await ann.sees("21", ann.sheet);
  await ann.inspect("rules");
  await ann.press("Close", "Leave");
  await ann.sees("Pull up a chair");
});

test("chat stays text and in its room, and an ignored player is not heard", async (t) => {
  const server = await new Server(t).start("--rules", "casino");
  const ann = await Person.arrive(t, { viewport: DESKTOP });
  await ann.sitAt(`${server.url}/r/main`, "ann");
  const [bob, cat] = [await server.terminal("JOIN bob"), await server.terminal("JOIN cat")];
  const markup = "<img src=x> <b>bold</b> &amp;";
  await bob.send(`SAY ${markup}`);
  await ann.sees(markup, ann.chat);
  assert.equal(await ann.page.locator("img, .talk b").count(), 0);

  await ann.field("Say something").fill("hush, bob");
  await ann.press("Send");
  await bob.hears({ type: "chat", player: "ann", text: "hush, bob" });
  for (const [typed, heard] of [["/o\\ oh no"], ["ש".repeat(260), "ש".repeat(250)]]) {
    await ann.field("Say something").fill(typed);
    await ann.press("Send");
    await bob.hears({ type: "chat", text: heard ?? typed });
  }
  await ann.press("Menu", "People", "Ignore: bob");
  await ann.button("Unignore: bob").waitFor();
  await ann.page.reload();
  await ann.sees("hush, bob", ann.chat);
  await ann.press("Menu", "People");
  await ann.button("Unignore: bob").waitFor();
  await ann.press("Close");
  await bob.send("SAY unheard");
  await cat.send("SAY heard");
  await ann.sees(/^heard$/, ann.chat);
  assert.equal(await ann.page.getByText("unheard").count(), 0);

  await ann.page.setViewportSize({ width: 360, height: 640 });
  await ann.press("Chat");
  await ann.inspect("chat");

  await ann.field("Say something").fill("/JOIN ann war");
  await ann.press("Send");
  await ann.sees("Waiting for more players");
  assert.doesNotMatch(await ann.chat.textContent(), /bob|heard/);
});

test("an operator's greeting, announcement and ban reach the page", async (t) => {
  const server = await new Server(t).start("--rules", "casino");
  await server.admin("MOTD", "Final table at NINE. Bring SNACKS.");
  const ann = await Person.arrive(t);
  await ann.page.goto(server.url);
  await ann.sees("Final table at NINE. Bring SNACKS.");
  await ann.field("Your name").fill("ann");
  await ann.press("Play now");
  await ann.mine.waitFor();

  await server.admin("ANNOUNCE", "Back in five. Do NOT leave.");
  await ann.sees("Back in five. Do NOT leave.");
  await server.admin("BAN", "ann");
  await ann.sees("You have been banned");
});
