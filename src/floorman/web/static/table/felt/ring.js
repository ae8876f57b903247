/** The ring that runs down with a player's time: two arcs, each turning out of its own half. */

/** @import { Clock } from "../wire.js" */

import { html, redraw } from "../dom.js";
import { msUntil } from "../server-time.js";

/** Drawing at every frame of every turn would drain a phone. */
const STEP_MS = 250;
/** Degrees at the start, middle and end of the time, for the left arc and then the right. */
const TURNS = [
  [225, 45, 45],
  [45, 45, -135],
];

export class Ring {
  /** @type {Animation[]} */
  #running = [];
  element = html("span", "ring");

  /** @param {Clock | undefined} clock */
  draw(clock) {
    redraw(this.element, clock, () => {
      // Off the page they would run on to their end, and wake the main thread at every frame.
      for (const animation of this.#running.splice(0)) animation.cancel();
      return clock ? TURNS.map((degrees) => this.#drawArc(degrees, clock)) : [];
    });
  }

  /**
   * @param {number[]} degrees
   * @param {Clock} clock
   */
  #drawArc(degrees, { length_ms, ends_at }) {
    /** @type {KeyframeAnimationOptions} */
    const timing = {
      duration: length_ms,
      delay: msUntil(ends_at) - length_ms,
      fill: "both",
      easing: `steps(${Math.max(1, Math.round(length_ms / STEP_MS))})`,
    };
    const red = html("i", "late");
    const arc = html("i", "", red);
    this.#running.push(
      arc.animate({ transform: degrees.map((turn) => `rotate(${turn}deg)`) }, timing),
      red.animate({ opacity: [0, 0, 1], offset: [0, 0.6, 1] }, timing),
    );
    return html("span", "", arc);
  }
}
