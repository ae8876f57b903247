/** What the hall is told by name or by table: new seats, alternates and buttons. */

import { html } from "../table/dom.js";
import { line, pageOf, redrawFitted, roomIn } from "./fitting.js";

/** @typedef {[table: number, seat: number]} Place */
/** @typedef {[name: string, from: Place | null, to: Place, drawn: boolean, until: number | null]} SeatCall */
/**
 * @typedef {object} Calls
 * @property {SeatCall[]} seats
 * @property {number} since When the latest of the seats was given.
 * @property {string[]} alternates
 * @property {Place[]} buttons
 * @property {number | null} buttons_until
 * @property {[place: number, name: string, prize: string][]} podium
 */
/** @typedef {[name: string, note: string, place: string]} Row */

/** @type {Calls} */
export const NO_CALLS = { seats: [], since: 0, alternates: [], buttons: [], buttons_until: 0, podium: [] };

/** A draw of more players than this takes over the screen. */
const SMALL_DRAW = 10;
/** And one of more than this is set small, to be read from close by. */
const LARGE_DRAW = 200;
const BUTTONS_IN_A_ROW = 3;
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

/**
 * Their old seats tell namesakes apart, and would only crowd the others.
 * @param {SeatCall[]} shown
 * @param {SeatCall[]} all
 * @returns {Row[]}
 */
function seatRows(shown, all) {
  return shown.map(([name, from, to]) => {
    const isShared = all.filter((other) => other[0] === name).length > 1;
    return [name, from && isShared ? `from ${short(from)}` : "", short(to)];
  });
}

/** @param {Place[]} buttons @returns {Row[]} */
function buttonRows(buttons) {
  if (buttons.length && buttons.every(([, seat]) => seat === buttons[0][1])) {
    const tables = buttons.length > 1 ? "All tables" : `Table ${buttons[0][0]}`;
    return [[tables, "", `seat ${buttons[0][1] + 1}`]];
  }
  return buttons.map((place) => [short(place), "", ""]);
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
  const few = seats.filter((call) => !(isLarge && call[3]));
  const buttons = (calls.buttons_until ?? Infinity) > now ? calls.buttons : [];
  /** @type {[heading: string, column: string, rows: Row[]][]} */
  const lists = [
    ["New seats", "Table–seat", seatRows(few, few)],
    ["Buttons", "Table–seat", buttonRows(buttons)],
    ["Alternates", "In line", calls.alternates.map((name, turn) => [name, "", `${turn + 1}`])],
  ];
  return { draw: isLarge ? drawn : [], small: lists.filter(([, , rows]) => rows.length) };
}

/** @param {Row[]} rows */
const isPacked = (rows) => rows.every(([, , place]) => !place);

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
      isPacked(rows) ? "rows packed" : "rows",
      ...rows.map(([name, note, place]) =>
        html(
          "li",
          "",
          line("name", html("bdi", "", name), note && html("small", "", note)),
          place && html("strong", "", place),
        ),
      ),
    ),
  ];
}

/**
 * The lists take turns, so that a long one never keeps a move off the board for long.
 * @param {HTMLElement} element
 * @param {ReturnType<typeof listsAt>["small"]} lists
 * @param {number} elapsed since the latest move, which is therefore shown at once
 */
export function drawSmallBoard(element, lists, elapsed) {
  const [list] = pageOf(lists, 1, elapsed).rows;
  if (!list) return;
  const [heading, column, all] = list;
  const most = roomIn(element) * (isPacked(all) ? BUTTONS_IN_A_ROW : 1);
  const { rows } = pageOf(all, most, elapsed / lists.length);
  redrawFitted(element, [heading, rows], () => board(heading, column, rows));
}

/**
 * @param {HTMLElement} element
 * @param {SeatCall[]} seats
 * @param {number} now
 */
export function drawSeatDraw(element, seats, now) {
  element.classList.toggle("dense", seats.length > LARGE_DRAW);
  const { rows, label } = pageOf(seats, roomIn(element), now);
  const span = label && [rows[0], rows[rows.length - 1]].map(([name]) => [...name].slice(0, 2).join(""));
  redrawFitted(element, [rows, label], () =>
    board(
      span ? `Seat draw: ${span.join(" – ")}` : "Seat draw",
      span ? `Table–seat · page ${label}` : "Table–seat",
      seatRows(rows, seats),
    ),
  );
}
