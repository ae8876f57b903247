/** Sizes for a bet or raise. Each is the player's whole bet on the street. */

import { _ } from "../words.js";

/**
 * @typedef {object} Range
 * @property {number} least
 * @property {number} most
 * @property {number} unit
 * @property {number} [slideTo] Where the slider ends, if short of the most.
 */

/**
 * @param {number} amount
 * @param {Range} range
 */
export function nearestLegal(amount, { least, most, unit }) {
  return amount >= most ? most : Math.min(most, Math.max(least, Math.round(amount / unit) * unit));
}

/**
 * A fraction of the pot is counted after the call (HND-15).
 * @param {{bet: number, total: number}} hand
 * @param {number} call
 * @param {Range} range
 * @param {boolean} mostIsAllIn
 * @returns {[label: string, amount: number][]}
 */
export function quickSizes({ bet, total }, call, range, mostIsAllIn) {
  const ofPot = (/** @type {number} */ part) => nearestLegal(bet + part * (total + call), range);
  return [
    [_("⅓ pot"), ofPot(1 / 3)],
    [_("½ pot"), ofPot(1 / 2)],
    [_("¾ pot"), ofPot(3 / 4)],
    [_("Pot"), ofPot(1)],
    [mostIsAllIn ? _("All in") : _("Max"), range.most],
  ];
}

/**
 * The slider is curved, since most bets are a small part of a stack.
 * @param {number} position From 0 to 1.
 * @param {Range} range
 */
export function amountAt(position, range) {
  const { least, most, slideTo = most } = range;
  return nearestLegal(least + (slideTo - least) * position ** 2, range);
}

/**
 * @param {number} amount
 * @param {Range} range
 */
export function positionOf(amount, { least, most, slideTo = most }) {
  return amount < slideTo ? Math.sqrt((amount - least) / (slideTo - least)) : 1;
}
