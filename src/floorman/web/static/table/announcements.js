/** The room's announcements, above the tables until each is put away. */

import { byId, html } from "./dom.js";
import { _, language } from "./words.js";

/** @typedef {{id: number, texts: Record<string, string>, version: number}} Announcement */

/** @type {Set<number>} */
const putAway = new Set();

/** @param {Announcement[]} showing */
export function showAnnouncements(showing) {
  byId("announcements").replaceChildren(
    ...showing.filter(({ id }) => !putAway.has(id)).map(banner),
  );
}

/** It stays until its link is followed. */
export function pointToSanction() {
  const line = byId("sanctioned");
  line.hidden = false;
  line.querySelector("a")?.addEventListener("click", () => {
    line.hidden = true;
  });
}

/** @param {Announcement} announcement */
function banner({ id, texts, version }) {
  const close = html("button", "put-away", "×");
  const words = version ? newRules(version) : (texts[language] ?? Object.values(texts)[0] ?? "");
  const line = html("p", "table-banner", words, close);
  close.setAttribute("aria-label", _("Close"));
  close.addEventListener("click", () => {
    putAway.add(id);
    line.remove();
  });
  return line;
}

/** @param {number} version */
function newRules(version) {
  const link = html("a", "", _("The house rules have changed. Read what is new."));
  link.setAttribute("href", `/rules/${version}?changes`);
  link.setAttribute("target", "_blank");
  return link;
}
