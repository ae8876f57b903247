import { html } from "../dom.js";

/**
 * A pile whose height and colour hint at its worth.
 * @param {number} amount
 * @param {number} bigBlind
 */
export function drawChips(amount, bigBlind) {
  const worth = [1, 4, 15, 50].filter((blinds) => amount > blinds * bigBlind).length;
  const chips = Array.from({ length: Math.min(3, worth + 1) }, () => html("i"));
  return html("span", `chips worth-${worth}`, ...chips);
}
