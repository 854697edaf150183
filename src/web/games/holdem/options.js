import { CLOCK, counts } from "../choices.js";

/** @type {[string, string][]} */
const TIMED_LEVELS = [5, 10, 20].map((n) => [`${n}m`, `Tournament, ${n} min levels`]);

/** @type {import("../game").Option[]} */
export const options = [
  {
    key: "levels",
    label: "Kind of game",
    choices: [["", "Cash game"], ...TIMED_LEVELS, ["10", "Tournament, 10-hand levels"]],
    isWide: true,
  },
  {
    key: "blinds",
    label: "Blinds",
    choices: [
      ["1/2", "1/2"],
      ["", "5/10"],
      ["10/20", "10/20"],
      ["25/50", "25/50"],
      ["50/100", "50/100"],
    ],
  },
  { key: "stack", label: "Starting chips" },
  {
    key: "rebuys",
    label: "Rebuys",
    choices: [["", "Standard"], ["0", "None"], ...counts([1, 2, 3], "")],
  },
  CLOCK,
];
