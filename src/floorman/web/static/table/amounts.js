/** Amounts in minor units, written for people. */

/** @import { Currency } from "./wire.js" */

/**
 * Digits alone, as in a field: "1250.50".
 * @param {number} amount
 * @param {number} decimals
 */
export function plainAmount(amount, decimals) {
  const digits = String(amount).padStart(decimals + 1, "0");
  const whole = digits.slice(0, digits.length - decimals);
  const fraction = digits.slice(whole.length);
  return Number(fraction) ? `${whole}.${fraction}` : whole;
}

/**
 * @param {number} amount
 * @param {Currency} currency
 */
export function formatAmount(amount, { symbol, decimals }) {
  const grouped = plainAmount(Math.abs(amount), decimals).replace(/^\d+/, (whole) =>
    whole.replace(/\B(?=(\d{3})+$)/g, ","),
  );
  return `${amount < 0 ? "−" : ""}${symbol}${grouped}`;
}

/**
 * For a small space. It never rounds up, so that nobody seems to have more than they do.
 * @param {number} amount
 * @param {Currency} currency
 * @param {number} longest In characters.
 */
export function shortAmount(amount, currency, longest) {
  const exact = formatAmount(amount, currency);
  const whole = Math.floor(amount / 10 ** currency.decimals);
  if (exact.length <= longest || whole < 1000) return exact;
  const digits = String(whole);
  const groups = Math.floor((digits.length - 1) / 3);
  const leading = digits.length - groups * 3;
  const figure = Number(`${digits.slice(0, leading)}.${digits.slice(leading, 3)}`);
  return `${currency.symbol}${figure}${" KMBT"[groups]}`;
}
