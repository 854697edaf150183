// Loads the page that the address names. Until all of it has come, index.html's sentence stands.

const unloaded = document.querySelector(".unloaded");
// A link alone would drop the password that follows `#`.
unloaded?.querySelector("a")?.addEventListener("click", (event) => {
  event.preventDefault();
  location.reload();
});

// The board needs no player, so it loads none of the table and never takes over a key.
const isBoard = /^\/board\/?$/.test(location.pathname);
const own = isBoard ? ["board"] : ["cards", "chips", "room", "plates", "dock", "sheets", "lobby"];
const styles = ["base", "controls", ...own].map((name) => `css/${name}.css`);

Promise.all([
  isBoard ? import("./board.js") : import("./play.js"),
  import("./styles.js").then(({ loadStyles }) => loadStyles(styles)),
]).then(([{ start }]) => {
  start();
  unloaded?.remove();
}, console.warn);

export {};
