/** Amounts as people type them. It agrees with the server's reader, and never guesses or rounds. */

/** @import { Currency } from "./wire.js" */

import { _ } from "./words.js";

const MAX_AMOUNT = 1e13;
const MAX_LENGTH = 40;
const TYPED = /^¤? ?([0-9.,' ]*?) ?([km]?) ?¤?$/;
const TWO_READINGS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const GROUPED = /^[1-9]\d{0,2}([.,' ])\d{3}(\1\d{3})*$/;

/**
 * @param {string} number
 * @returns {[whole: string, fraction: string] | undefined}
 */
function split(number) {
  if (GROUPED.test(number) || /^\d+$/.test(number)) return [number, ""];
  const [, whole, point, fraction] = /^(.*)([.,])(\d*)$/.exec(number) ?? [];
  if (!point || number === point || whole.includes(point)) return undefined;
  return /^\d*$/.test(whole) || GROUPED.test(whole) ? [whole, fraction] : undefined;
}

/**
 * @param {string} text
 * @param {Currency} currency
 * @returns {{readings: number[], problem: string}} In minor units: one reading, two if the text is
 *   ambiguous, or none and the problem.
 */
export function readAmount(text, { symbol, decimals }) {
  const refuse = (/** @type {string} */ problem) => ({ readings: [], problem });
  const signed = symbol.trim() ? text.replace(symbol.trim(), "¤") : text;
  const plain = signed
    .replace(/\p{Sc}/gu, "¤")
    .replace(/’/g, "'")
    .replace(/\s+/g, " ");
  const [, number = "", scale = ""] =
    (text.length <= MAX_LENGTH && TYPED.exec(plain.trim().toLowerCase())) || [];
  const parts = split(number);
  if (!parts)
    return refuse(
      _("Write an amount, like 25, {value} or 2k", { value: decimals ? "12.50" : "1500" }),
    );

  const places = decimals + ({ k: 3, m: 6 }[scale] ?? 0);
  /** @type {(whole: string, fraction: string) => number} */
  const minor = (whole, fraction) =>
    Number(whole.replace(/\D/g, "") + fraction.padEnd(places, "0").slice(0, places));
  const amount = minor(...parts);
  if (places && TWO_READINGS.test(number)) {
    return { readings: [amount, minor(number.slice(0, -4), number.slice(-3))], problem: "" };
  }
  if (/[1-9]/.test(parts[1].slice(places))) {
    return refuse(
      decimals ? _("Use at most {decimals} decimal places", { decimals }) : _("Use a whole number"),
    );
  }
  return amount > MAX_AMOUNT ? refuse(_("That is too large")) : { readings: [amount], problem: "" };
}
