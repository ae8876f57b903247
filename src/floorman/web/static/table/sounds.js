/** Sounds made on the spot, and vibration. */

import { device } from "./device.js";

/** Each note is hertz, start and length in seconds, and loudness. */
const TUNES = {
  turn: [
    [660, 0, 0.18, 0.2],
    [880, 0.12, 0.4, 0.2],
  ],
  hurry: [
    [988, 0, 0.1, 0.2],
    [988, 0.18, 0.1, 0.2],
    [988, 0.36, 0.1, 0.2],
  ],
  chips: [
    [2600, 0, 0.04, 0.04],
    [3300, 0.05, 0.04, 0.03],
    [2900, 0.09, 0.05, 0.03],
  ],
  knock: [
    [170, 0, 0.07, 0.25],
    [150, 0.12, 0.07, 0.2],
  ],
  card: [[520, 0, 0.04, 0.05]],
  win: [
    [523, 0, 0.2, 0.1],
    [659, 0.1, 0.2, 0.1],
    [784, 0.2, 0.45, 0.1],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

/** Browsers let sound start only from a tap or a key. */
export function unlockSound() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

/** @param {keyof typeof TUNES} tune */
export function play(tune) {
  if (!audio) return;
  if (device.vibration && (tune === "turn" || tune === "hurry")) navigator.vibrate?.([90, 60, 90]);
  if (device.sound) playNotes(TUNES[tune]);
}

/** @param {number[][]} notes As in `TUNES`. */
export function playNotes(notes) {
  if (audio?.state !== "running") return;
  for (const [frequency, start, length, loudness] of notes) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const envelope = new GainNode(audio, { gain: loudness });
    envelope.gain.setValueAtTime(loudness, at).exponentialRampToValueAtTime(0.001, at + length);
    tone.connect(envelope).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}
