// The board needs no player, so it loads none of the table and never takes over a key.

const { start } = await (location.pathname === "/board"
  ? import("./board.js")
  : import("./play.js"));
start();

export {};
