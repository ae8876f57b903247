/** @import { Person } from "../wire.js" */

import { html } from "../dom.js";

/** @param {Person} person */
export function drawAvatar(person) {
  const initial = [...person.name][0]?.toUpperCase();
  const avatar = html(
    "span",
    { class: "portrait", "aria-hidden": "true" },
    person.avatar ? html("img", { src: person.avatar, alt: "" }) : initial,
  );
  // The golden angle keeps members with neighbouring numbers far apart in colour.
  avatar.style.setProperty("--hue", String((person.id * 137.5) % 360));
  return avatar;
}
