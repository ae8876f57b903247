/** The waiting lists on a TV: who is called, and each game with its list. */

import { html } from "../table/dom.js";
import { sound } from "../tv/controls.js";
import { fit, line, pageOf, redrawFitted } from "../tv/fitting.js";
import { tickTimers, timeUntil } from "./timers.js";

/**
 * These follow `views/venue/cash_floor.py`.
 * @typedef {{title: string, game: string, buy_in: string, tables: number[], seats_open: number,
 *   waiting: string[]}} Game
 * @typedef {{name: string, game: string, table: number, until: number}} Call
 * @typedef {{closed: boolean, games: Game[], calls: Call[]}} Lists
 */

const MOST_GAMES = 4;
const MOST_CALLS = 3;
const CHIME = [
  [784, 0, 1, 0.4],
  [1047, 0.3, 2, 0.4],
];

/** @param {Call} call */
function callCard({ name, game, table, until }) {
  const where = line("where", html("strong", "", `Table ${table}`), ` · ${game}`);
  return html(
    "li",
    "",
    html("div", "", line("name", html("bdi", "", name)), where),
    timeUntil(until),
  );
}

/**
 * @param {Game} game
 * @param {number} rows
 */
function gameColumn({ title, game, buy_in, tables, seats_open, waiting }, rows) {
  const shown = waiting.slice(0, waiting.length > rows ? rows - 1 : rows);
  const more = waiting.length - shown.length;
  const open = `${seats_open} ${seats_open === 1 ? "seat" : "seats"} open`;
  const running = `${tables.length === 1 ? "Table" : "Tables"} ${tables.join(", ")}`;
  return html(
    "section",
    "",
    html(
      "header",
      "",
      html("h2", "line", html("span", "", title)),
      line("game", game),
      line("", buy_in),
    ),
    html(
      "ul",
      "",
      ...shown.map((name, at) =>
        html("li", "", html("span", "", String(at + 1)), line("name", html("bdi", "", name))),
      ),
      more > 0 && html("li", "more", `and ${more} more`),
      !waiting.length &&
        html("li", seats_open ? "open" : "more", seats_open ? open : "Nobody waiting"),
    ),
    html("footer", "tv-label", tables.length ? running : "Taking names"),
  );
}

/** @param {HTMLElement} stage */
export function mount(stage) {
  const calls = html("ul", "called");
  const games = html("div", "games");
  stage.append(calls, games);
  new ResizeObserver(() => fit(stage)).observe(stage);
  /** @type {Lists} */
  let lists = { closed: false, games: [], calls: [] };
  return {
    /** @param {Lists} view */
    show(view) {
      const latest = Math.max(0, ...lists.calls.map((call) => call.until));
      if (view.calls.some((call) => call.until > latest)) sound(CHIME);
      lists = view;
    },
    /** @param {number} now */
    tick(now) {
      const upright = innerHeight > innerWidth;
      const called = pageOf(lists.calls, MOST_CALLS, now).rows;
      const shown = pageOf(lists.games, upright ? 2 : MOST_GAMES, now).rows;
      const rows = upright ? 19 - 3 * called.length : called.length ? 6 : 9;
      const nothing = lists.closed ? "The cash games are over" : "No game is on offer yet";
      redrawFitted(calls, called, () => called.map(callCard));
      redrawFitted(games, [shown, rows, nothing], () =>
        shown.length
          ? shown.map((game) => gameColumn(game, rows))
          : [html("p", "nothing", nothing)],
      );
      tickTimers(now);
    },
  };
}
