/** Minutes and seconds that count down to a time, or up from one. */

import { html } from "../table/dom.js";

/** @param {number} at */
export const timeUntil = (at) => html("span", { class: "timer", "data-at": at, "data-way": -1 });
/** @param {number} at */
export const timeSince = (at) => html("span", { class: "timer", "data-at": at, "data-way": 1 });

/** @param {number} now */
export function tickTimers(now) {
  for (const timer of document.querySelectorAll(".timer")) {
    const { at, way } = /** @type {HTMLElement} */ (timer).dataset;
    const seconds = Math.max(0, Math.round(((now - Number(at)) * Number(way)) / 1000));
    timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}
