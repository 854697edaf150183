import { CLOCK, counts, MATCH } from "../choices.js";

/** @type {import("../game").Option[]} */
export const options = [
  MATCH,
  CLOCK,
  { key: "decks", label: "Decks", choices: [["", "Standard"], ...counts([1, 2, 4, 6, 8], "")] },
  {
    key: "soft17",
    label: "Dealer's soft 17",
    choices: [
      ["", "Standard"],
      ["stand", "Stands"],
      ["hit", "Hits"],
    ],
  },
  {
    key: "pays",
    label: "Blackjack pays",
    only: "casino",
    choices: [
      ["", "Standard"],
      ["3:2", "3 to 2"],
      ["6:5", "6 to 5"],
    ],
  },
  {
    key: "charlie",
    label: "Charlie wins with",
    only: "casino",
    choices: [["", "No Charlie"], ...counts([5, 6, 7], " cards")],
  },
  {
    key: "hole",
    label: "Hole card",
    only: "casino",
    choices: [
      ["", "Standard"],
      ["peek", "Dealer peeks"],
      ["none", "None, as in Europe"],
    ],
  },
  {
    key: "surrender",
    label: "Surrender",
    only: "casino",
    choices: [
      ["", "Standard"],
      ["yes", "Late"],
      ["early", "Early"],
      ["no", "None"],
    ],
  },
  {
    key: "hit-split-aces",
    label: "Split aces",
    only: "casino",
    choices: [
      ["", "Standard"],
      ["no", "Get one card"],
      ["yes", "May draw"],
    ],
  },
  { key: "stack", label: "Starting chips", only: "casino" },
  { key: "min", label: "Smallest bet", only: "casino" },
  { key: "max", label: "Largest bet", only: "casino" },
];
