/** Chips and cards in flight. The state is drawn at once; these only show how it came about. */

/** @import { Point } from "./geometry.js" */

export const STEP_MS = 320;

const still = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {Element} element
 * @param {Keyframe[]} frames
 * @param {number} delay
 * @param {number} [duration]
 */
function animate(element, frames, delay, duration = STEP_MS) {
  if (still.matches || document.hidden) return undefined;
  return element.animate(frames, { delay, duration, easing: "ease-out", fill: "backwards" });
}

/**
 * @param {HTMLElement} element
 * @param {Point} point
 */
export function put(element, { x, y }) {
  element.style.left = `${x}px`;
  element.style.top = `${y}px`;
}

/**
 * Carries a piece along a path, a step for each leg, and takes it away.
 * @param {HTMLElement} field
 * @param {HTMLElement} piece
 * @param {Point[]} path
 * @param {number} delayMs
 */
export function fly(field, piece, path, delayMs) {
  const frames = path.map(({ x, y }) => ({ translate: `${x}px ${y}px`, opacity: 1 }));
  frames.unshift({ ...frames[0], opacity: 0 });
  const timed = frames.map((frame, index) =>
    index < 2 ? { ...frame, offset: index / 100 } : frame,
  );
  piece.classList.add("flying");
  piece.setAttribute("aria-hidden", "true");
  const flight = animate(piece, timed, delayMs, (STEP_MS + 60) * (path.length - 1));
  if (!flight) return;
  field.append(piece);
  flight.onfinish = flight.oncancel = () => piece.remove();
}

/**
 * @param {Element} element
 * @param {Point} from Relative to where it ends.
 * @param {number} delayMs
 */
export function slideIn(element, from, delayMs) {
  animate(
    element,
    [{ translate: `${from.x}px ${from.y}px`, opacity: 0 }, { translate: "0 0" }],
    delayMs,
  );
}

/**
 * @param {Element} card
 * @param {number} delayMs
 */
export function turnOver(card, delayMs) {
  animate(card, [{ scale: "0 1.1", opacity: 0 }, { scale: "1 1" }], delayMs, 240);
}
