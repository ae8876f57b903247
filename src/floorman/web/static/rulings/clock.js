// The called clock (FLR-19). It reads the time from a deadline, so a locked phone loses nothing.

import { byId } from "../table/dom.js";

/** @param {HTMLFormElement} facts */
export function runClock(facts) {
  const [timer, figure, note] = [byId("timer"), byId("time-left"), byId("time-note")];
  const startStop = /** @type {HTMLButtonElement} */ (byId("start-stop"));
  let [seconds, count, startedAt, ticking] = [0, 0, 0, 0];

  /** @param {number} left Seconds, with the count. @param {string} stage */
  function show(left, stage) {
    const text = String(left > count ? left - count : left);
    if (ticking && stage === "count" && figure.textContent !== text) navigator.vibrate?.(80);
    figure.textContent = text;
    timer.dataset.stage = stage;
    timer.style.setProperty("--left", String(left / (seconds + count || 1)));
    const words = { count: "Count aloud", over: "Time" }[stage] ?? `then a count of ${count}`;
    if (note.textContent !== words) note.textContent = words;
  }

  /** @param {string} acted */
  function tell(acted) {
    const choice = facts.querySelector(`[name=acted][value=${acted}]`);
    if (choice instanceof HTMLInputElement) choice.click();
  }

  function stop() {
    clearInterval(ticking);
    ticking = 0;
    startStop.textContent = "Start again";
  }

  function tick() {
    const left = Math.max(0, Math.ceil(seconds + count - (Date.now() - startedAt) / 1000));
    if (left) return show(left, left > count ? "thinking" : "count");
    show(0, "over");
    navigator.vibrate?.(600);
    tell("late");
  }

  // Shortening a running clock keeps its start.
  function readTimes() {
    const times = document.querySelector("#answer [data-seconds]");
    // Half of a typed figure must not run the clock out, so it waits until the field is left.
    const typing = ticking && document.activeElement?.matches("input[type=text]");
    if (times instanceof HTMLElement && !typing) {
      [seconds, count] = [Number(times.dataset.seconds), Number(times.dataset.count)];
    }
    startStop.disabled = !times && !ticking;
    if (!startedAt) show(seconds + count, "thinking");
  }

  startStop.addEventListener("click", () => {
    if (ticking) return tell("in_time");
    tell("waiting");
    startedAt = Date.now();
    ticking = setInterval(tick, 100);
    startStop.textContent = "The player acted";
    tick();
  });
  facts.addEventListener("input", () => {
    if (ticking && new FormData(facts).get("acted") !== "waiting") stop();
  });
  facts.addEventListener("ruled", readTimes);
  facts.addEventListener("focusout", readTimes);
  readTimes();
  timer.hidden = false;
}
