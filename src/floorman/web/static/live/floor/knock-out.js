/** Knocking out all who lost their last chip in one hand. */

import { field, select } from "../../table/dialogs/dialog.js";
import { html } from "../../table/dom.js";
import { membersAt, nameOf, places, view } from "./event.js";
import { amountField, choices, openStep } from "./forms.js";

/** @typedef {ReturnType<typeof amountField>} Amount */

/**
 * @param {number} first
 * @param {Record<number, number>} re_entries As when the player was tapped, so that a late tap
 *   cannot knock out their next entry.
 */
export function openKnockOut(first, re_entries) {
  const { round, has_bounties, orders_level_stacks } = view;
  const table = membersAt(places.get(first)?.[0] ?? 0);
  /** @type {(member: number) => [number, string][]} */
  const besides = (member) =>
    table.filter((other) => other !== member).map((other) => [other, nameOf(other)]);
  /** @type {{member: number, by: ReturnType<typeof choices>, stack: Amount, order: Amount}[]} */
  const losers = [];
  const list = html("div", "stack");
  const another = select([["", "Nobody"], ...besides(first)]);

  /** @param {number} member */
  function add(member) {
    const name = nameOf(member);
    const by = choices(
      "checkbox",
      `Who knocked out ${name}?${has_bounties ? "" : " (optional)"}`,
      besides(member),
    );
    const stack = amountField(`Stack of ${name}`, {
      hint: "When the hand began. The larger stack places higher.",
    });
    const order = amountField(`Order of ${name}`, {
      hint: "Only if stacks are level: 1 for the better hand, or else first from the button.",
    });
    losers.push({ member, by, stack, order });
    list.append(html("div", "stack tight", table.length > 1 && by.element, stack.element, order.element));
    for (const loser of losers) {
      loser.stack.element.hidden = losers.length < 2 && !round;
      loser.order.element.hidden = loser.stack.element.hidden || !orders_level_stacks;
      for (const input of loser.by.inputs)
        input.disabled = losers.some((each) => each.member === Number(input.value));
    }
  }

  // On a closed list these keys would choose the first name that they pass.
  another.addEventListener("keydown", (event) => {
    const chooses = /^(Arrow.+|Page.+|Home|End|\S)$/.test(event.key);
    if (!chooses || event.altKey || event.ctrlKey || event.metaKey || !another.showPicker) return;
    event.preventDefault();
    another.showPicker();
  });
  another.addEventListener("change", () => {
    add(Number(another.value));
    another.selectedOptions[0].remove();
    another.value = "";
  });
  add(first);
  openStep(
    `Knock out ${nameOf(first)}`,
    [list, table.length > 2 && field("Also out in this hand", another)],
    "Knock out",
    () => ({
      type: "knock_out",
      losers: losers.map(({ member, by, stack, order }) => ({
        member,
        by: by.read().map(Number),
        stack: stack.read(),
        order: order.read(),
        entries: re_entries[member] ?? 1,
      })),
    }),
  );
}
