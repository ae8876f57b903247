/** The desk: its search, and the counts and lists that every desk shares. */

import { confirm } from "../../table/dialogs/dialog.js";
import { button, byId, html, redraw } from "../../table/dom.js";
import { follow } from "../feed.js";
import { showConnection, tell, warn } from "../toast.js";
import { nextPlayer, openCard } from "./card.js";
import { startFinder } from "./finder.js";
import { pickFriend, showFriends } from "./friends.js";
import { printReceipt } from "./printing.js";
import { atHome, event, money, step } from "./room.js";

/**
 * @typedef {{step: number, member: number, name: string, what: string, amount: number,
 *   form: "cash" | "balance" | "ticket", stands: boolean, can_undo: boolean}} Sale
 * @typedef {{count: number, first: [member: number, name: string][]}} Queue
 * @typedef {{started: boolean, taking_entries: boolean, entries: number, left: number,
 *   free_seats: number, pool: number, alternates: Queue, unidentified: Queue, latest: Sale[]}} View
 */

const FORMS = { cash: "cash", balance: atHome ? "tab" : "account", ticket: "ticket" };
const BACK = { cash: "in cash", balance: `to their ${FORMS.balance}`, ticket: "as a ticket" };

/** @param {Sale} sale */
async function undo(sale) {
  const { member, amount, form } = sale;
  const back = amount ? `${money(amount)} goes back ${BACK[form]}.` : "";
  const question = `Undo ${sale.name}'s ${sale.what.toLowerCase()}?`;
  if (!(await confirm(question, `Their receipt is no longer valid. ${back}`, "Undo"))) return;
  await step({ type: "undo", step: sale.step });
  if (amount) {
    await step({ type: "pay", member, amount, form }).catch((problem) => {
      throw new Error(`It is undone, but look at Payouts before you pay. ${problem.message}`);
    });
  }
  tell(`Undone. ${back}`);
  nextPlayer();
}

/** @param {Sale} sale */
function saleRow(sale) {
  const words = `${sale.what} · ${money(sale.amount)} · ${FORMS[sale.form]}`;
  return html(
    "li",
    "",
    html("span", sale.stands ? "" : "void", html("bdi", "", sale.name), html("span", "hint", words)),
    sale.can_undo && button("Undo", () => undo(sale).catch(warn), "button small quiet"),
    button("Print", () => printReceipt(sale.step).catch(warn), "button small"),
  );
}

/**
 * @param {string} title
 * @param {Queue} queue
 * @param {"ol" | "ul"} kind
 */
function queuePanel(title, { count, first }, kind) {
  const rows = first.map(([member, name]) =>
    html("li", "", button(name, () => openCard(`player=${member}`), "link")),
  );
  return (
    count &&
    html(
      "section",
      "panel stack tight",
      html("h2", "", `${title}: ${count}`),
      html(kind, "queue", ...rows),
      count > rows.length && html("p", "hint", `And ${count - rows.length} more.`),
    )
  );
}

/** @param {View} view */
function draw(view) {
  const counts = [
    ["Entries", view.entries.toLocaleString("en")],
    ["Players in", view.left.toLocaleString("en")],
    view.taking_entries ? ["Free seats", String(view.free_seats)] : ["Registration", "Closed"],
    ["Prize pool", money(view.pool)],
  ];
  redraw(byId("counts"), counts, () =>
    counts.map(([label, value]) => html("div", "", html("dt", "", label), html("dd", "", value))),
  );
  redraw(byId("queues"), [view.alternates, view.unidentified], () => [
    queuePanel("Alternates", view.alternates, "ol"),
    queuePanel("Identity to check", view.unidentified, "ul"),
  ]);
  redraw(byId("latest"), view.latest, () =>
    view.latest.length ? view.latest.map(saleRow) : [html("li", "muted", "Nobody has entered yet.")],
  );
  if (!atHome) return;
  byId("start").hidden = view.started || view.left < 2;
  showFriends().catch(warn);
}

document.getElementById("start")?.addEventListener("click", () => {
  if ("rollCall" in byId("start").dataset) location.assign(`/live/${event}#start`);
  else step({ type: "start" }).then(() => location.assign(`/live/${event}`), warn);
});
startFinder((row) => {
  if (atHome) pickFriend(row).catch(warn);
  else openCard(row.member ? `player=${row.member}` : `new=${encodeURIComponent(row.name)}`);
});
document.addEventListener("keydown", (press) => {
  if (press.key === "Escape" && !document.querySelector("dialog[open]")) nextPlayer();
  // A key that is held down must not open a card and then pay for it.
  if (press.key === "Enter" && press.repeat) press.preventDefault();
});
follow(`desk/${event}`, { view: draw, connection: showConnection, refused: warn });
