// Opening a room. An option that is left alone is not sent, so the defaults stay the server's.

import { el } from "../dom.js";
import { GAMES } from "../model/words.js";
import { goToTable } from "../net/address.js";
import { asName, oneWord, sit } from "../net/entering.js";
import { field, form, input, select, submit } from "../view/controls.js";
import { chosenName, chosenPassword, nameField } from "../view/door.js";
import { openSheet } from "./sheet.js";

/**
 * @typedef {object} Option
 * @property {string} key
 * @property {string} label
 * @property {[value: string, label: string][]} [choices] Without them, it is typed.
 * @property {string[]} [games] Without them, it is for all.
 */

const BLACKJACK = ["casino", "classic", "simple"];
const ROOM_WORDS = ["velvet", "amber", "lucky", "midnight", "brass", "clover", "copper", "ivory"];

/** @param {number[]} numbers @param {string} unit @returns {[string, string][]} */
const counts = (numbers, unit) => numbers.map((number) => [`${number}`, `${number}${unit}`]);

/** @type {Option[]} */
const OPTIONS = [
  {
    key: "rounds",
    label: "Match length",
    choices: [["", "No end"], ...counts([3, 5, 10, 20, 30], " rounds")],
  },
  {
    key: "players",
    label: "First deal waits for",
    games: BLACKJACK,
    choices: [["", "Nobody"], ...counts([2, 3, 4, 5, 6, 7], " players")],
  },
  {
    key: "battles",
    label: "Game length",
    games: ["war"],
    choices: [["", "To the last card"], ...counts([10, 26, 52], " battles")],
  },
  {
    key: "turn",
    label: "Turn clock",
    choices: [["", "Standard"], ...counts([10, 20, 60], " seconds"), ["0", "None"]],
  },
  {
    key: "decks",
    label: "Decks",
    games: BLACKJACK,
    choices: [["", "Standard"], ...counts([1, 2, 4, 6, 8], "")],
  },
  {
    key: "soft17",
    label: "Dealer's soft 17",
    games: BLACKJACK,
    choices: [
      ["", "Standard"],
      ["stand", "Stands"],
      ["hit", "Hits"],
    ],
  },
  {
    key: "pays",
    label: "Blackjack pays",
    games: ["casino"],
    choices: [
      ["", "Standard"],
      ["3:2", "3 to 2"],
      ["6:5", "6 to 5"],
    ],
  },
  { key: "min", label: "Smallest bet", games: ["casino"] },
  { key: "max", label: "Largest bet", games: ["casino"] },
  {
    key: "aces",
    label: "Aces",
    games: ["war"],
    choices: [
      ["", "Standard"],
      ["high", "High"],
      ["low", "Low"],
    ],
  },
];

function madeUpName() {
  const word = ROOM_WORDS[Math.floor(Math.random() * ROOM_WORDS.length)];
  return `${word}-${100 + Math.floor(Math.random() * 900)}`;
}

/** @param {string} game */
function optionFields(game) {
  return OPTIONS.filter(({ games }) => games?.includes(game) ?? true).map(
    ({ key, label, choices }) =>
      field(
        label,
        choices
          ? select(key, choices)
          : input({ name: key, inputmode: "numeric", placeholder: "Standard" }),
      ),
  );
}

/** @param {(name: string) => string} typed */
async function openRoom(typed) {
  const named = OPTIONS.filter(({ key }) => typed(key).trim());
  const options = named.map(({ key }) => `${key}=${oneWord(typed(key), "bet")}`);
  await sit({
    name: chosenName(typed("name")),
    room: asName(typed("room"), "room name"),
    game: typed("game"),
    password: chosenPassword(typed("password")),
    options: [...options, ...(typed("more").match(/\S+/g) ?? [])],
  });
  goToTable();
}

export function openNewRoom() {
  const options = el("div", "pairs", ...optionFields("casino"));
  const games = [...GAMES].map(([game, { title }]) => {
    const radio = el("input", {
      type: "radio",
      name: "game",
      value: game,
      checked: game === "casino",
    });
    radio.addEventListener("change", () => options.replaceChildren(...optionFields(game)));
    return el("label", { "data-game": game }, radio, title);
  });
  const room = field("Room name", input({ name: "room", value: madeUpName() }));
  const password = field("Password", input({ name: "password", placeholder: "None" }));
  const more = field(
    "Other options",
    input({ name: "more", placeholder: "such as seats=4 ties=player" }),
  );
  openSheet("New room", [
    form(
      "new-room",
      openRoom,
      nameField(),
      el("fieldset", "games", el("legend", "spoken", "Game"), ...games),
      el("div", "pairs", room, password),
      options,
      more,
      submit("Open the room"),
    ),
  ]);
}
