/** @import { LiveTable } from "../live-table.js" */

import { button, html } from "../dom.js";
import { _ } from "../words.js";
import { openDialog } from "./dialog.js";

/** @param {HTMLInputElement} address */
async function copy(address) {
  try {
    await navigator.clipboard.writeText(address.value);
    return true;
  } catch {
    // Over plain HTTP there is no clipboard, but copying a selection still works.
    address.focus();
    address.setSelectionRange(0, address.value.length);
    return document.execCommand("copy");
  }
}

/** @param {LiveTable} table */
export function drawInvitation({ view, invitation }) {
  const address = html("input", {
    type: "text",
    readonly: true,
    value: invitation,
    "aria-label": _("Invite link"),
  });
  const copier = button(_("Copy link"), async () => {
    copier.textContent = (await copy(address)) ? _("Copied") : _("Copy it by hand");
    setTimeout(() => copier.replaceChildren(_("Copy link")), 2500);
  });
  // Sharing fails only when the person backs out of it.
  const share = () => navigator.share({ title: view.name, url: invitation }).catch(() => {});
  return html(
    "div",
    "invitation",
    html("img", { src: `/table/${view.id}/qr.svg`, alt: _("QR code of the invite link") }),
    html(
      "div",
      "",
      html("b", "", _("Invite your friends")),
      address,
      html("div", "", copier, "share" in navigator && button(_("Share"), share)),
    ),
  );
}

/** @param {LiveTable} table */
export function openInvitation(table) {
  openDialog(_("Invite"), drawInvitation(table));
}
