import { CLOCK, counts, MATCH } from "../choices.js";

/** @type {import("../game").Option[]} */
export const options = [
  MATCH,
  {
    key: "battles",
    label: "Game length",
    choices: [["", "To the last card"], ...counts([10, 26, 52], " battles")],
  },
  CLOCK,
  {
    key: "aces",
    label: "Aces",
    choices: [
      ["", "Standard"],
      ["high", "High"],
      ["low", "Low"],
    ],
  },
];
