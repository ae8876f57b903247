/** The floor's page: what needs doing, and each stake with its list and tables. */

/** @import { Patron, Sitting, Stake, Table } from "./session.js" */

import { button, html, redraw, set } from "../table/dom.js";
import { wishWords } from "./moves.js";
import { playerMenu } from "./player.js";
import { addToList, fillSeat, listMenu, openTable, tableMenu } from "./seating.js";
import {
  act,
  home,
  may,
  nameOf,
  panel,
  patrons,
  range,
  root,
  saidRow,
  seatedAt,
  start,
  view,
} from "./session.js";
import { isOverdue, tasks } from "./tasks.js";
import { timeSince } from "./timers.js";

/** @type {Record<string, string>} */
const OWED = { small: "small blind", big: "big blind", both: "both blinds" };

/**
 * @param {Patron} patron
 * @param {Sitting} at
 */
function marks(patron, at) {
  const { debt, hands_out, wish, sanction } = patron.facts;
  const instead = hands_out ? `, or ${hands_out} out` : "";
  const away = isOverdue(patron) ? "badge red" : "badge gold";
  return [
    at.away_since !== undefined && html("span", away, "Away ", timeSince(at.away_since)),
    debt && html("span", "badge gold", `Owes ${OWED[debt]}${instead}`),
    sanction && html("span", "badge red", "Penalty"),
    !at.bought_in && html("span", "badge", "No buy-in yet"),
    wish && html("span", "badge", `Wants ${wishWords(wish)}`),
  ];
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {Patron | undefined} patron
 */
function seatRow({ number, free, room }, seat, patron) {
  const at = patron?.facts.sitting;
  const open = () => (patron && at ? playerMenu(patron, at) : fillSeat(number, seat));
  const row = button(
    html("span", "seat-number", String(seat + 1)),
    open,
    at ? "seat" : "seat free",
  );
  const unoffered = room > 0 ? "Free" : "Kept for someone";
  const vacancy = free.includes(seat) ? unoffered : "On offer at the table";
  row.append(
    html("bdi", "", patron?.name ?? vacancy),
    html("span", "marks", ...(patron && at ? marks(patron, at) : [])),
  );
  return set(row, { disabled: !may("floor"), "data-key": `seat-${number}-${seat}` });
}

/** @param {Table} table */
function tableCard(table) {
  const { number, table: about } = table;
  const players = seatedAt(number);
  const rows = [...Array(about.seats).keys()].map((seat) =>
    seatRow(
      table,
      seat,
      players.find(({ facts }) => facts.sitting?.seat === seat),
    ),
  );
  const mayDraw = may("floor") && about.first_button === null && players.length > 1;
  const draw = () => act({ type: "draw_button", table: number });
  const head = html(
    "header",
    "on-felt",
    html("h3", "", `Table ${number}`, html("span", "hint", ` ${players.length} of ${about.seats}`)),
    mayDraw && button("Draw the button", draw, "button small primary"),
    may("floor") && button("More", () => tableMenu(table), "button small quiet"),
  );
  return html("article", { class: "live-table", "aria-label": `Table ${number}` }, head, ...rows);
}

/** @param {Stake} stake */
function listCard(stake) {
  const rows = stake.waiting.map((member, place) => {
    const row = button(
      html("span", "seat-number", String(place + 1)),
      () => listMenu(member, stake.id),
      "seat",
    );
    row.append(html("bdi", "", nameOf(member)));
    return set(row, { "data-key": `list-${stake.id}-${member}` });
  });
  const add = button("Add a name", () => addToList(stake), "button small");
  return html(
    "article",
    { class: "live-table waiting", "aria-label": "Waiting" },
    html("header", "", html("h3", "", "Waiting"), set(add, { "data-key": `add-${stake.id}` })),
    ...rows,
    !rows.length && html("p", "empty", "Nobody is waiting."),
  );
}

/** @param {Stake} stake */
function stakeSection(stake) {
  const tables = view.tables.filter((each) => each.table.stake === stake.id);
  const withdraw = () => act({ type: "withdraw_stake", stake: stake.id });
  const unused = !tables.length && !stake.waiting.length;
  const about = `${stake.game} · ${stake.blinds} · buy-in ${range(stake.limits)}`;
  const actions = html(
    "div",
    "row",
    may("floor") && button("Open a table", () => openTable(stake), "button small"),
    may("manage") &&
      html(
        "a",
        { class: "button small quiet", href: `${home}/stakes?stake=${stake.id}` },
        "Change",
      ),
    may("manage") && unused && button("Withdraw", withdraw, "button small quiet"),
  );
  return html(
    "section",
    { class: "stake", id: `stake-${stake.id}`, "aria-label": stake.name },
    html(
      "div",
      "row spread",
      html("div", "", html("h2", "", stake.name), html("p", "hint", about)),
      actions,
    ),
    html("div", "live-tables", listCard(stake), ...tables.map(tableCard)),
  );
}

function page() {
  const waiting = tasks();
  const links = view.stakes.map(({ id, name }) =>
    html("a", { class: "button small", href: `#stake-${id}` }, name),
  );
  return [
    links.length > 1 && html("nav", { class: "row stake-links", "aria-label": "Stakes" }, ...links),
    waiting.length > 0 && panel("To do", ...waiting),
    ...view.stakes.map(stakeSection),
    !view.stakes.length &&
      html("p", "panel empty", "No stake is on offer yet. A manager adds them."),
    may("manage") &&
      html("div", "row", html("a", { class: "button", href: `${home}/stakes` }, "Add a stake")),
    panel("Lately", ...view.latest.map(saidRow)),
  ];
}

start(() => {
  const key = document.activeElement?.getAttribute("data-key");
  if (redraw(root, [view.latest[0].number, patrons().map(isOverdue)], page) && key) {
    /** @type {HTMLElement | null} */ (root.querySelector(`[data-key="${key}"]`))?.focus();
  }
});
