// Style sheets are loaded by script, so that a missing one is noticed.

/** They apply in the order given, after all earlier ones. @param {string[]} paths */
export function loadStyles(paths) {
  const load = (/** @type {string} */ path) =>
    new Promise((onload, onerror) => {
      const properties = { rel: "stylesheet", href: `/static/${path}`, onload, onerror };
      document.head.append(Object.assign(document.createElement("link"), properties));
    });
  return Promise.all(paths.map(load));
}
