/** The session that a staff page shows: its view as it changes, and sending it commands. */

/** @import { Child } from "../table/dom.js" */

import { follow, serverNow } from "../live/feed.js";
import { sendStep } from "../live/steps.js";
import { showConnection, tell, warn } from "../live/toast.js";
import { formatAmount } from "../table/amounts.js";
import { openForm } from "../table/dialogs/dialog.js";
import { byId, html } from "../table/dom.js";
import { tickTimers } from "./timers.js";

/**
 * These follow `views/venue/cash_floor.py`.
 * @typedef {[least: number, most: number | null]} Limits
 * @typedef {{id: number, name: string, game: string, blinds: string, limits: Limits,
 *   most_seats: number, draw_to_move_below: number, waiting: number[]}} Stake
 * @typedef {{number: number, free: number[], room: number,
 *   table: {stake: number, seats: number, first_button: number | null}}} Table
 * @typedef {{table: number, seat: number, since: number, bought_in?: boolean,
 *   away_since?: number, orbit?: string}} Sitting
 * @typedef {{kind: string, to?: number, approved?: boolean, granted?: number, stays?: boolean}} Wish
 * @typedef {{member: number, sitting?: Sitting, call?: {table: number, until: number}, wish?: Wish,
 *   debt?: string, hands_out?: number, coming?: number, stranded_in?: number, kept?: number,
 *   count?: [number, number], sanction?: [string, number]}} Facts
 * @typedef {{name: string, facts: Facts, pick_up_at: number | null,
 *   limits: Record<number, Limits>}} Patron
 * @typedef {{number: number, at: number, by: string, text: string, has_receipt: boolean,
 *   reversed: boolean}} Said
 * @typedef {{closed: boolean, symbol: string, decimals: number, stakes: Stake[], tables: Table[],
 *   patrons: Record<number, Patron>, latest: Said[], receipts: Said[], outstanding: number,
 *   books: {carried_in: number, sold: number, cashed: number, drop: number},
 *   bar_to_closing: string}} View
 * @typedef {{type: string, [field: string]: unknown}} Command
 */

export const root = byId("session");
export const home = `/cash-floor/${root.dataset.game}`;
export const me = Number(root.dataset.me);

/** @type {View} */
export let view;

/** @param {string} power */
export const may = (power) => (root.dataset.powers ?? "").split(" ").includes(power);
/** @param {number} amount */
export const money = (amount) => formatAmount(amount, view);
/** @param {number} member */
export const nameOf = (member) => view.patrons[member]?.name ?? "";
/** @param {number} id */
export const stakeOf = (id) => /** @type {Stake} */ (view.stakes.find((each) => each.id === id));
/** @param {number} number */
export const tableOf = (number) =>
  /** @type {Table} */ (view.tables.find((each) => each.number === number));
export const patrons = () => Object.values(view.patrons);
/** @param {number} table */
export const seatedAt = (table) => patrons().filter((each) => each.facts.sitting?.table === table);

/** @param {Limits} limits */
export function range([least, most]) {
  if (least === most) return money(least);
  return most === null ? `${money(least)} or more` : `${money(least)} to ${money(most)}`;
}

/**
 * What they may bring to a new seat.
 * @param {number} member
 * @param {number} stake
 */
export const limitsFor = (member, stake) =>
  view.patrons[member]?.limits[stake] ?? stakeOf(stake).limits;

/** @param {Command} command */
async function send(command) {
  const answer = /** @type {{step: number | null, said: string[]}} */ (
    await sendStep(`/api${home}/steps`, command)
  );
  const receipt = () => location.assign(`${home}/receipt/${answer.step}`);
  tell(answer.said.join("\n"), answer.step ? ["Receipt", receipt] : undefined);
}

/** @param {Command} command */
export const act = (command) => send(command).catch(warn);

/**
 * A form for one command. `make` throws an Error for what is wrong with the fields.
 * @param {string} title
 * @param {Child[]} content
 * @param {string} verb
 * @param {() => Command} make
 * @param {string} [look]
 */
export function ask(title, content, verb, make, look) {
  const submit = async () => {
    try {
      await send(make());
      return "";
    } catch (problem) {
      return /** @type {Error} */ (problem).message;
    }
  };
  const dialog = openForm(title, content, verb, submit, look);
  /** @type {HTMLElement | null} */ (dialog.querySelector("input, select"))?.focus();
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export const panel = (title, ...content) =>
  html("section", "panel flush", html("h2", "panel-head", title), ...content);

/** @param {Said} line */
export function saidRow(line) {
  const time = new Date(line.at).toLocaleTimeString(undefined, { timeStyle: "short" });
  const hint = [time, line.by, line.reversed && "reversed"].filter(Boolean).join(" · ");
  const href = `${home}/receipt/${line.number}`;
  return html(
    "div",
    line.reversed ? "said reversed" : "said",
    html("p", "", html("span", "", line.text), html("span", "hint", hint)),
    line.has_receipt && html("a", { class: "button small", href }, `Receipt ${line.number}`),
  );
}

/** @param {() => void} draw Called with each view, and each second for what depends on the time. */
export function start(draw) {
  const refresh = () => {
    if (view) draw();
    tickTimers(serverNow());
  };
  follow(`cash-floor/${root.dataset.game}`, {
    /** @param {View} fresh */
    view(fresh) {
      if (fresh.closed) return location.assign(`${home}/log`);
      view = fresh;
      refresh();
    },
    connection: showConnection,
    refused: warn,
  });
  setInterval(refresh, 1000);
}
