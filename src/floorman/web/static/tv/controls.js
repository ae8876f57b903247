/** A TV's two buttons, which fade when nobody is near, and keeping its screen awake. */

import { stayAwake } from "../stay-awake.js";
import { byId } from "../table/dom.js";
import { playNotes, unlockSound } from "../table/sounds.js";

const IDLE_MS = 5000;
const HELLO = [[784, 0, 0.4, 0.3]];

let soundIsOn = false;
let idle = 0;

/** @param {number[][]} notes */
export function sound(notes) {
  if (soundIsOn) playNotes(notes);
}

function stir() {
  clearTimeout(idle);
  document.body.classList.remove("idle");
  idle = setTimeout(() => document.body.classList.add("idle"), IDLE_MS);
}

byId("sound").addEventListener("click", () => {
  unlockSound();
  soundIsOn = !soundIsOn;
  byId("sound").textContent = `Turn sound ${soundIsOn ? "off" : "on"}`;
  document.body.classList.toggle("audible", soundIsOn);
  // The browser takes a moment to start its audio.
  setTimeout(() => sound(HELLO), 150);
});

byId("full-screen").hidden = !document.fullscreenEnabled;
byId("full-screen").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen().catch(() => undefined);
});

for (const kind of ["pointermove", "pointerdown", "keydown", "visibilitychange"]) {
  document.addEventListener(kind, stir);
}
stir();
stayAwake();
