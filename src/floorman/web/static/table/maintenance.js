/** Planned maintenance, told above every table (FLT-11). */

import { byId, html, redraw } from "./dom.js";
import { countdown, msUntil } from "./server-time.js";
import { _ } from "./words.js";

const HOUR_MS = 3_600_000;

let planned = { starts_at: 0, ends_at: 0 };

/** @param {{starts_at: number, ends_at: number}} times Both 0 for none. */
export function planMaintenance(times) {
  planned = times;
}

export function inMaintenance() {
  return !msUntil(planned.starts_at) && msUntil(planned.ends_at) > 0;
}

/** @param {number} at */
function clockTime(at) {
  const day = msUntil(at) > 12 * HOUR_MS ? /** @type {const} */ ({ dateStyle: "medium" }) : {};
  return new Date(at).toLocaleString([], { ...day, timeStyle: "short" });
}

/** @returns {boolean} Whether what it says has changed. */
export function drawMaintenance() {
  const { starts_at, ends_at } = planned;
  const [due, begun] = [msUntil(ends_at) > 0, inMaintenance()];
  return redraw(byId("maintenance"), [planned, due, begun], () => {
    if (!due) return [];
    const end = clockTime(ends_at);
    return begun
      ? [
          html("b", "", _("Maintenance until {end}.", { end })),
          ` ${_("No hand starts, and every chip is kept.")}`,
        ]
      : [
          html("b", "", `${_("Maintenance in")} `, countdown(starts_at), "."),
          ` ${_("No hand starts from {clock} to {end}.", { clock: clockTime(starts_at), end })}`,
        ];
  });
}
