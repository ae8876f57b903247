/** Offering a deal (TRN-24). */

/** @import { LiveTable } from "../live-table.js" */

import { field, openForm, select } from "../dialogs/dialog.js";
import { html } from "../dom.js";
import { _ } from "../words.js";
import { readOffer } from "./deal-figures.js";

/** @type {Record<string, string>} */
const METHODS = {
  icm: _("Each gets what their stack is worth in prizes, by the independent chip model."),
  chips: _("Each gets the lowest prize left, and a share of the rest by their chips."),
  typed: _("The amounts must add up to the prizes that are left."),
};

function amountField() {
  return html("input", { type: "text", inputmode: "decimal", autocomplete: "off" });
}

/** @param {LiveTable} table */
export function openDealOffer(table) {
  const { tournament, seats, hand } = table.view;
  if (!tournament) return;
  const total = table.you.deal_total ?? 0;
  const players = seats.flatMap((seat) =>
    seat && (seat.stack || (hand && !hand.over)) ? [{ ...seat.person, input: amountField() }] : [],
  );
  const kind = select([
    ["icm", "ICM"],
    ["chips", _("Chips")],
    ["typed", _("Our own numbers")],
  ]);
  const kept = amountField();
  const method = html("p", "funds");
  const tally = html("p", { class: "funds", role: "status" });
  const shares = html(
    "div",
    "field-grid shares",
    ...players.map(({ name, input }) => field(name, input)),
  );
  const read = () => {
    const typed = players.map(({ id, name, input }) => ({ id, name, text: input.value }));
    return readOffer(total, kept.value, kind.value === "typed" ? typed : undefined, tournament);
  };
  const show = () => {
    shares.hidden = kind.value !== "typed";
    method.textContent = METHODS[kind.value];
    tally.textContent = read().problem || (shares.hidden ? "" : _("It adds up."));
  };
  const content = [
    html(
      "p",
      "",
      _("{amount} is left. Play stops while you talk, and all must agree.", {
        amount: table.prize(total),
      }),
    ),
    field(_("Divide by"), kind),
    method,
    shares,
    field(_("Left to play for"), kept, _("Optional. It goes to the winner.")),
    tally,
  ];
  openForm(_("Offer a deal"), content, _("Offer it"), () => {
    const { problem, ...figures } = read();
    return problem || table.ask({ type: "offer_deal", kind: kind.value, ...figures });
  }).addEventListener("input", show);
  show();
}
