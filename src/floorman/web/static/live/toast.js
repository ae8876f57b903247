/** One line at the foot of the page: what has just been done, or why it was not. */

import { button, fill, html, set } from "../table/dom.js";
import { iconButton } from "../table/icons.js";

const SHOWN_MS = 6000;

const toast = document.body.appendChild(html("div", { class: "toast", role: "status", tabindex: -1 }));
let timer = 0;
let byKeyboard = false;
document.addEventListener("keydown", () => (byKeyboard = true), { capture: true });
document.addEventListener("pointerdown", () => (byKeyboard = false), { capture: true });

function dismiss() {
  fill(toast);
  if (byKeyboard) document.getElementById("find")?.focus();
}

/** A step may redraw the control that took it. From here its Undo is one Tab away. */
export function bringKeyboard() {
  if (byKeyboard && !document.activeElement?.closest("input, dialog")) toast.focus();
}

/**
 * @param {string} text
 * @param {string} look
 * @param {HTMLElement} [action]
 */
function show(text, look, action) {
  clearTimeout(timer);
  set(toast, { class: `toast ${look}` });
  fill(toast, html("p", "", text), action, iconButton("close", "Dismiss", dismiss));
}

/**
 * With an action, such as Undo, it stays until it is dismissed or replaced.
 * @param {string} text
 * @param {[label: string, onClick: () => unknown]} [action]
 */
export function tell(text, action) {
  show(text, "", action && button(...action, "button small"));
  if (!action) timer = setTimeout(() => fill(toast), SHOWN_MS);
}

/** @param {unknown} problem An Error from `sendStep`, or a sentence. */
export function warn(problem) {
  show(problem instanceof Error ? problem.message : String(problem), "bad");
}

const offline = document.body.appendChild(html("p", { class: "offline", role: "alert" }));

/** For a feed's `connection`. @param {boolean} connected */
export function showConnection(connected) {
  offline.textContent = connected ? "" : "No connection to the room. What you see may be out of date.";
}
