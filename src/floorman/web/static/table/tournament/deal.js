/** A deal that is on the table, or made: its amounts, and the viewer's answer (TRN-24). */

/** @import { Answer, Notice } from "../dock/notices.js" */
/** @import { LiveTable } from "../live-table.js" */
/** @import { DealView } from "../wire.js" */

import { openDialog } from "../dialogs/dialog.js";
import { NoticeBoard } from "../dock/notice-board.js";
import { html, redraw } from "../dom.js";
import { _ } from "../words.js";

const KINDS = { icm: _("by ICM"), chips: _("by chips"), typed: _("with typed amounts") };

/**
 * @param {LiveTable} table
 * @param {DealView} deal
 * @returns {string} What the deal waits for the viewer to do, if anything.
 */
export function partInDeal({ you }, deal) {
  if (deal.made || !deal.shares.length) return "";
  if (deal.waiting_for.includes(you.member)) return _("Agree");
  return deal.needs_staff && you.floor && (!you.entry || you.entry.out) ? _("Witness") : "";
}

/**
 * @param {LiveTable} table
 * @param {DealView} deal
 * @returns {Answer[]}
 */
function refusal({ you }, deal) {
  const hasSay = !deal.made && (you.floor || (you.entry && !you.entry.out));
  return hasSay ? [[_("No deal"), { type: "answer_deal", deal: deal.id, agree: false }]] : [];
}

/**
 * @param {LiveTable} table
 * @param {DealView} deal
 * @returns {Notice}
 */
export function dealNotice(table, deal) {
  const kept = table.prize(deal.left_to_play);
  const own = deal.shares.find(([person]) => person.id === table.you.member)?.[1];
  /** @type {Answer} */
  const look = [_("Amounts"), () => openDeal(table)];
  if (deal.made)
    return { text: _("A deal is made. {kept} is left to play for.", { kept }), answers: [look] };
  const opening = _("A deal {value} is offered.", { value: KINDS[deal.kind] });
  if (!deal.shares.length) {
    return {
      text: _("{opening} The amounts follow this hand.", { opening }),
      answers: refusal(table, deal),
    };
  }
  const asked = Boolean(partInDeal(table, deal));
  return {
    text:
      own === undefined
        ? opening
        : _("{opening} You would get {amount}.", { opening, amount: table.prize(own) }),
    answers: asked ? refusal(table, deal) : [look],
    pressing: asked,
    modest: true,
  };
}

/**
 * @param {LiveTable} table
 * @param {DealView} deal
 */
function amountRows(table, { shares, waiting_for, left_to_play }) {
  /** @type {(who: string, note: string, amount: number) => HTMLElement} */
  const row = (who, note, amount) =>
    html(
      "p",
      "menu-row deal-row",
      html("bdi", "", who),
      html("small", "", note),
      html("b", "", table.prize(amount)),
    );
  return [
    ...shares.map(([{ id, name }, share]) =>
      row(name, waiting_for.includes(id) ? "" : _("Agreed"), share),
    ),
    left_to_play && row(_("Left to play for"), "", left_to_play),
  ];
}

/**
 * Agreeing is possible only here, with everyone's amount in sight.
 * @param {LiveTable} table
 */
export function openDeal(table) {
  const opened = table.view.tournament?.deal;
  if (!opened) return;
  const rows = html("div");
  const answers = new NoticeBoard(table);
  const amounts = html("section", "menu-group", rows);
  const dialog = openDialog(
    _("A deal {value}", { value: KINDS[opened.kind] }),
    amounts,
    answers.element,
  );
  const show = () => {
    const deal = table.view.tournament?.deal;
    if (deal?.id !== opened.id || deal.made !== opened.made) return dialog.close();
    redraw(rows, deal, () => amountRows(table, deal));
    const part = partInDeal(table, deal);
    /** @type {Answer[]} */
    const assent = part ? [[part, { type: "answer_deal", deal: deal.id, agree: true }]] : [];
    const text = deal.needs_staff
      ? _("All must agree, with the floor as witness.")
      : _("All must agree.");
    const choices = [...assent, ...refusal(table, deal)];
    answers.draw(deal.made ? [] : [{ text, answers: choices, pressing: Boolean(part) }]);
  };
  show();
  table.addEventListener("update", show);
  dialog.addEventListener("close", () => table.removeEventListener("update", show));
}
