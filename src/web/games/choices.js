// Options that several games have.

/** @import { Option } from "./game" */

/** @param {number[]} numbers @param {string} unit @returns {[string, string][]} */
export const counts = (numbers, unit) => numbers.map((n) => [`${n}`, `${n}${unit}`]);

/** @type {Option} */
export const MATCH = {
  key: "rounds",
  label: "Match length",
  choices: [["", "No end"], ...counts([3, 5, 10, 20, 30], " rounds")],
};

/** @type {Option} */
export const CLOCK = {
  key: "turn",
  label: "Turn clock",
  choices: [["", "Standard"], ...counts([10, 20, 60], " seconds"), ["0", "None"]],
};
