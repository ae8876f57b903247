/** The controls of the cash floor's dialogs. Each has its `element`, and a way to `read` it. */

import { warn } from "../live/toast.js";
import { plainAmount } from "../table/amounts.js";
import { field, group, item, link, openDialog, select } from "../table/dialogs/dialog.js";
import { fill, html } from "../table/dom.js";
import { readAmount } from "../table/typed-amount.js";
import { view } from "./session.js";

/**
 * @param {string} label
 * @param {string} [hint]
 * @param {boolean} [optional] Empty then reads as 0.
 */
export function amount(label, hint, optional = false) {
  const input = html("input", { inputmode: "decimal", autocomplete: "off", required: !optional });
  function read() {
    if (optional && !input.value.trim()) return 0;
    const { readings, problem } = readAmount(input.value, view);
    if (readings.length === 1) return readings[0];
    const either = readings.map((reading) => plainAmount(reading, view.decimals)).join(" or ");
    throw new Error(problem || `Is that ${either}? Write it in one of those two ways.`);
  }
  return { element: field(label, input, hint), input, read };
}

/**
 * @param {string} label
 * @param {[value: number, label: string][]} options
 * @param {string} [none] The words of a first option, which reads as null.
 */
export function choice(label, options, none) {
  const control = select(none ? [["", none], ...options] : options);
  const read = () => (control.value ? Number(control.value) : null);
  return { element: field(label, control), control, read };
}

/** @param {number[]} seats @returns {[number, string][]} */
export const seatOptions = (seats) => seats.map((seat) => [seat, `Seat ${seat + 1}`]);

/**
 * @param {string} label
 * @param {boolean} [on]
 */
export function tick(label, on = false) {
  const input = html("input", { type: "checkbox", checked: on });
  return { element: html("label", "choice", input, label), read: () => input.checked };
}

/** @param {string} [label] */
export function reason(label = "Reason") {
  const input = html("input", { maxlength: 200, required: true, autocomplete: "off" });
  return { element: field(label, input), read: () => input.value.trim() };
}

/** For setting a limit aside (FPL-11). A reason is all that it takes. */
export function waiver() {
  const input = html("input", { maxlength: 200, autocomplete: "off" });
  const why = field("Reason", input, "It is recorded with your name.");
  return {
    element: html("details", "", html("summary", "", "Set the rule aside"), why),
    read: () => ({ waive: Boolean(input.value.trim()), why: input.value.trim() }),
  };
}

/**
 * @param {string} title
 * @param {(member: number, name: string) => void} onPick
 * @param {[heading: string, members: number[]][]} [likely] Shown until something is typed.
 */
export function findMember(title, onPick, likely = []) {
  const input = html("input", { type: "search", autocomplete: "off", maxlength: 120 });
  const found = html("div", "stack tight");
  /** @type {(member: number, name: string, label?: string) => HTMLElement} */
  const row = (member, name, label = name) => item(label, () => onPick(member, name));

  async function search() {
    const typed = input.value.trim();
    if (!typed) {
      const known = (/** @type {number} */ member) => row(member, view.patrons[member].name);
      return fill(
        found,
        ...likely.map(([heading, members]) => group(heading, ...members.map(known))),
      );
    }
    const response = await fetch(`/api/members?q=${encodeURIComponent(typed)}`);
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.reason);
    if (typed !== input.value.trim()) return;
    const rows = /** @type {{id: number, name: string}[]} */ (answer).map(({ id, name }) =>
      row(id, name, `${name} · no. ${id}`),
    );
    const register = `/office/members/new?name=${encodeURIComponent(typed)}`;
    fill(found, group("", ...rows, link("Register someone new", register)));
  }

  let searching = search();
  input.addEventListener("input", () => {
    searching = search().catch((problem) => void warn(problem));
  });
  input.addEventListener("keydown", async (press) => {
    if (press.key !== "Enter" || press.isComposing) return;
    press.preventDefault();
    await searching;
    found.querySelector("button")?.click();
  });
  openDialog(title, field("Name or member number", input), found);
  input.focus();
}
