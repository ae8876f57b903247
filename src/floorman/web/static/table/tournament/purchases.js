/** Rebuys, add-ons and re-entries. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Offer } from "../wire.js" */

import { group, openForm, toggle } from "../dialogs/dialog.js";
import { html } from "../dom.js";

const NAMES = { rebuy: "Rebuy", add_on: "Add-on" };

/**
 * @param {LiveTable} table
 * @param {Offer} offer
 */
export function describeOffer(table, { chips, price }) {
  return `${table.money(chips)} chips for ${price ? table.prize(price) : "nothing"}`;
}

/**
 * @param {LiveTable} table
 * @returns {{name: string, terms: string, open: () => void}[]} What the viewer may buy now.
 */
export function extrasOnOffer(table) {
  return /** @type {const} */ (["rebuy", "add_on"]).flatMap((extra) => {
    const offer = table.you.entry?.[extra];
    if (!offer) return [];
    const terms = describeOffer(table, offer);
    const words = `${terms}. Chips bought during a hand join your stack after it.`;
    const open = () => {
      openForm(NAMES[extra], [html("p", "", words)], "Buy the chips", () =>
        table.ask({ type: "buy", extra, count: offer.count ?? 0 }),
      );
    };
    return [{ name: NAMES[extra], terms, open }];
  });
}

/**
 * The offer to a viewer who has just lost their last chip, while the table waits for them.
 * @param {LiveTable} table
 */
export function lastChance({ view, you, mySeat }) {
  const busted = mySeat && !mySeat.stack && !you.arriving && (!view.hand || view.hand.over);
  return busted ? you.entry?.rebuy : undefined;
}

/**
 * @param {LiveTable} table
 * @param {Offer} offer
 */
export function openReEntry(table, offer) {
  let pay = "balance";
  const ticket = toggle("Pay with a ticket", false, (on) => {
    pay = on ? "ticket" : "balance";
  });
  const words = html("p", "", `${describeOffer(table, offer)}, in a seat drawn at random.`);
  const takesTickets = offer.price > 0 && !table.view.host;
  openForm("Enter again", [words, takesTickets && group("", ticket)], "Pay and play", () =>
    table.ask({ type: "register", pay }),
  );
}
