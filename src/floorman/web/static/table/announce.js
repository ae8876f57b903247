/** Passing messages, for the eye and for the screen reader. */

import { byId, fill, html } from "./dom.js";

/** @param {string} text */
export function toast(text) {
  const element = html("p", "toast", text);
  fill(byId("toasts"), element);
  setTimeout(() => element.remove(), 5000);
}

/**
 * @param {string} text
 * @param {"narrator" | "urgent"} [region]
 */
export function speak(text, region = "narrator") {
  const element = html("p", "", text);
  byId(region).append(element);
  setTimeout(() => element.remove(), 10_000);
}
