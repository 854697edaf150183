// The address bar: `/` is the lobby, and `/r/ROOM#PASSWORD` a table.

import { state, update } from "../model/state.js";
import { folded } from "../model/words.js";
import { savedPassword } from "./saved.js";

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function addressed() {
  const room = location.pathname.match(/^\/r\/([^/]+)/)?.[1];
  return room ? { room: decoded(room), password: decoded(location.hash.slice(1)) } : null;
}

export function isAtTable() {
  const [named, room] = [addressed()?.room, state.table?.room];
  return named !== undefined && room !== undefined && folded(named) === folded(room);
}

/** @param {string} path */
export function go(path) {
  if (path.split("#")[0] === location.pathname) history.replaceState(null, "", path);
  else history.pushState(null, "", path);
  update();
}

export function goToTable() {
  if (!state.table) return;
  const { room } = state.table;
  const password = savedPassword(room);
  go(`/r/${encodeURIComponent(room)}${password && `#${encodeURIComponent(password)}`}`);
}
