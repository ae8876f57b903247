/** Warnings, penalties and disqualification (FPL-11, TRN-27). */

import { nameOf } from "./event.js";
import { amountField, choices, note, openStep, reasonField } from "./forms.js";

/** @param {number} member */
export function openPenalty(member) {
  const kind = choices(
    "radio",
    "Sanction",
    [
      ["warning", "Warning"],
      ["hands", "Hands out"],
      ["orbits", "Orbits out"],
    ],
    "warning",
  );
  const count = amountField("How many", {
    value: 1,
    hint: "An orbit is one hand for each player at the table.",
  });
  const why = reasonField();
  const isWarning = () => kind.read()[0] === "warning";
  count.element.hidden = true;
  kind.element.addEventListener("change", () => {
    count.element.hidden = isWarning();
  });
  openStep(
    `Warn or penalise ${nameOf(member)}`,
    [kind.element, count.element, why.element],
    "Record",
    () => ({
      type: "penalise",
      member,
      kind: kind.read()[0],
      count: isWarning() ? 0 : count.read(),
      why: why.read(),
    }),
  );
}

/** @param {number} member */
export function openDisqualification(member) {
  const stack = amountField("Their chips", { required: true });
  const why = reasonField();
  const content = [
    note("They lose their buy-in and any prize, and their chips leave play."),
    stack.element,
    why.element,
  ];
  openStep(
    `Disqualify ${nameOf(member)}`,
    content,
    "Disqualify",
    () => ({ type: "disqualify", member, stack: stack.read(), why: why.read() }),
    "danger",
  );
}
