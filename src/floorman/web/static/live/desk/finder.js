/** The search box and its list. Enter waits for the answer to what has been typed. */

import { byId, fill, html, set } from "../../table/dom.js";
import { warn } from "../toast.js";
import { atHome, event, reach } from "./room.js";

/** @typedef {{member: number, name: string, detail: string, status: string}} Found */

const box = /** @type {HTMLInputElement} */ (byId("find"));
const list = byId("found");

/** @type {Found[]} A member of 0 stands for someone new. */
let rows = [];
let chosen = 0;
let searching = Promise.resolve();

/**
 * @param {string} typed
 * @returns {Promise<Found[]>}
 */
export async function find(typed) {
  const response = await reach(`/api/live/${event}/desk/find?q=${encodeURIComponent(typed)}`);
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.reason);
  return answer;
}

function draw() {
  const options = rows.map((row, at) =>
    html(
      "li",
      { id: `found-${at}`, role: "option", "aria-selected": String(at === chosen), "data-at": at },
      html(
        "span",
        "",
        html("bdi", "", row.member ? row.name : `Add “${row.name}”`),
        html("span", "hint", row.detail),
      ),
      row.status && html("span", "badge green", row.status),
    ),
  );
  fill(list, ...options).hidden = !rows.length;
  set(box, { "aria-expanded": String(!list.hidden), "aria-activedescendant": options[chosen]?.id });
  options[chosen]?.scrollIntoView({ block: "nearest" });
}

async function search() {
  const typed = box.value.trim();
  rows = [];
  const found = typed ? await find(typed) : [];
  if (typed !== box.value.trim()) return;
  const detail = atHome ? "A new friend" : "A new member";
  rows = /\p{L}/u.test(typed) ? [...found, { member: 0, name: typed, detail, status: "" }] : found;
  chosen = 0;
  draw();
}

export function clearSearch() {
  box.value = "";
  rows = [];
  draw();
}

export const focusSearch = () => box.focus();

/** @param {(row: Found) => void} onPick */
export function startFinder(onPick) {
  /** @param {Found | undefined} row */
  function pick(row) {
    if (!row) return;
    clearSearch();
    onPick(row);
  }

  box.addEventListener("input", () => {
    searching = search().catch(warn);
  });
  box.addEventListener("keydown", async (press) => {
    const move = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[press.key];
    if (move === undefined || press.isComposing) return;
    press.preventDefault();
    await searching;
    if (!move) return pick(rows[chosen]);
    chosen = (chosen + move + rows.length) % (rows.length || 1);
    draw();
  });
  list.addEventListener("click", ({ target }) => {
    const option = target instanceof Element ? target.closest("li") : null;
    if (option) pick(rows[Number(option.dataset.at)]);
  });
}
