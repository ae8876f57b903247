/** The amounts typed into the offer of a deal. */

/** @import { Currency } from "../wire.js" */

import { formatAmount, plainAmount } from "../amounts.js";
import { readAmount } from "../typed-amount.js";
import { _ } from "../words.js";

/**
 * @param {number} total The prizes that are left.
 * @param {string} kept What is left to play for.
 * @param {{id: number, name: string, text: string}[] | undefined} typed Left out for a formula.
 * @param {Currency} currency
 * @returns {{problem: string, left_to_play?: number, shares?: Record<number, number>}}
 */
export function readOffer(total, kept, typed, currency) {
  const amounts = [];
  for (const { name, text } of [{ name: _("Left to play for"), text: kept }, ...(typed ?? [])]) {
    const { readings, problem } = readAmount(text.trim() || "0", currency);
    const either = readings
      .map((amount) => plainAmount(amount, currency.decimals))
      .join(` ${_("or")} `);
    if (readings.length !== 1)
      return { problem: `${name}: ${problem || _("Write {either}", { either })}.` };
    amounts.push(readings[0]);
  }
  const [left_to_play, ...rest] = amounts;
  const spare = amounts.reduce((left, amount) => left - amount, total);
  if (spare < 0)
    return { problem: _("That is {amount} too much.", { amount: formatAmount(-spare, currency) }) };
  if (!typed) return { problem: "", left_to_play };
  if (spare)
    return {
      problem: _("{amount} is still to be shared out.", { amount: formatAmount(spare, currency) }),
    };
  const shares = Object.fromEntries(typed.map(({ id }, index) => [id, rest[index]]));
  return { problem: "", left_to_play, shares };
}
