/** All that the floor can do about one seated player. */

/** @import { Patron, Sitting } from "./session.js" */

import { field, group, item, link, openDialog, select } from "../table/dialogs/dialog.js";
import { html } from "../table/dom.js";
import { amount, reason, tick, waiver } from "./fields.js";
import { askToMove, wishWords } from "./moves.js";
import { act, ask, limitsFor, range, root, tableOf } from "./session.js";

/**
 * @param {Patron} patron
 * @param {Sitting} at
 */
function bring({ name, facts: { member } }, at) {
  const limits = range(limitsFor(member, tableOf(at.table).table.stake));
  const chips = amount("Amount", at.bought_in ? undefined : limits);
  const stack = amount("What they have on the table now", "Empty if they have nothing.", true);
  const coming = tick("The chips are on their way from the cashier");
  const waived = waiver();
  const content = [chips.element, at.bought_in && stack.element, coming.element, waived.element];
  ask(`${name} brings chips`, content, "Put in play", () => ({
    type: "bring",
    member,
    amount: chips.read(),
    stack: stack.read(),
    coming: coming.read(),
    ...waived.read(),
  }));
}

/** @param {Patron} patron */
export function leave({ name, facts: { member } }) {
  const stack = amount("Their stack", "To come back soon, they must bring as much.");
  ask(`${name} leaves`, [stack.element], "Free the seat", () => ({
    type: "leave",
    member,
    stack: stack.read(),
  }));
}

/** @param {Patron} patron */
export function count({ name, facts: { member, sitting } }) {
  const chips = amount("Their chips", "Another member of staff then signs, under their own name.");
  const waived = waiver();
  ask(`Pick up ${name}`, [chips.element, sitting && waived.element], "Sign the count", () => ({
    type: "count",
    member,
    amount: chips.read(),
    ...waived.read(),
  }));
}

/** @param {Patron} patron */
export function countersign({ name, facts: { member } }) {
  const chips = amount("Their chips", "Count them yourself. It must agree with the first count.");
  ask(`Pick up ${name}`, [chips.element], "Sign the count", () => ({
    type: "countersign",
    member,
    amount: chips.read(),
  }));
}

/** @param {Patron} patron */
function penalise({ name, facts: { member } }) {
  const kind = select([
    ["warning", "A warning"],
    ["hands", "Hands out"],
    ["orbits", "Orbits out"],
    ["exclusion", "Exclusion from this session"],
  ]);
  const number = html("input", { type: "number", min: 1, max: 100, value: 1 });
  const howMany = field("How many", number);
  howMany.hidden = true;
  kind.addEventListener("change", () => {
    howMany.hidden = !["hands", "orbits"].includes(kind.value);
  });
  const why = reason();
  const command = () => ({
    type: "penalise",
    member,
    sanction: kind.value,
    count: Number(number.value),
    why: why.read(),
  });
  ask(
    `Sanction ${name}`,
    [field("Sanction", kind), howMany, why.element],
    "Impose",
    command,
    "danger",
  );
}

/** @param {Patron} patron */
export function lift({ name, facts: { member } }) {
  const why = reason();
  ask(`Lift the sanction on ${name}`, [why.element], "Lift", () => ({
    type: "lift",
    member,
    served: false,
    why: why.read(),
  }));
}

/**
 * @param {Patron} patron
 * @param {Sitting} at
 */
export function playerMenu(patron, at) {
  const { member, wish, debt, coming, sanction } = patron.facts;
  /** @type {(label: string, type: string, fields?: object) => HTMLElement} */
  const tap = (label, type, fields) => item(label, () => act({ type, member, ...fields }));
  const isAway = at.away_since !== undefined;
  const rulings = `/rulings?game=${root.dataset.game}&table=${at.table}&member=${member}`;
  openDialog(
    `${patron.name}, seat ${at.seat + 1}`,
    group(
      "",
      isAway ? tap("Is back", "back") : tap("Walks away", "away"),
      item("Leaves the table", () => leave(patron)),
      isAway && item("Pick up their chips", () => count(patron)),
    ),
    group(
      "Chips and blinds",
      item("Brings chips", () => bring(patron, at)),
      !coming && tap("Looked at cards with no chips", "looked"),
      debt && tap("Has posted, or waited", "owe", { missed: "" }),
      tap("Missed the big blind", "owe", { missed: "big" }),
      !debt && tap("Missed only the small blind", "owe", { missed: "small" }),
    ),
    group(
      "Moving",
      wish && tap(`No longer wants ${wishWords(wish)}`, "drop_wish"),
      item("Asks for another seat", () => askToMove(patron, at, "seat")),
      item("Asks to swap seats", () => askToMove(patron, at, "swap")),
      item("Asks for another table", () => askToMove(patron, at, "table")),
    ),
    group(
      "Conduct",
      sanction && item("Lift the sanction", () => lift(patron)),
      link("Make a ruling", rulings),
      item("Sanction", () => penalise(patron), "grave"),
    ),
  );
}
