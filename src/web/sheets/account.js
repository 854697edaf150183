// Keeping a name and its chips, and getting them back on another device.

import { el } from "../dom.js";
import { news, state } from "../model/state.js";
import { button, field, form, input, playerName, submit } from "../view/controls.js";
import { logIn, logOut, someWords, useKey } from "../wire/entering.js";
import { savedKey } from "../wire/saved.js";
import { server } from "../wire/session.js";
import { openHistory } from "./history.js";
import { copyable } from "./invite.js";
import { closeSheet, confirm, doneLine, openSheet } from "./sheet.js";

/** @import { Child } from "../dom.js" */

/** @param {string} summary @param {...Child} children */
const fold = (summary, ...children) =>
  el("details", "group", el("summary", {}, summary), ...children);

/** @param {string} text */
function done(text) {
  closeSheet();
  news.tell(text);
}

/** @param {string} autocomplete */
const secret = (autocomplete) => input({ name: "password", type: "password", autocomplete });

const GUESTS_LOSS = "is a guest, so this browser cannot get that name's chips and seat back.";

/** @param {() => Promise<void>} become */
function switchPlayer(become) {
  const go = () => become().then(() => done(`Welcome back, ${state.me?.player}.`));
  if (!state.me || state.me.registered) return go();
  const [question, price] = [`Give up ${state.me.player}?`, `${state.me.player} ${GUESTS_LOSS}`];
  return confirm({ question, price, verb: "Log in anyway" }, go, openAccount);
}

function loginForms(player = "") {
  return [
    form(
      "",
      (typed) => switchPlayer(() => logIn(typed("player"), typed("password"))),
      field("Name", input({ name: "player", value: player, autocomplete: "username" })),
      field("Password", secret("current-password")),
      submit("Log in"),
    ),
    fold(
      "I have a key",
      form(
        "",
        (typed) => switchPlayer(() => useKey(typed("key"))),
        field("Key", input({ name: "key" })),
        submit("Use this key", ""),
      ),
    ),
  ];
}

/** A key alone would be lost with the browser's storage, which Safari erases after a week unused. @param {boolean} registered */
function passwordForm(registered) {
  /** @param {(name: string) => string} typed */
  async function save(typed) {
    await server.send(`PASSWORD ${someWords(typed("password"), "password")}`);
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

function replaceKey() {
  const price = "The old key stops working, on every device and in every program that has it.";
  const replace = () => server.send("REGISTER").then(() => openAccount("You have a new key."));
  confirm({ question: "Replace the key?", price, verb: "Replace it" }, replace, openAccount);
}

/** @param {string} player @param {boolean} registered */
function leave(player, registered) {
  const price = registered
    ? "You will need your password, or a copy of your key, to come back."
    : `${player} ${GUESTS_LOSS}`;
  const out = () => logOut().then(() => done("You are logged out, in every tab."));
  confirm({ question: "Log out?", price, verb: "Log out" }, out, openAccount);
}

/** @param {string} player */
function unregister(player) {
  async function erase() {
    await server.send(`UNREGISTER ${player}`);
    await logOut();
    done(`The account of ${player} is deleted.`);
  }
  const price = "Your name, chips, rankings and history are erased for good.";
  confirm({ question: `Delete ${player}?`, price, verb: "Delete for good" }, erase, openAccount);
}

/** @param {{ player: string, registered: boolean }} me */
function accountOf({ player, registered }) {
  const key = savedKey();
  const standing = registered
    ? " is registered. Your chips and score are kept."
    : " is a guest. Register to keep your name and chips, and to be ranked.";
  const use = "It brings you back on any device, or with RESUME in a terminal. Keep it secret.";
  return [
    el("p", {}, playerName(player), standing),
    passwordForm(registered),
    registered && button("", openHistory, "Your past rounds"),
    fold(
      "Your key",
      el("p", "hint", use),
      key && copyable("Key", key),
      registered && button("", replaceKey, "Replace the key"),
    ),
    fold("Log in as someone else", ...loginForms()),
    el(
      "div",
      "row group",
      button("", () => leave(player, registered), "Log out"),
      registered && button("danger", () => unregister(player), "Delete my account"),
    ),
  ];
}

/** @param {string} [player] */
export function openLogin(player) {
  const newcomer = el("p", "hint", "New here? Sit at any table, then register from its menu.");
  openSheet("Log in", [...loginForms(player), newcomer]);
}

export function openAccount(outcome = "") {
  if (state.me) openSheet("Account", [doneLine(outcome), ...accountOf(state.me)]);
  else openLogin();
}
