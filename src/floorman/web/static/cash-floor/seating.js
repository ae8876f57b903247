/** Dialogs for tables, lists and sitting down. */

/** @import { Stake, Table } from "./session.js" */

import { field, group, item, link, openDialog } from "../table/dialogs/dialog.js";
import { html } from "../table/dom.js";
import { amount, choice, findMember, reason, seatOptions, tick, waiver } from "./fields.js";
import {
  act,
  ask,
  limitsFor,
  may,
  nameOf,
  patrons,
  range,
  root,
  seatedAt,
  tableOf,
  view,
} from "./session.js";

/** @param {Stake} stake */
export function openTable(stake) {
  let next = 1;
  while (tableOf(next)) next++;
  const number = html("input", { type: "number", min: 1, max: 200, value: next, required: true });
  const most = stake.most_seats;
  const seats = html("input", {
    type: "number",
    min: 2,
    max: most,
    value: Math.min(9, most),
    required: true,
  });
  const content = [
    html("div", "field-grid", field("Table number", number), field("Seats", seats)),
    html("p", "muted", "Those on the list are called to it at once."),
  ];
  ask(`Open a table for ${stake.name}`, content, "Open", () => ({
    type: "open_table",
    stake: stake.id,
    table: Number(number.value),
    seats: Number(seats.value),
  }));
}

/** @param {Table} table */
function breakTable({ number }) {
  const players = seatedAt(number);
  const refused = choice(
    "Who broke it by refusing to post?",
    players.map(({ name, facts }) => [facts.member, name]),
    "Nobody",
  );
  const consequence = "Its players move to this game's free seats, and draw if there are too few.";
  const content = [html("p", "", consequence), players.length > 0 && refused.element];
  const command = () => ({ type: "break_table", table: number, refused_to_post: refused.read() });
  ask(`Break table ${number}`, content, "Break it", command, "danger");
}

/** @param {Table} table */
export function tableMenu(table) {
  const rulings = `/rulings?game=${root.dataset.game}&table=${table.number}`;
  openDialog(
    `Table ${table.number}`,
    group(
      "",
      link("Make a ruling", rulings),
      item("Break the table", () => breakTable(table), "grave"),
    ),
  );
}

/**
 * @param {number} member
 * @param {string} name
 * @param {number} table
 * @param {number} [seat]
 */
export function seatPlayer(member, name, table, seat) {
  const { free, table: about } = tableOf(table);
  const where = choice("Seat", seatOptions(seat === undefined ? free : [seat]));
  const hint = `${range(limitsFor(member, about.stake))}. Empty if they have named no amount.`;
  const brings = amount("Buy-in", hint, true);
  const coming = tick("The chips are on their way from the cashier");
  const waived = waiver();
  const content = [brings.element, where.element, coming.element, waived.element];
  ask(`Seat ${name} at table ${table}`, content, "Seat", () => {
    if (where.read() === null) throw new Error("The free seat is on offer at the table first.");
    const chips = { amount: brings.read(), coming: coming.read(), ...waived.read() };
    return { type: "seat", member, table, seat: where.read(), ...chips };
  });
}

/**
 * @param {number} table
 * @param {number} seat
 */
export function fillSeat(table, seat) {
  const called = patrons().filter(({ facts }) => facts.call?.table === table);
  findMember(
    `Table ${table}, seat ${seat + 1}`,
    (member, name) => seatPlayer(member, name, table, seat),
    [["Called to this table", called.map(({ facts }) => facts.member)]],
  );
}

/** @param {Stake} stake */
export function addToList({ id, name }) {
  findMember(`The list for ${name}`, (member) => act({ type: "join", member, stake: id }));
}

/**
 * @param {number} member
 * @param {number} stake
 */
export function listMenu(member, stake) {
  const why = reason();
  const toTop = () =>
    ask(`Put ${nameOf(member)} first`, [why.element], "Put first", () => ({
      type: "join",
      member,
      stake,
      first: true,
      why: why.read(),
    }));
  openDialog(
    view.patrons[member].name,
    group(
      "",
      may("floor") && item("Put first on the list", toTop),
      item("Take off the list", () => act({ type: "unlist", member, stake }), "grave"),
    ),
  );
}
