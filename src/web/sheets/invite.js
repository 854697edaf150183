// How a friend gets to this table.

import { qrCode } from "../art/qr.js";
import { el } from "../dom.js";
import { button, field, input } from "../view/controls.js";
import { server } from "../wire/session.js";
import { openSheet } from "./sheet.js";

/** @param {string} label @param {string} value */
export function copyable(label, value) {
  const box = input({ value, readonly: true });
  const copy = button(
    { "aria-label": `Copy: ${label}` },
    () => {
      box.select();
      // Unlike `navigator.clipboard`, this is there over plain http too.
      if (document.execCommand("copy")) copy.textContent = "Copied";
    },
    "Copy",
  );
  return el("div", "row copyable", field(label, box), copy);
}

export function openInvite() {
  openSheet("Invite a friend", async () => {
    const invite = await server.ask("INVITE QR", "invite");
    const { url, qr, nc, ssh, join } = invite;
    return [
      invite.local_only &&
        el(
          "p",
          "caution",
          "The server listens only on its own machine. For friends to reach it, start it with ",
          el("code", {}, "--host 0.0.0.0"),
        ),
      url && qr && qrCode(qr, url),
      url && copyable("Link", url),
      ssh && copyable("Over SSH", ssh),
      nc && copyable("From a terminal", nc),
      (nc || ssh) && copyable("Then type", join),
    ];
  });
}
