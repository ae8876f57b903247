/** The amounts typed into the offer of a deal. */

/** @import { Currency } from "../wire.js" */

import { formatAmount, plainAmount } from "../amounts.js";
import { readAmount } from "../typed-amount.js";

/**
 * @param {number} total The prizes that are left.
 * @param {string} kept What is left to play for.
 * @param {{id: number, name: string, text: string}[] | undefined} typed Left out for a formula.
 * @param {Currency} currency
 * @returns {{problem: string, left_to_play?: number, shares?: Record<number, number>}}
 */
export function readOffer(total, kept, typed, currency) {
  const amounts = [];
  for (const { name, text } of [{ name: "Left to play for", text: kept }, ...(typed ?? [])]) {
    const { readings, problem } = readAmount(text.trim() || "0", currency);
    const either = readings.map((amount) => plainAmount(amount, currency.decimals)).join(" or ");
    if (readings.length !== 1) return { problem: `${name}: ${problem || `Write ${either}`}.` };
    amounts.push(readings[0]);
  }
  const [left_to_play, ...rest] = amounts;
  const spare = amounts.reduce((left, amount) => left - amount, total);
  if (spare < 0) return { problem: `That is ${formatAmount(-spare, currency)} too much.` };
  if (!typed) return { problem: "", left_to_play };
  if (spare) return { problem: `${formatAmount(spare, currency)} is still to be shared out.` };
  const shares = Object.fromEntries(typed.map(({ id }, index) => [id, rest[index]]));
  return { problem: "", left_to_play, shares };
}
