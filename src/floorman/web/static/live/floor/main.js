/** The floor's page of a live event. */

/** @import { View } from "./view.js" */

import { byId, html } from "../../table/dom.js";
import { playNotes, unlockSound } from "../../table/sounds.js";
import { chime } from "../../tv/chimes.js";
import { follow } from "../feed.js";
import { showConnection } from "../toast.js";
import { canColourUp, openColourUp } from "./chips.js";
import { showClock, showTime } from "./clock.js";
import { adopt, atHome, learnNames, period, view } from "./event.js";
import { showHall, showLatest } from "./hall.js";
import { steady } from "./lists.js";
import { openRollCall } from "./roll-call.js";
import { lastHandsDue, showToDo } from "./to-do.js";

const TICK_MS = 100;

const floor = byId("floor");
let views = 0;
let moment = "";
/** @type {import("../../tv/chimes.js").Moment | undefined} */
let heard;

/** All that the time alone can change, besides the digits. */
const momentNow = () => JSON.stringify([period().ends_at, lastHandsDue()]);

function showMoment() {
  moment = momentNow();
  showClock();
  showToDo();
  steady(byId("clock"));
  steady(byId("to-do"));
}

/** @param {View} next */
async function show(next) {
  const number = ++views;
  // Without a name a player shows as a number, and the next view asks again.
  await learnNames(next).catch(() => undefined);
  if (number !== views) return;
  adopt(next);
  floor.hidden = false;
  showHall();
  showLatest();
  showMoment();
  // The desk's own button leads here, and so does a table's chip race.
  const { hash } = location;
  if (hash) history.replaceState(null, "", location.pathname);
  if (hash === "#start" && view.stage === "registering") openRollCall();
  if (hash === "#colour-up" && canColourUp()) openColourUp();
}

byId("find").addEventListener("input", () => {
  showHall();
  showMoment();
});

follow(`floor/${floor.dataset.event}`, {
  view: show,
  connection: showConnection,
  refused(reason) {
    floor.hidden = true;
    floor.before(html("p", { class: "notice bad", role: "alert" }, reason));
  },
});

/** At home this phone may be the only clock. */
function soundTheClock() {
  const { is_break, level, left_ms } = period();
  const now = { kind: is_break ? "break" : "level", level, left: left_ms, message: "" };
  if (heard && view.stage === "running") chime(heard, now, playNotes);
  heard = now;
}

if (atHome) {
  // Some browsers count the tap that led here, and the others need one on this page.
  unlockSound();
  document.addEventListener("click", unlockSound);
}

setInterval(() => {
  if (!view) return;
  if (atHome) soundTheClock();
  if (momentNow() === moment) showTime();
  else showMoment();
}, TICK_MS);
