/** What the hall is told by name or by table: new seats, alternates and buttons. */

import { html } from "../table/dom.js";
import { line, pageOf, redrawFitted, roomIn } from "./fitting.js";

/** @typedef {[table: number, seat: number]} Place */
/** @typedef {[name: string, from: Place | null, to: Place, drawn: boolean, until: number | null]} SeatCall */
/**
 * @typedef {object} Calls
 * @property {SeatCall[]} seats
 * @property {string[]} alternates
 * @property {Place[]} buttons
 * @property {number | null} buttons_until
 * @property {[place: number, name: string, prize: string][]} podium
 */
/** @typedef {[name: string, note: string, place: string]} Row */

/** @type {Calls} */
export const NO_CALLS = { seats: [], alternates: [], buttons: [], buttons_until: 0, podium: [] };

/** A draw of more players than this takes over the screen. */
const SMALL_DRAW = 10;
const byName = new Intl.Collator().compare;

/**
 * @param {string} link
 * @returns {Promise<Calls | undefined>} with a draw's seats in order of name
 */
export async function fetchCalls(link) {
  const response = await fetch(`/api/e/${link}/calls`).catch(() => undefined);
  /** @type {Calls | undefined} */
  const calls = response?.ok ? await response.json().catch(() => undefined) : undefined;
  calls?.seats.sort((a, b) => Number(a[3]) - Number(b[3]) || (a[3] ? byName(a[0], b[0]) : 0));
  return calls;
}

/** @param {Place} place */
const short = ([table, seat]) => `${table}–${seat + 1}`;

/** @param {SeatCall} call @returns {Row} */
function seatRow([name, from, to]) {
  return [name, from ? `from ${short(from)}` : "", short(to)];
}

/** @param {Place[]} buttons @returns {Row[]} */
function buttonRows(buttons) {
  if (buttons.length > 1 && buttons.every(([, seat]) => seat === buttons[0][1])) {
    return [["Every table", "", `${buttons[0][1] + 1}`]];
  }
  return buttons.map(([table, seat]) => [`Table ${table}`, "", `${seat + 1}`]);
}

/**
 * The lists that are due now: a large draw, and those that share the small board.
 * @param {Calls} calls
 * @param {number} now
 */
export function listsAt(calls, now) {
  const seats = calls.seats.filter((call) => (call[4] ?? Infinity) > now);
  const drawn = seats.filter((call) => call[3]);
  const isLarge = drawn.length > SMALL_DRAW;
  const buttons = (calls.buttons_until ?? Infinity) > now ? calls.buttons : [];
  /** @type {[heading: string, column: string, rows: Row[]][]} */
  const lists = [
    ["New seats", "Table–seat", seats.filter((call) => !(isLarge && call[3])).map(seatRow)],
    ["Buttons", "Seat", buttonRows(buttons)],
    ["Alternates", "In line", calls.alternates.map((name, turn) => [name, "", `${turn + 1}`])],
  ];
  return { draw: isLarge ? drawn : [], small: lists.filter(([, , rows]) => rows.length) };
}

/**
 * @param {string} heading
 * @param {string} column
 * @param {Row[]} rows
 */
function board(heading, column, rows) {
  return [
    html("header", "", html("h2", "tv-label", heading), html("span", "aside", column)),
    html(
      "ul",
      "rows",
      ...rows.map(([name, note, place]) =>
        html(
          "li",
          "",
          line("name", html("bdi", "", name), note && html("small", "", note)),
          html("strong", "", place),
        ),
      ),
    ),
  ];
}

/**
 * @param {HTMLElement} element
 * @param {ReturnType<typeof listsAt>["small"]} lists
 * @param {number} now
 */
export function drawSmallBoard(element, lists, now) {
  const most = roomIn(element);
  const pages = lists.flatMap(([heading, column, rows]) => {
    const count = Math.ceil(rows.length / most);
    return Array.from({ length: count }, (_, page) => ({
      heading: count > 1 ? `${heading} ${page + 1}/${count}` : heading,
      column,
      rows: rows.slice(page * most, (page + 1) * most),
    }));
  });
  const [page] = pageOf(pages, 1, now).rows;
  redrawFitted(element, page, () => (page ? board(page.heading, page.column, page.rows) : []));
}

/**
 * @param {HTMLElement} element
 * @param {SeatCall[]} seats
 * @param {number} now
 */
export function drawSeatDraw(element, seats, now) {
  const { rows, label } = pageOf(seats, roomIn(element), now);
  redrawFitted(element, [rows, label], () =>
    board(label ? `Seat draw · ${label}` : "Seat draw", "Table–seat", rows.map(seatRow)),
  );
}
