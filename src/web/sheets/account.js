// Keeping a name and its chips, and getting them back on another device.

import { el } from "../dom.js";
import { news, state } from "../model/state.js";
import { logIn, logOut, oneWord, useKey } from "../net/entering.js";
import { savedKey } from "../net/saved.js";
import { server } from "../net/session.js";
import { button, field, form, input, playerName, submit } from "../view/controls.js";
import { copyable } from "./invite.js";
import { openHistory } from "./past.js";
import { closeSheet, openSheet } from "./sheet.js";

/** @import { Child } from "../dom.js" */

/** @param {string} summary @param {...Child} children */
const fold = (summary, ...children) =>
  el("details", "group", el("summary", {}, summary), ...children);

/** @param {string} text */
function done(text) {
  closeSheet();
  news.tell(text);
}

const welcome = () => done(`Welcome back, ${state.me?.player}.`);

/** @param {string} autocomplete */
const secret = (autocomplete) => input({ name: "password", type: "password", autocomplete });

function loginForms() {
  const name = field("Name", input({ name: "player", autocomplete: "username" }));
  const password = field("Password", secret("current-password"));
  const key = field("Key", input({ name: "key" }));
  return [
    form(
      "",
      (typed) => logIn(typed("player"), typed("password")).then(welcome),
      name,
      password,
      submit("Log in"),
    ),
    fold(
      "I have a key",
      form("", (typed) => useKey(typed("key")).then(welcome), key, submit("Use this key", "")),
    ),
  ];
}

/** @param {boolean} registered */
function passwordForm(registered) {
  /** @param {(name: string) => string} typed */
  async function save(typed) {
    await server.send(`PASSWORD ${oneWord(typed("password"), "password")}`);
    done("Your name and chips are kept. Log in with that password anywhere.");
  }
  const isPlain = location.protocol === "http:";
  return form(
    "",
    save,
    field(registered ? "New password" : "Choose a password", secret("new-password")),
    isPlain &&
      el("p", "hint", "This connection is not encrypted, so do not use a password from elsewhere."),
    submit(registered ? "Set password" : "Register"),
  );
}

/** @param {{ player: string, registered: boolean }} me */
function accountOf({ player, registered }) {
  const key = savedKey();
  const signOut = () => logOut().then(closeSheet);
  const unregister = () => server.send(`UNREGISTER ${player}`).then(signOut);
  const standing = registered
    ? " is registered. Your chips and score are kept."
    : " is a guest. Register to keep your name and chips, and to be ranked.";
  return [
    el("p", {}, playerName(player), standing),
    passwordForm(registered),
    registered && button("", openHistory, "Your past rounds"),
    fold(
      "Your key",
      el(
        "p",
        "hint",
        "It brings you back on any device, or with RESUME in a terminal. Keep it secret.",
      ),
      key && copyable("Key", key),
      button(
        "",
        () => server.send("REGISTER").then(openAccount),
        registered ? "Replace the key" : "Register with only a key",
      ),
    ),
    fold("Log in as someone else", ...loginForms()),
    fold(
      "Log out",
      el(
        "p",
        "hint",
        "Without a password or a copy of your key, you cannot come back as this player.",
      ),
      el(
        "div",
        "row",
        button("", signOut, "Log out here"),
        registered && button("danger", unregister, "Delete my account"),
      ),
    ),
  ];
}

export function openAccount() {
  const newcomer = el("p", "hint", "New here? Sit at any table, then register from its menu.");
  if (state.me) openSheet("Account", accountOf(state.me));
  else openSheet("Log in", [...loginForms(), newcomer]);
}
