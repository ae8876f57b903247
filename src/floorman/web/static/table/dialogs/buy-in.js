/** @import { LiveTable } from "../live-table.js" */

import { toast } from "../announce.js";
import { api } from "../api.js";
import { Sizer } from "../dock/sizer.js";
import { nearestLegal } from "../dock/sizes.js";
import { button, fill, html } from "../dom.js";
import { _ } from "../words.js";
import { openForm } from "./dialog.js";

const USUAL_STACK_BB = 100;
const MAX_AMOUNT = 1e13;

/**
 * @param {LiveTable} table
 * @param {number} least
 * @param {number | null} most
 * @param {number} usual
 * @param {Sizer} sizer
 */
function offerChips({ view: { terms } }, least, most, usual, sizer) {
  const slideTo = most ?? Math.max(4 * least, 4 * usual);
  const range = { least, most: most ?? MAX_AMOUNT, unit: terms.unit, slideTo };
  const start = nearestLegal(usual, range);
  /** @type {[string, number][]} */
  const sizes = [[_("Least"), least]];
  if (start > least && start < slideTo) sizes.push([_("Usual"), start]);
  sizes.push(most === null ? [_("Deep"), 2 * start] : [_("Most"), most]);
  sizer.offer(range, terms, sizes, start);
}

/** @param {LiveTable} table */
function chipPicker(table) {
  const figure = html("p", "big-figure");
  const sizer = new Sizer(_("Amount"), () => {
    const { amount } = sizer;
    const blinds = Math.floor((amount ?? 0) / table.view.terms.big_blind);
    fill(
      figure,
      amount === undefined ? "…" : table.money(amount),
      html("small", "", amount === undefined ? "\u00a0" : _("{blinds} big blinds", { blinds })),
    );
  });
  return { sizer, parts: [figure, sizer.element] };
}

/**
 * Sits the viewer down, or adds to their stack.
 * @param {LiveTable} table
 * @param {number} [seat]
 */
export function openBuyIn(table, seat) {
  const { view, you, mySeat } = table;
  const offer = you.buy_in;
  if (!offer) {
    toast(mySeat ? _("You cannot add chips now.") : _("You cannot sit at this table now."));
    return;
  }
  const usual = USUAL_STACK_BB * view.terms.big_blind - (mySeat?.stack ?? 0);
  const { sizer, parts } = chipPicker(table);
  offerChips(table, offer.least, offer.most, usual, sizer);

  const funds = html(
    "p",
    "funds",
    view.terms.book === "tab" ? _("It goes on the tab: you settle up at the end.") : "\u00a0",
  );
  /** @param {{balance: number | null}} answer */
  const showBalance = ({ balance }) => {
    if (balance === null) return;
    const low = view.terms.book === "play" && balance < Math.max(offer.least, usual);
    const refill = () => api("play-chips", "POST").then(showBalance, showFailure);
    fill(
      funds,
      _("Your balance: {amount}", { amount: table.money(balance) }),
      low && button(_("Get play chips"), refill),
    );
    if (balance >= offer.least && balance < (sizer.amount ?? 0)) {
      offerChips(table, offer.least, offer.most, balance - (balance % view.terms.unit), sizer);
    }
  };
  const showFailure = (/** @type {Error} */ error) => fill(funds, error.message);
  if (view.terms.book !== "tab") api(`tables/${view.id}/balance`).then(showBalance, showFailure);

  const approval =
    view.terms.approve_buy_ins &&
    !you.floor &&
    html(
      "p",
      "funds",
      table.authority === "host"
        ? _("The host approves each buy-in.")
        : _("The floor approves each buy-in."),
    );
  openForm(
    mySeat ? _("Add chips") : _("Take a seat"),
    [...parts, funds, approval],
    mySeat ? _("Add chips") : _("Sit down"),
    () => {
      const { amount } = sizer;
      if (amount === undefined) return _("Choose an amount first.");
      return table.ask(
        mySeat
          ? { type: "top_up", amount, buy_ins: offer.count ?? 0 }
          : { type: "sit", amount, seat },
      );
    },
  );
}

/** @param {LiveTable} table */
export function openAutomaticTopUp(table) {
  const { big_blind, min_buy_in_bb, max_buy_in_bb } = table.view.terms;
  const { sizer, parts } = chipPicker(table);
  offerChips(
    table,
    min_buy_in_bb * big_blind,
    max_buy_in_bb * big_blind || null,
    USUAL_STACK_BB * big_blind,
    sizer,
  );
  const explanation = html("p", "funds", _("After each hand, a smaller stack is made up to this."));
  openForm(_("Automatic top-up"), [...parts, explanation], _("Turn on"), () =>
    sizer.amount === undefined
      ? _("Choose an amount first.")
      : table.ask({ type: "prefer", top_up_to: sizer.amount }),
  );
}
