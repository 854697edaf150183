// The upper half of a jack, queen or king. The lower half is the same, turned about.

import { svg } from "../dom.js";

/** @typedef {[paint: string, path: string]} Shape */

/** @type {Shape[]} */
const BODY = [
  ["robe", "M26 70c0-11 7-17 18-19h14c11 2 17 8 17 19Z"],
  ["gold", "M41 51.5 51 70 61 51.5l5 2L58 70H44L36 53.5Z"],
  ["paper", "M43 51h16l-8 15Z"],
  ["paper", "M32 64l2-3 2 3-2 3Zm33 0 2-3 2 3-2 3Z"],
];
/** @type {Shape[]} */
const FACE = [
  ["skin", "M42 29h18v11c0 7-4 12-9 12s-9-5-9-12Z"],
  ["line", "M44.5 36.5q2-1.5 4 0m5 0q2-1.5 4 0M51 37l-1.2 5h2"],
  ["ink", "M45.6 37.6a1 1 0 1 0 2 0 1 1 0 1 0-2 0m9 0a1 1 0 1 0 2 0 1 1 0 1 0-2 0"],
];

/** What goes behind the body, and in front of the face. @type {Record<string, Shape[][]>} */
const FIGURES = {
  K: [
    [["ink", "M39 29h24c0 9 6 15 3 21H36c-3-6 3-12 3-21Z"]],
    [
      ["paper edged", "M42 41c3 4 6 2 9 2s6 2 9-2c1 9-4 15-9 19-5-4-10-10-9-19Z"],
      ["line", "M46.5 47.5q2.5.5 4.5-2 2 2.5 4.5 2M51 51v5"],
      ["gold edged", "M39 30 35 14l9 7 7-10 7 10 9-7-4 16Z"],
      ["robe", "M51 20l2.5 4-2.5 4-2.5-4Z"],
    ],
  ],
  Q: [
    [["ink", "M40 28h22c5 8 2 14 7 21-1 5-7 6-18 6s-17-1-18-6c5-7 2-13 7-21Z"]],
    [
      ["ink", "M41 28h20v9q-7-2-10-7-3 5-10 7Z"],
      ["lips", "M48 46q3-2 6 0-3 3-6 0Z"],
      ["gold edged", "M41 29l-3-10q6 1 8 5 1-7 5-10 4 3 5 10 2-4 8-5l-3 10Z"],
      ["robe", "M49 24a2 2 0 1 0 4 0 2 2 0 1 0-4 0m0 32a2 2 0 1 0 4 0 2 2 0 1 0-4 0"],
    ],
  ],
  J: [
    [["gold edged", "M39 29h24c0 7 4 12 2 17H37c-2-5 2-10 2-17Z"]],
    [
      ["line", "M48 46q3 1.5 6-.5"],
      ["gold edged", "M56 23c2-9 10-12 19-11-3 8-9 12-19 11Z"],
      ["robe", "M39 30c-8-6 0-13 12-13 13 0 18 8 12 13Z"],
      ["gold edged", "M39 27.5h24V31H39Z"],
    ],
  ],
};

/** @param {string} rank */
export function court(rank) {
  const [behind, inFront] = FIGURES[rank];
  const shapes = [...behind, ...BODY, ...FACE, ...inFront];
  return svg("g", {}, ...shapes.map(([paint, d]) => svg("path", { class: paint, d })));
}
