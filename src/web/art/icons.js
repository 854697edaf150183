// Line icons on a grid of 24.

import { svg } from "../dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  close: "M6 6l12 12M18 6 6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  plus: "M12 5v14M5 12h14",
  chat: "M5 5h14a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-8l-4 4v-4H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1Z",
  send: "M5 12h14m-6-6 6 6-6 6",
  invite: "M6 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M3 20c0-7 13-7 13 0M19 8v6m-3-3h6",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M5 20c0-7 14-7 14 0",
  cup: "M8 4h8v6a4 4 0 0 1-8 0ZM8 6H4q0 5 4 5m8-5h4q0 5-4 5m-4 3v6m-4 0h8",
  shield: "M12 3l7 3v6q0 6-7 9-7-3-7-9V6Zm-3 9 2 2 4-4",
  warning: "M12 4l9 16H3Zm0 6v4m0 3v.1",
  clock: "M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0m8-4v4l3 2",
  book: "M12 6Q8 4 4 5v13q4-1 8 1 4-2 8-1V5q-4-1-8 1v13",
  bulb: "M9 16c0-3-3-3-3-7a6 6 0 0 1 12 0c0 4-3 4-3 7Zm1 4h4",
  pause: "M9 6v12m6-12v12",
  robot: "M5 9h14v10H5Zm7 0V5m-3 8v2m6-2v2",
  chips: "M5 8a7 3 0 1 0 14 0 7 3 0 1 0-14 0v8a7 3 0 0 0 14 0V8M5 12a7 3 0 0 0 14 0",
  grid: "M4 5h16v14H4Zm0 5h16M4 14.5h16M9.5 5v14m5-14v14",
  tally: "M6 5v14m4-14v14m4-14v14m4-14v14M3 16l18-8",
  target: "M4 12a8 8 0 1 0 16 0 8 8 0 1 0-16 0m5 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  door: "M10 4H5v16h5m0-8h10m-4-4 4 4-4 4",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: PATHS[name] }),
  );
