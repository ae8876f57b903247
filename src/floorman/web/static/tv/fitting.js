/** Lines that shrink to their box, and lists that turn their own pages. */

import { html, redraw } from "../table/dom.js";

const PAGE_MS = { usual: 8000, least: 5000 };
const ROUND_MS = 120_000;
const LEAST_FOR_A_NAME = 0.4;

/**
 * One line, which `redrawFitted` shrinks if it is too long.
 * @param {string} classes
 * @param {import("../table/dom.js").Child[]} children
 */
export function line(classes, ...children) {
  return html("p", `line ${classes}`, html("span", "", ...children));
}

/** @param {Element} within */
export function fit(within) {
  const texts = [...within.querySelectorAll(".line > span")].filter(
    (text) => text instanceof HTMLElement,
  );
  for (const text of texts) {
    text.style.fontSize = "";
    text.classList.remove("wrapped");
  }
  const scales = texts.map((text) => (text.parentElement?.clientWidth ?? 0) / text.offsetWidth);
  for (const [index, text] of texts.entries()) {
    const scale = scales[index];
    if (!(scale < 1)) continue;
    // Several lines in the height of one are larger than a single line would be.
    const wraps = scale < LEAST_FOR_A_NAME && text.querySelector("bdi") !== null;
    text.classList.toggle("wrapped", wraps);
    text.style.fontSize = `${wraps ? Math.sqrt(scale) * 0.8 : scale * 0.99}em`;
  }
}

/** @type {typeof redraw} */
export function redrawFitted(element, facts, draw) {
  const changed = redraw(element, facts, draw);
  if (changed) fit(element);
  return changed;
}

/**
 * Pages turn by the server's time, so all screens turn together, and faster in a long list.
 * @template T
 * @param {T[]} items
 * @param {number} most on a page
 * @param {number} now
 */
export function pageOf(items, most, now) {
  const pages = Math.max(1, Math.ceil(items.length / most));
  const length = Math.ceil(items.length / pages);
  const pageMs = Math.max(PAGE_MS.least, Math.min(PAGE_MS.usual, ROUND_MS / pages));
  const index = Math.floor(now / pageMs) % pages;
  return {
    rows: items.slice(index * length, (index + 1) * length),
    label: pages > 1 ? `${index + 1}/${pages}` : "",
  };
}

/**
 * How many rows the stylesheet has room for in this element.
 * @param {Element} element
 */
export function roomIn(element) {
  return Number(getComputedStyle(element).getPropertyValue("--rows")) || 1;
}
