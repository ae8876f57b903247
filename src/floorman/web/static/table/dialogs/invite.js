/** @import { LiveTable } from "../live-table.js" */

import { button, html } from "../dom.js";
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
    "aria-label": "Invite link",
  });
  const copier = button("Copy link", async () => {
    copier.textContent = (await copy(address)) ? "Copied" : "Copy it by hand";
    setTimeout(() => copier.replaceChildren("Copy link"), 2500);
  });
  // Sharing fails only when the person backs out of it.
  const share = () => navigator.share({ title: view.name, url: invitation }).catch(() => {});
  return html(
    "div",
    "invitation",
    html("img", { src: `/table/${view.id}/qr.svg`, alt: "QR code of the invite link" }),
    html(
      "div",
      "",
      html("b", "", "Invite your friends"),
      address,
      html("div", "", copier, "share" in navigator && button("Share", share)),
    ),
  );
}

/** @param {LiveTable} table */
export function openInvitation(table) {
  openDialog("Invite", drawInvitation(table));
}
