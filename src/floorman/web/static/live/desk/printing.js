/** Printing a receipt from the desk: it is the only thing on the page that reaches the paper. */

import { showLocalTimes } from "../../pages.js";
import { byId, fill, html } from "../../table/dom.js";
import { atHome, event, fetchPart } from "./room.js";

const KEPT_AS = `floorman.prints.${atHome ? "home" : "room"}`;

const paper = document.body.appendChild(html("div", "paper"));
const prints = /** @type {HTMLInputElement} */ (byId("prints"));

prints.checked = (localStorage.getItem(KEPT_AS) ?? String(prints.checked)) === "true";
prints.addEventListener("change", () => localStorage.setItem(KEPT_AS, String(prints.checked)));

export const printsAtOnce = () => prints.checked;

/** @param {number} step */
export async function printReceipt(step) {
  fill(paper, await fetchPart(".receipt", `/live/${event}/receipt/${step}`));
  showLocalTimes();
  await paper.querySelector("img")?.decode();
  window.print();
}
