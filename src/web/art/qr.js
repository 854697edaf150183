// The server's QR code, as a picture.

import { svg } from "../dom.js";

/** The blank border that a scanner needs, in modules. */
const QUIET_ZONE = 4;

/** @param {string[]} rows Of "0" and "1". @param {string} url */
export function qrCode(rows, url) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}Z`),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  const label = `QR code of ${url}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": label },
    svg("path", { d: runs.join("") }),
  );
}
