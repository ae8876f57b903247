/** Lists that redraw only what has changed, and never hand a tap to what has just slid under it. */

/** @import { Item } from "./view.js" */

import { html, redraw, set } from "../../table/dom.js";

const DISARMED_MS = 500;

/** @type {WeakMap<Element, Map<string, HTMLElement>>} */
const kept = new WeakMap();
/** @type {WeakMap<Element, {foot: number, armedAt: number}>} */
const guards = new WeakMap();

/** @param {HTMLElement} element @param {Item} item */
function refresh(element, item) {
  const controls = () => [...element.querySelectorAll("button")];
  const focused = element.contains(document.activeElement)
    ? controls().findIndex((each) => each.matches(":focus"))
    : -1;
  element.className = item.look;
  if (redraw(element, item.facts, item.draw) && focused >= 0)
    controls()[focused]?.focus({ preventScroll: true });
}

/** @param {HTMLElement} list @param {Item[]} items */
export function arrange(list, items) {
  const old = kept.get(list) ?? new Map();
  const current = new Map(items.map(({ key }) => [key, old.get(key) ?? html("div")]));
  for (const [key, element] of old) if (!current.has(key)) element.remove();
  let next = list.firstElementChild;
  for (const item of items) {
    const element = current.get(item.key);
    refresh(element, item);
    if (element === next) next = element.nextElementSibling;
    else list.insertBefore(element, next);
  }
  kept.set(list, current);
}

/**
 * After `arrange`, for a list whose buttons act at once. An item that is new, or has moved, ignores
 * a press that began before it had stood still a moment. So an item's key must say what it does.
 * @param {HTMLElement} list
 */
export function steady(list) {
  for (const element of kept.get(list)?.values() ?? []) {
    const foot = element.offsetTop + element.offsetHeight;
    const guard = guards.get(element);
    if (guard?.foot === foot) continue;
    if (!guard) guardPresses(element);
    const fresh = { foot, armedAt: performance.now() + DISARMED_MS };
    guards.set(element, fresh);
    set(element, { "aria-disabled": "true" });
    setTimeout(
      () => guards.get(element) === fresh && set(element, { "aria-disabled": undefined }),
      DISARMED_MS,
    );
  }
}

/** @param {HTMLElement} element */
function guardPresses(element) {
  let pressedAt = 0;
  element.addEventListener("pointerdown", () => {
    pressedAt = performance.now();
  });
  element.addEventListener(
    "click",
    (event) => {
      // A click from a keyboard or a screen reader has no detail, and no finger.
      if (event.detail && pressedAt < (guards.get(element)?.armedAt ?? 0)) event.stopPropagation();
    },
    { capture: true },
  );
}
