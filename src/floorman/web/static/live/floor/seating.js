/** Moving players. Each move names where the floor saw the player, so a stale one is refused. */

/** @import { Move, Place, Proposal } from "./view.js" */

import { field, select } from "../../table/dialogs/dialog.js";
import { fill, html } from "../../table/dom.js";
import { warn } from "../toast.js";
import { ask, membersAt, nameOf, openTables, places, seatWords, view } from "./event.js";
import { choices, note, openStep, reasonOf } from "./forms.js";

const ORDER_SHOWN = 30;

/** @param {Proposal} proposal @returns {Move[]} */
export const movesOf = ({ moves }) => moves.map(([member, origin, to]) => ({ member, origin, to }));

/** @param {Proposal} proposal @param {Move[]} [moves] */
export const acceptance = (proposal, moves = movesOf(proposal)) => ({
  type: "move",
  moves,
  closes: proposal.kind === "break" ? proposal.source : null,
});

/** @param {number} table @returns {number[]} */
const seatsAt = (table) => view.tables[table] ?? Array(view.seats).fill(0);

/** @param {number} table @returns {Place[]} */
const freeAt = (table) =>
  seatsAt(table).flatMap((member, seat) => (member ? [] : [/** @type {Place} */ ([table, seat])]));

/** @param {Place[]} free @param {Place} [chosen] */
const seatList = (free, chosen) =>
  select(
    free.map((place) => [place.join(), `Table ${place[0]}, seat ${place[1] + 1}`]),
    chosen?.join(),
  );

/** @param {HTMLSelectElement} list */
const placeIn = (list) => /** @type {Place} */ (list.value.split(",").map(Number));

/** @param {number} table @returns {[number, string][]} */
const playersAt = (table) =>
  seatsAt(table).flatMap((member, seat) =>
    member ? [[member, `${seat + 1}. ${nameOf(member)}`]] : [],
  );

/** @param {Proposal} proposal */
export function openProposal(proposal) {
  const moves = movesOf(proposal);
  const tables = new Set([...openTables(), ...moves.map(({ to }) => to[0])]);
  const free = [...tables].filter((table) => table !== proposal.source).flatMap(freeAt);
  const lists = moves.map(({ to }) => seatList(free, to));
  const breaks = proposal.kind === "break";
  openStep(
    breaks ? `Break table ${proposal.source}` : "Seat those waiting",
    moves.length
      ? moves.map(({ member }, index) => field(nameOf(member), lists[index]))
      : [note("Nobody is sitting there.")],
    breaks ? "Break the table" : "Seat them",
    () =>
      acceptance(
        proposal,
        moves.map((move, index) => ({ ...move, to: placeIn(lists[index]) })),
      ),
  );
}

/** @param {number} table */
export function openTableBreak(table) {
  ask(`tables/${table}/break`).then(openProposal, warn);
}

/** TRN-14. @param {Proposal} proposal */
export function openBalancing({ source, target }) {
  const origins = new Map(membersAt(source).map((member) => [member, places.get(member)]));
  const mover = choices("radio", `Who is due the big blind at table ${source}?`, playersAt(source));
  const free = freeAt(target);
  const seat = seatList(free);
  const taken = seatsAt(target).flatMap((member, index) => (member ? [index] : []));
  const bigBlind = choices(
    "radio",
    `Which seat has the big blind at table ${target}?`,
    taken.map((index) => [index, String(index + 1)]),
  );
  bigBlind.element.classList.add("seat-numbers");
  /** @type {Promise<string>} */
  let suggesting = Promise.resolve("");
  bigBlind.element.addEventListener("change", () => {
    const [asked] = bigBlind.read();
    suggesting = ask(`tables/${target}/worst-seat?big_blind=${asked}`).then(
      (/** @type {Place} */ worst) => {
        if (asked === bigBlind.read()[0]) seat.value = worst.join();
        return "";
      },
      reasonOf,
    );
  });
  seat.addEventListener("change", () => {
    for (const input of bigBlind.inputs) input.required = false;
    suggesting = Promise.resolve("");
  });
  const content = [
    mover.element,
    free.length > 1 && taken.length > 0 && bigBlind.element,
    field("New seat", seat, "The one that the big blind reaches first."),
  ];
  openStep(`From table ${source} to table ${target}`, content, "Move", async () => {
    const problem = await suggesting;
    if (problem || !seat.value)
      throw new Error(problem || `The seats at table ${target} have changed. Open this again.`);
    const member = Number(mover.read()[0]);
    return { type: "move", moves: [{ member, origin: origins.get(member), to: placeIn(seat) }] };
  });
}

/** @param {number} member */
export function openMove(member) {
  const origin = places.get(member) ?? null;
  const numbers = [...openTables(), ...(view.spare_table ? [view.spare_table] : [])];
  const label = (/** @type {number} */ number) =>
    `Table ${number}: ${view.tables[number] ? `${freeAt(number).length} free` : "not open yet"}`;
  const table = select(
    numbers.map((number) => [String(number), label(number)]),
    String(origin?.[0]),
  );
  const seats = html("div");
  /** @type {() => Move[]} */
  let moves;

  function offerSeats() {
    const number = Number(table.value);
    const sitting = seatsAt(number);
    const seat = choices(
      "radio",
      "Seat",
      sitting.map((other, index) => [index, `${index + 1}. ${other ? nameOf(other) : "Free"}`]),
    );
    for (const [index, other] of sitting.entries())
      seat.inputs[index].disabled = other === member || Boolean(other && !origin);
    fill(seats, seat.element);
    moves = () => {
      if (!seat.read().length) throw new Error("Choose a seat.");
      /** @type {Place} */
      const to = [number, Number(seat.read()[0])];
      const other = sitting[to[1]];
      return [
        { member, origin, to },
        ...(other && origin ? [{ member: other, origin: to, to: origin }] : []),
      ];
    };
  }

  table.addEventListener("change", offerSeats);
  offerSeats();
  const content = [
    origin && note(`Now at ${seatWords(origin)}. Choosing a taken seat swaps the two players.`),
    field("Table", table),
    seats,
  ];
  openStep(`Move ${nameOf(member)}`, content, "Move", () => ({ type: "move", moves: moves() }));
}

export function openRedraw() {
  const draws = view.redraws;
  openStep(
    "Redraw all seats",
    [note("Everyone gets a new seat at random, at as few tables as will hold them.")],
    "Redraw",
    () => ({ type: "redraw", draws }),
  );
}

export function openBreakOrder() {
  const order = view.break_order;
  const typed = html("input", { type: "text", autocomplete: "off" });
  const content = [
    html(
      "p",
      "",
      `Now: ${order.slice(0, ORDER_SHOWN).join(", ")}${order.length > ORDER_SHOWN ? "…" : ""}`,
    ),
    field(
      "Tables to break first",
      typed,
      "Such as 7, 3, 12. The others follow from the highest number down.",
    ),
  ];
  openStep("Breaking order", content, "Set the order", () => {
    if (!/^[\d\s,]*$/.test(typed.value))
      throw new Error("Write table numbers, with commas or spaces between them.");
    return { type: "set_break_order", tables: (typed.value.match(/\d+/g) ?? []).map(Number) };
  });
}
