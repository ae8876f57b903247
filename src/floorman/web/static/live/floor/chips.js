/** The chips in play: counts, colour-ups and races, and bagging at the end of a day. */

import { html } from "../../table/dom.js";
import { chips, counted, nameOf, openTables, period, places, rulingPath, view } from "./event.js";
import { amountField, choices, goTo, note, openStep, reasonField } from "./forms.js";

const inPlay = () => view.chip_values.filter((value) => !view.withdrawn_chips.includes(value));

export const canColourUp = () => view.stage === "running" && inPlay().length > 1;

/** The chips that the plan takes out of play about now. */
export const dueToLeave = () =>
  (period().colour_up ?? []).filter((value) => inPlay().slice(0, -1).includes(value));

export const countedChips = () => Object.values(view.stacks).reduce((sum, stack) => sum + stack, 0);

/** @param {number} total */
export function againstPlay(total) {
  const off = total - view.chips;
  const verdict = off ? `${chips(Math.abs(off))} ${off > 0 ? "over" : "short"}` : "all there";
  return `${chips(total)} of ${chips(view.chips)} in play: ${verdict}`;
}

/** @param {number} table */
export function racePath(table) {
  const [old, next] = inPlay();
  return rulingPath("/chip-race", { table, old, new: next });
}

/** @param {{table?: number, member: number}} about */
export const foundPath = (about) =>
  rulingPath("/found-chips", { ...about, old: view.withdrawn_chips.at(-1), new: inPlay()[0] });

/** TRN-26. The smallest chip goes first. */
export function openColourUp() {
  const [value] = inPlay();
  const raced = new Set(view.races.filter(([, chip]) => chip === value).map(([table]) => table));
  const tables = openTables().map((table) =>
    raced.has(table)
      ? html("span", "button done", `Table ${table} ✓`)
      : goTo(`Table ${table}`, racePath(table), "button"),
  );
  const toGo = openTables().filter((table) => !raced.has(table)).length;
  const content = [
    note(
      toGo
        ? `Tap a table to race off its odd ${chips(value)}s: ${counted(toGo, "table")} to go. Skip one that has none.`
        : "Every table has raced.",
    ),
    html("div", "tiles", ...tables),
  ];
  openStep(
    `Colour up the ${chips(value)}s`,
    content,
    `Take the ${chips(value)}s out of play`,
    () => ({ type: "withdraw_chip", value }),
    toGo ? "danger" : "primary",
  );
}

/** @param {number} [member] */
export function openChipChange(member = 0) {
  const table = places.get(member)?.[0] ?? 0;
  /** @type {[string, string][]} */
  const causes = [
    ["colour_up", "A colour-up"],
    ["carried", "Carried out of sight"],
    ["count", "A miscount"],
  ];
  const cause = choices("radio", "Cause", causes);
  const more = amountField("Chips into play");
  const fewer = amountField("Chips out of play");
  const why = reasonField();
  const content = [
    note(`${chips(view.chips)} are in play. An even colour-up needs no amount.`),
    cause.element,
    html("div", "field-grid", more.element, fewer.element),
    why.element,
  ];
  openStep(
    member ? `Chips of ${nameOf(member)}` : "Change the chips in play",
    content,
    "Record",
    () => ({
      type: "change_chips",
      cause: cause.read()[0],
      chips: more.read() - fewer.read(),
      member,
      table,
      why: why.read(),
    }),
  );
}

/** Only what is changed is sent, so another's count is not written over. @param {string} title @param {number[]} members */
export function openCount(title, members) {
  const known = view.stacks;
  const fields = members.map((member) => amountField(nameOf(member), { value: known[member] }));
  const total = html("p", { class: "small muted", role: "status" });
  const changed = () =>
    members.flatMap((member, index) => {
      const stack = fields[index].read();
      return fields[index].input.value.trim() && stack !== known[member] ? [[member, stack]] : [];
    });
  function addUp() {
    try {
      const stacks = Object.values({ ...view.stacks, ...Object.fromEntries(changed()) });
      total.textContent = `${stacks.length} of ${view.left} counted. ${againstPlay(stacks.reduce((sum, stack) => sum + stack, 0))}.`;
    } catch {
      // Half-typed. Saving names the field if it stays so.
    }
  }
  addUp();
  openStep(
    title,
    [html("div", "field-grid", ...fields.map(({ element }) => element)), total],
    "Save the count",
    () => {
      if (!changed().length) throw new Error("No stack has been changed.");
      return { type: "count", stacks: Object.fromEntries(changed()) };
    },
  ).addEventListener("input", addUp);
}

export function openLastHands() {
  openStep(
    "Call the last hands",
    [
      note(
        "The clock stops, every table plays its last hands, and then the stacks are counted and bagged.",
      ),
    ],
    "Call the last hands",
    () => ({ type: "last_hands" }),
  );
}

export function openDayEnd() {
  const difference = countedChips() - view.chips;
  const why = difference ? reasonField() : undefined;
  const content = [html("p", "", `Counted ${againstPlay(countedChips())}.`), why?.element];
  openStep(
    "End the day",
    content,
    difference ? "Accept and end the day" : "End the day",
    () => ({ type: "end_day", difference, why: why?.read() }),
    difference ? "danger" : "primary",
  );
}
