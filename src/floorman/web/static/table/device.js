/** The viewer's choices for this device. */

const KEY = "floorman.table";

export const device = {
  fourColours: false,
  sound: true,
  vibration: true,
  shortcuts: true,
  /** @type {number[]} Members whose chat is hidden. */
  muted: [],
};

try {
  Object.assign(device, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {
  // Storage is blocked or damaged: the defaults serve.
}

/** @param {Partial<typeof device>} choices */
export function choose(choices) {
  Object.assign(device, choices);
  document.dispatchEvent(new Event("devicechoice"));
  try {
    localStorage.setItem(KEY, JSON.stringify(device));
  } catch {
    // The choice then lasts as long as the page.
  }
}
