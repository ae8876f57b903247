/** The tables and their players, finding either, and the latest steps. */

/** @import { Item } from "./view.js" */

import { button, byId, fill, html, redraw, set } from "../../table/dom.js";
import {
  atHome,
  chips,
  counted,
  isUnderWay,
  may,
  membersAt,
  nameOf,
  openTables,
  path,
  places,
  roster,
  searchKey,
  undoPath,
  view,
} from "./event.js";
import { goTo } from "./forms.js";
import { arrange } from "./lists.js";
import { openPlayerMenu, openTableMenu } from "./menu.js";

/** With more, each is a tile until it is asked for. */
const MOST_TABLES_IN_FULL = 6;
const MOST_FOUND = 20;

const find = /** @type {HTMLInputElement} */ (byId("find"));

/** @param {string} text */
function lookFor(text) {
  find.value = text;
  find.dispatchEvent(new Event("input"));
  scrollTo(0, 0);
}

/** Those still in come first, and then those whose name has a word that begins so. */
function matches() {
  const words = searchKey(find.value).split(/\s+/);
  const rank = (/** @type {number} */ member, /** @type {string} */ key) =>
    (places.has(member) ? 0 : 2) + (` ${key}`.includes(` ${words[0]}`) ? 0 : 1);
  return [...roster]
    .filter(([, { key }]) => words.every((word) => key.includes(word)))
    .map(([member, { key }]) => ({ member, key, rank: rank(member, key) }))
    .sort((one, other) => one.rank - other.rank || (one.key < other.key ? -1 : 1))
    .map(({ member }) => member);
}

/** @param {number} member */
function marks(member) {
  return [
    view.penalties[member] && `Out ${counted(view.penalties[member], "hand")}`,
    view.unidentified.includes(member) && "ID",
    view.stacks[member] && chips(view.stacks[member]),
  ]
    .filter(Boolean)
    .map(String);
}

/** @typedef {[lead: string, member: number, name: string, marks: string[]]} Row */

/** @param {string} lead @param {number} member @param {string[]} [said] @returns {Row} */
const row = (lead, member, said = marks(member)) => [
  lead,
  member,
  member ? nameOf(member) : "",
  said,
];

/** @param {Row} row */
function drawRow([lead, member, name, said]) {
  const number = html("span", "seat-number", lead);
  if (!member) return html("p", "seat-line free", number, "Free");
  return fill(
    button("", () => openPlayerMenu(member), "seat-line"),
    number,
    " ",
    html(
      "span",
      "seat-holder",
      html("bdi", "", name),
      ...said.flatMap((mark) => [" ", html("span", "badge", mark)]),
    ),
  );
}

/** @param {string} title @param {Row[]} rows @param {string} [hint] @param {number} [table] @returns {Item} */
function panel(title, rows, hint = "", table = 0) {
  const menu = () =>
    set(
      button("Table…", () => openTableMenu(table), "button small"),
      { "aria-label": `Actions for table ${table}` },
    );
  return {
    key: title,
    look: "panel flush seat-list",
    facts: [rows, hint],
    draw: () => [
      html(
        "header",
        "",
        html("h2", "", title),
        html("span", "hint", hint),
        table > 0 && may("floor") && menu(),
      ),
      ...rows.map(drawRow),
    ],
  };
}

/** @param {number} table */
function tableInFull(table) {
  const first = view.buttons.find(([number]) => number === table);
  const hint = [
    view.stopped.includes(table) && "Stopped",
    first && `First button: seat\u00a0${first[1] + 1}`,
  ];
  return panel(
    `Table ${table}`,
    view.tables[table]
      .map((member, seat) => row(String(seat + 1), member))
      .filter(([, member]) => member || !atHome),
    hint.filter(Boolean).join(" · "),
    table,
  );
}

/** @param {number} table @returns {Item} */
function tile(table) {
  const size = membersAt(table).length;
  const draw = () => [
    fill(
      button("", () => lookFor(String(table))),
      html("span", "visually-hidden", "Table "),
      html("strong", "", String(table)),
      " ",
      html("span", "hint", `${size} of ${view.seats}`),
    ),
  ];
  return {
    key: `tile ${table}`,
    look: `table-tile ${view.stopped.includes(table) ? "stopped" : size < view.seats ? "short" : ""}`,
    facts: [size, view.seats],
    draw,
  };
}

/** @returns {Item[]} */
function everything() {
  const tables = isUnderWay() ? openTables() : [];
  const { waiting, finishers } = view;
  return [
    ...tables.map(tables.length > MOST_TABLES_IN_FULL ? tile : tableInFull),
    waiting.length > 0 &&
      panel(
        "With no seat",
        waiting.slice(0, MOST_FOUND).map((member, index) => row(String(index + 1), member)),
        counted(waiting.length, "player"),
      ),
    finishers.length > 0 &&
      panel(
        "Placed",
        finishers.map(([member, finish]) => row("", member, [finish])),
      ),
  ].filter((item) => item !== false);
}

/** @returns {Item[]} */
function found() {
  const table = Number(find.value);
  const back = {
    key: "back",
    look: "hall-back",
    draw: () => [button("← All tables", () => lookFor(""), "button small quiet")],
  };
  if (view.tables[table]) return [tableInFull(table), back];
  const members = matches();
  const rows = members.slice(0, MOST_FOUND).map((member) => {
    const place = places.get(member);
    return row("", member, [
      place
        ? `Table ${place[0]}, seat ${place[1] + 1}`
        : view.waiting.includes(member)
          ? "No seat"
          : "Out",
    ]);
  });
  const hint =
    members.length > MOST_FOUND
      ? `${MOST_FOUND} of ${chips(members.length)}`
      : members.length
        ? ""
        : "No such player or open table";
  return [panel("Found", rows, hint), back];
}

export function showHall() {
  arrange(byId("hall"), find.value.trim() ? found() : everything());
}

export function showLatest() {
  const latest = view.latest;
  byId("latest").hidden = !latest.length;
  redraw(byId("latest"), latest, () => [
    html(
      "div",
      "panel-head row spread",
      html("h2", "", "Latest"),
      goTo("The whole log", `${path}/log`, "small"),
    ),
    html(
      "ol",
      "step-list",
      ...latest.map(({ number, words: [what, ...details], by, can_undo }) =>
        html(
          "li",
          "",
          html(
            "div",
            "",
            html("p", "said", what),
            ...details.map((detail) => html("p", "small muted", detail)),
            html("p", "hint", by),
          ),
          can_undo &&
            may("floor") &&
            set(goTo("Undo", undoPath(number), "button small"), {
              "aria-label": `Undo step ${number}`,
            }),
        ),
      ),
    ),
  ]);
}

// The next thing to do is most likely a move, which a phone hides during a search.
document.addEventListener("knock_out", () => find.value && lookFor(""));
find.addEventListener("focus", () => find.select());
find.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !find.value.trim() || view.tables[Number(find.value)]) return;
  event.preventDefault();
  const [first] = matches();
  if (first) openPlayerMenu(first);
});
