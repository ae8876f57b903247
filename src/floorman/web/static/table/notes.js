/** The viewer's private notes on other members. */

import { api } from "./api.js";

/** @type {Record<string, string>} */
const notes = {};
/** @type {Set<number>} */
const asked = new Set();

/** @param {number} member */
export function noteOn(member) {
  return notes[member] ?? "";
}

/** @param {number[]} members */
export async function readNotes(members) {
  const found = await api(`notes?${members.map((member) => `member=${member}`).join("&")}`);
  for (const member of members) notes[member] = found[member] ?? "";
}

/**
 * Fetches the notes on new faces, to mark their seats. A failure only leaves the marks off.
 * @param {number[]} members
 * @param {() => void} onFound
 */
export function noticeFaces(members, onFound) {
  const strangers = members.filter((member) => !asked.has(member));
  for (const member of strangers) asked.add(member);
  if (strangers.length) readNotes(strangers).then(onFound, () => {});
}

/**
 * @param {number} member
 * @param {string} text
 */
export async function writeNote(member, text) {
  await api(`notes/${member}`, "PUT", { text });
  notes[member] = text;
  document.dispatchEvent(new Event("notechange"));
}
