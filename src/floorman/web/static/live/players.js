/** The players' page: its clock runs by the server's time, and the rest is fetched now and then,
 * and at once when the room says that a seat on it has changed. */

import { showLocalTimes } from "../pages.js";
import { byId, html, redraw } from "../table/dom.js";
import { follow, serverNow } from "./feed.js";
import { captions, countdown, isOver, readClock } from "./timetable.js";

const LEAST_REFRESH_MS = 8000;
const REFRESH_MS_AN_ENTRY = 40;

const clock = byId("clock");
/** Longer in a larger field, so that all its phones together ask no more of the room. */
const refreshMs = Math.max(LEAST_REFRESH_MS, REFRESH_MS_AN_ENTRY * Number(clock.dataset.entries));
/** @type {import("./timetable.js").Timetable | undefined} */
let timetable;
let connected = true;
let ticking = 0;
let refreshing = 0;

function tick() {
  clearTimeout(ticking);
  if (!timetable) return;
  const now = serverNow();
  const reading = readClock(timetable, now);
  const [heading, state] = captions(timetable, reading, now);
  const [[label, chips], ...others] = timetable.stakes[reading.period.level];
  const notes = [
    ...others.map((stake) => stake.join(" ")),
    reading.period.kind !== "break" && `Next ${timetable.stakes[reading.nextLevel][0][1]}`,
    reading.toBreak && `Break in ${countdown(reading.toBreak)}`,
    reading.toClose && `Entries close in ${countdown(reading.toClose)}`,
  ].filter((note) => typeof note === "string");
  const lines = {
    eyebrow: [heading, state, !connected && "Offline"].filter(Boolean).join(" · "),
    ...(!isOver(timetable) && { time: countdown(reading.left), chief: `${label} ${chips}` }),
  };
  const { message } = timetable;
  redraw(clock, [lines, notes, message], () => [
    ...Object.entries(lines).map(([look, text]) => html("p", look, text)),
    "time" in lines && html("p", "notes", ...notes.map((note) => html("span", "", note))),
    message && html("p", { class: "notice", dir: "auto" }, message),
  ]);
  ticking = setTimeout(tick, (reading.changesAt ?? now + 1000) - serverNow());
}

/** @param {number} wait */
function refreshIn(wait) {
  clearTimeout(refreshing);
  refreshing = setTimeout(async () => {
    refreshIn(refreshMs * (1 + Math.random()));
    const response = document.hidden ? undefined : await fetch(location.href).catch(() => undefined);
    const text = response?.ok ? await response.text().catch(() => "") : "";
    const page = new DOMParser().parseFromString(text, "text/html");
    for (const fresh of page.querySelectorAll("[data-fresh]")) {
      const shown = document.getElementById(fresh.id);
      if (shown && !shown.contains(document.activeElement)) shown.replaceWith(fresh);
    }
    showLocalTimes();
  }, wait);
}

follow(`players/${clock.dataset.token}${location.search}`, {
  /** @param {import("./timetable.js").Timetable} view */
  view(view) {
    timetable = view;
    tick();
  },
  connection(isConnected) {
    if (isConnected && !connected) refreshIn(LEAST_REFRESH_MS * Math.random());
    connected = isConnected;
    tick();
  },
  nudge: () => refreshIn(0),
  refused: () => location.reload(),
});
document.addEventListener("visibilitychange", () => refreshIn(0));
refreshIn(refreshMs * (1 + Math.random()));
