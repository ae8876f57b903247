/** Dialogs for changing seats and tables. */

/** @import { Patron, Sitting, Wish } from "./session.js" */

import { html } from "../table/dom.js";
import { amount, choice, seatOptions, tick, waiver } from "./fields.js";
import { ask, money, nameOf, seatedAt, stakeOf, tableOf, view } from "./session.js";

/**
 * @param {Sitting} at
 * @param {string} kind
 * @returns {[label: string, options: [number, string][], none?: string]}
 */
function destinations(at, kind) {
  const { stake, seats } = tableOf(at.table).table;
  if (kind === "seat") {
    const others = [...Array(seats).keys()].filter((seat) => seat !== at.seat);
    return ["Which seat?", seatOptions(others), "The next that is free"];
  }
  if (kind === "swap") {
    const others = seatedAt(at.table).filter(({ facts }) => facts.sitting?.seat !== at.seat);
    return ["With whom? Both must agree.", others.map(({ name, facts }) => [facts.member, name])];
  }
  const tables = view.tables.filter(
    (each) => each.table.stake === stake && each.number !== at.table,
  );
  return ["Which table?", tables.map(({ number }) => [number, `Table ${number}`]), "Any other"];
}

/**
 * @param {Patron} patron
 * @param {Sitting} at
 * @param {string} kind
 */
export function askToMove({ name, facts }, at, kind) {
  const to = choice(...destinations(at, kind));
  const approved = tick("I approve it", true);
  ask(`${name} asks to move`, [to.element, kind !== "seat" && approved.element], "Note it", () => ({
    type: "ask",
    member: facts.member,
    kind,
    to: to.read(),
    approved: approved.read(),
  }));
}

/** @param {Wish} wish */
export function wishWords({ kind, to, granted }) {
  if (kind === "swap") return `a swap with ${nameOf(to ?? 0)}`;
  const wanted = granted ?? to;
  if (wanted === undefined) return `another ${kind}`;
  return kind === "seat" ? `seat ${wanted + 1}` : `table ${wanted}`;
}

/**
 * @param {string} label
 * @param {Sitting} at
 */
function bigBlind(label, at) {
  const players = seatedAt(at.table);
  const options = seatOptions([...Array(tableOf(at.table).table.seats).keys()]).map(
    ([seat, text]) => {
      const player = players.find(({ facts }) => facts.sitting?.seat === seat);
      return /** @type {[number, string]} */ ([seat, player ? `${text}, ${player.name}` : text]);
    },
  );
  const chosen = choice(label, options, "Choose");
  chosen.control.required = true;
  return chosen;
}

/**
 * @param {Patron} patron
 * @param {Sitting} at
 * @param {Wish} wish
 */
export function move({ name, facts: { member } }, at, wish) {
  const title = `${name}: ${wishWords(wish)}`;
  const { stake, first_button } = tableOf(at.table).table;
  if (wish.kind === "table") {
    const seat = choice("Seat", seatOptions(tableOf(wish.granted ?? 0).free));
    const stack = amount("Their stack", `It takes at least ${money(stakeOf(stake).limits[0])}.`);
    const waived = waiver();
    return ask(title, [stack.element, seat.element, waived.element], "Move", () => ({
      type: "move",
      member,
      seat: seat.read(),
      stack: stack.read(),
      ...waived.read(),
    }));
  }
  const last = bigBlind("Who posted the big blind last?", at);
  const content =
    first_button === null ? html("p", "", "Before the first hand it is free.") : last.element;
  ask(title, [content], "Move", () => ({ type: "move", member, big_blind: last.read() }));
}

/**
 * @param {Patron} patron
 * @param {Sitting} at
 */
export function stay({ name, facts: { member } }, at) {
  const now = bigBlind("Who has the big blind?", at);
  ask(`${name} stays through the button`, [now.element], "Keep the seat", () => ({
    type: "stay",
    member,
    big_blind: now.read(),
  }));
}
