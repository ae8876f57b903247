// Only the seats that take part have a row.

import { button, html, set } from "../table/dom.js";
import { enter, scrollToBlinds } from "./tapping.js";

/** @param {HTMLElement} row */
function isFilled(row) {
  return [...row.querySelectorAll("input")].some((input) =>
    input.type === "checkbox" ? input.checked : input.value,
  );
}

/** @param {HTMLElement} row */
function seatButton(row) {
  row.hidden = !isFilled(row);
  const toggle = button(row.dataset.seat, flip, "word");
  function flip() {
    row.hidden = !row.hidden;
    set(toggle, { "aria-pressed": String(!row.hidden) });
    for (const input of row.querySelectorAll("input")) {
      if (input.type === "checkbox") input.checked = false;
      else if (input.value) enter(input, "");
    }
    const form = row.closest("form");
    if (form) scrollToBlinds(form);
  }
  return set(toggle, {
    "aria-label": `Seat ${row.dataset.seat}`,
    "aria-pressed": String(!row.hidden),
  });
}

/** @param {HTMLElement} seats */
export function offerSeats(seats) {
  const rows = /** @type {HTMLElement[]} */ ([...seats.querySelectorAll(".seat-row")]);
  seats.prepend(
    html("strong", "small", "Tap the seats that take part"),
    html("div", "seat-buttons", ...rows.map(seatButton)),
  );
}
