/** Rebuys, add-ons and re-entries. */

/** @import { LiveTable } from "../live-table.js" */
/** @import { Offer } from "../wire.js" */

import { group, openForm, toggle } from "../dialogs/dialog.js";
import { html } from "../dom.js";
import { _ } from "../words.js";

const NAMES = { rebuy: _("Rebuy"), add_on: _("Add-on") };

/**
 * @param {LiveTable} table
 * @param {Offer} offer
 */
export function describeOffer(table, { chips, price }) {
  return _("{amount} chips for {other}", {
    amount: table.money(chips),
    other: price ? table.prize(price) : _("nothing"),
  });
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
    const words = _("{terms}. Chips bought during a hand join your stack after it.", { terms });
    const open = () => {
      openForm(NAMES[extra], [html("p", "", words)], _("Buy the chips"), () =>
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
  const ticket = toggle(_("Pay with a ticket"), false, (on) => {
    pay = on ? "ticket" : "balance";
  });
  const words = html(
    "p",
    "",
    _("{offer}, in a seat drawn at random.", { offer: describeOffer(table, offer) }),
  );
  const takesTickets = offer.price > 0 && !table.view.host;
  openForm(_("Enter again"), [words, takesTickets && group("", ticket)], _("Pay and play"), () =>
    table.ask({ type: "register", pay }),
  );
}
