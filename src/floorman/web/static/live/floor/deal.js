/** A deal at the final table: the figures, each player's agreement, and the witness (TRN-24). */

import { fill, html } from "../../table/dom.js";
import { againstPlay, countedChips } from "./chips.js";
import { ask, currency, me, money, nameOf, playersLeft, view } from "./event.js";
import { amountField, choices, note, openStep, reasonOf } from "./forms.js";

/** @param {number[]} amounts */
const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

export function openDeal() {
  const members = playersLeft();
  const known = countedChips() === view.chips ? view.stacks : {};
  const kind = choices(
    "radio",
    "Share by",
    [
      ["icm", "ICM"],
      ["chips", "Chips"],
      ["typed", "Typed"],
    ],
    "icm",
  );
  const stacks = members.map((member) =>
    amountField(`Stack of ${nameOf(member)}`, { value: known[member] }),
  );
  const typed = members.map((member) => amountField(`Share of ${nameOf(member)}`, { currency }));
  const leftToPlay = amountField("Left to play for", {
    currency,
    hint: "Optional. It goes to the winner.",
  });
  const grid = html("div", "field-grid");
  const status = html("p", { class: "small muted", role: "status" });
  const agreement = html("div", "deal-shares");
  const figures = html("div", "stack tight deal-figures", kind.element, grid, leftToPlay.element);
  const fields = () => (kind.read()[0] === "typed" ? typed : stacks);
  /** @type {{shares: string, ticks: ReturnType<typeof choices>} | undefined} */
  let shown;
  let edits = 0;

  const terms = () => ({
    kind: kind.read()[0],
    amounts: fields().map(({ read }) => read()),
    left_to_play: leftToPlay.read(),
  });

  /** @returns {Promise<Record<number, number>>} */
  async function workOut() {
    const { kind, amounts, left_to_play } = terms();
    const off = view.prizes_to_deal - sum(amounts) - left_to_play;
    if (kind === "typed" && off)
      throw new Error(
        `${money(Math.abs(off))} ${off > 0 ? "is still to share out" : "too much is shared out"}.`,
      );
    const each = members.map((member, index) => `&member=${member}&amount=${amounts[index]}`);
    return ask(`deal?kind=${kind}&left_to_play=${left_to_play}${each.join("")}`);
  }

  /** Any change of the figures takes back everyone's agreement. */
  async function preview() {
    const edit = ++edits;
    shown = undefined;
    fill(agreement);
    const shares = await workOut().catch(reasonOf);
    if (edit !== edits) return;
    if (typeof shares === "string") return fill(status, shares);
    const ticks = choices(
      "checkbox",
      "Tick each player who agrees",
      members.map((member) => [member, `${nameOf(member)}: ${money(shares[member])}`]),
    );
    shown = { shares: JSON.stringify(shares), ticks };
    fill(status, fields() === stacks && `${againstPlay(sum(terms().amounts))}.`);
    return fill(agreement, ticks.element);
  }

  const showFields = () => fill(grid, ...fields().map(({ element }) => element));
  kind.element.addEventListener("change", showFields);
  figures.addEventListener("input", preview);
  showFields();
  preview();
  const witness = members.includes(me.id)
    ? "You are playing, so the deal has no witness."
    : `Witness: ${me.name}.`;
  const content = [
    html("p", "", `${money(view.prizes_to_deal)} is left to win.`),
    figures,
    status,
    agreement,
    note(witness),
  ];
  openStep("Make a deal", content, "Record the deal", async () => {
    if (JSON.stringify(await workOut()) !== shown?.shares) {
      await preview();
      throw new Error("The shares have changed. Show them to the players again.");
    }
    const { amounts, ...rest } = terms();
    const byMember = Object.fromEntries(members.map((member, index) => [member, amounts[index]]));
    return { type: "deal", ...rest, amounts: byMember, agreed: shown.ticks.read().map(Number) };
  });
}
