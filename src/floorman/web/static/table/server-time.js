/** The server's clock, which every deadline is on, and countdowns by it. */

import { html } from "./dom.js";

let aheadMs = 0;

/** @param {number} now */
export function setServerTime(now) {
  aheadMs = now - Date.now();
}

/** @param {number} deadline */
export function msUntil(deadline) {
  return Math.max(0, deadline - Date.now() - aheadMs);
}

/** @param {number} ms */
export function timeLeft(ms) {
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (seconds < 100) return `${seconds}s`;
  if (minutes < 100) return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  return `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

/** @param {Element} element */
function showTimeLeft(element) {
  const text = timeLeft(msUntil(Number(element.getAttribute("data-until"))));
  if (element.textContent !== text) element.textContent = text;
}

/** @param {number} deadline */
export function countdown(deadline) {
  const element = html("span", { class: "countdown", role: "timer", "data-until": deadline });
  showTimeLeft(element);
  return element;
}

export function tickCountdowns() {
  for (const element of document.querySelectorAll(".countdown")) showTimeLeft(element);
}
