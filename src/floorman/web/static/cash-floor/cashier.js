/** The cashier's page: chips sold and cashed, the drop, and closing the session. */

/** @import { Patron } from "./session.js" */

import { plainAmount } from "../table/amounts.js";
import { field, select } from "../table/dialogs/dialog.js";
import { button, fill, html, redraw } from "../table/dom.js";
import { amount, findMember, tick } from "./fields.js";
import { countersign } from "./player.js";
import {
  act,
  ask,
  home,
  limitsFor,
  may,
  me,
  money,
  panel,
  patrons,
  range,
  root,
  saidRow,
  start,
  view,
} from "./session.js";

/** @param {string} label */
function payment(label) {
  const control = select([
    ["cash", "Cash"],
    ["balance", "Their account"],
  ]);
  return { element: field(label, control), read: () => control.value };
}

/**
 * @param {number} member
 * @param {string} name
 */
function sell(member, name) {
  const { sitting, coming } = view.patrons[member]?.facts ?? {};
  const limits = view.stakes.map((stake) => `${stake.name}: ${range(limitsFor(member, stake.id))}`);
  const chips = amount("Amount", coming ? `They announced ${money(coming)}.` : limits.join(" · "));
  if (coming) chips.input.value = plainAmount(coming, view.decimals);
  const form = payment("Paid by");
  const forTable = tick(`For their seat at table ${sitting?.table}`, true);
  const stack = amount("What they have on the table now", "Empty if they have nothing.", true);
  const asks = sitting && !coming;
  const content = [chips.element, form.element, asks && forTable.element, asks && stack.element];
  ask(`Sell chips to ${name}`, content, "Sell", () => ({
    type: "sell",
    member,
    amount: chips.read(),
    form: form.read(),
    stack: asks && forTable.read() ? stack.read() : null,
  }));
}

/**
 * @param {number} member
 * @param {string} name
 */
function cashOut(member, name) {
  const sitting = view.patrons[member]?.facts.sitting;
  const chips = amount("Chips handed in");
  const form = payment("Paid to");
  const seat = sitting && html("p", "", `This gives up their seat at table ${sitting.table}.`);
  ask(`Cash out ${name}`, [chips.element, form.element, seat], "Pay", () => ({
    type: "cash_out",
    member,
    amount: chips.read(),
    form: form.read(),
    leaves: Boolean(sitting),
  }));
}

function countDrop() {
  const table = html("input", { type: "number", min: 1, max: 200, required: true });
  const chips = amount("Chips in the box");
  ask("Count the drop", [field("Table", table), chips.element], "Book it as rake", () => ({
    type: "drop",
    table: Number(table.value),
    amount: chips.read(),
  }));
}

function close() {
  const { outstanding } = view;
  const kept = patrons().reduce((sum, { facts }) => sum + (facts.kept ?? 0), 0);
  const words = [
    kept && `${money(kept)} that was picked up goes to its owners' accounts.`,
    outstanding > kept
      ? `${money(outstanding - kept)} in chips has not come back. It stays owed to whoever holds them, and passes to the next session. Is every drop counted?`
      : "Every chip has come back.",
  ];
  const content = words.map((text) => text && html("p", "", text));
  ask("Close the session", content, "Close it", () => ({ type: "close", outstanding }), "danger");
}

/** @param {Patron} patron */
function waitingAtWindow(patron) {
  const { member, coming, kept, count } = patron.facts;
  /** @type {(words: string, label: string, onClick: () => unknown) => HTMLElement} */
  const row = (words, label, onClick) =>
    html(
      "div",
      "task",
      html("p", "", html("bdi", "", patron.name), ` ${words}`),
      button(label, onClick, "button small primary"),
    );
  const handBack = () => act({ type: "hand_back", member, amount: kept });
  return [
    coming && row(`has announced ${money(coming)}.`, "Sell", () => sell(member, patron.name)),
    kept && row(`has ${money(kept)} in chips kept here.`, "Hand back", handBack),
    count && count[1] !== me && row("is being picked up.", "Sign", () => countersign(patron)),
  ];
}

function figures() {
  const { carried_in, sold, cashed, drop } = view.books;
  const totals = {
    "Out at the start": carried_in,
    Sold: sold,
    Cashed: cashed,
    Drop: drop,
    "Chips out": view.outstanding,
  };
  const waiting = may("cash") ? patrons().flatMap(waitingAtWindow).filter(Boolean) : [];
  const closing = button("Close the session", close, "button danger");
  closing.disabled = Boolean(view.bar_to_closing);
  return [
    waiting.length > 0 && panel("At the window", ...waiting),
    html(
      "dl",
      "panel facts totals",
      ...Object.entries(totals).map(([label, sum]) =>
        html("div", "", html("dt", "", label), html("dd", "", money(sum))),
      ),
    ),
    panel(
      "Latest receipts",
      ...view.receipts.map(saidRow),
      view.receipts.length
        ? html("p", "pager", html("a", { href: `${home}/log?receipts=yes` }, "All receipts"))
        : html("p", "empty", "Each sale and cash-out leaves one here."),
    ),
    html("div", "row", closing, html("span", "hint", view.bar_to_closing)),
  ];
}

const changing = html("div", "stack");
const actions = html(
  "div",
  "window-actions",
  button("Sell chips", () => findMember("Sell chips", sell), "button large primary"),
  button("Cash out", () => findMember("Cash out", cashOut), "button large"),
  button("Count the drop", countDrop, "button large"),
);

start(() => {
  if (!changing.isConnected) fill(root, may("cash") && actions, changing);
  redraw(changing, view.latest[0].number, figures);
});
