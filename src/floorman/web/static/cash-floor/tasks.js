/** What is waiting for the floor, each with the buttons that settle it. */

/** @import { Child } from "../table/dom.js" */
/** @import { Patron, Sitting, Wish } from "./session.js" */

import { serverNow } from "../live/feed.js";
import { button, html } from "../table/dom.js";
import { move, stay, wishWords } from "./moves.js";
import { count, countersign, leave, lift } from "./player.js";
import { seatPlayer } from "./seating.js";
import { act, may, me, money, patrons, seatedAt, stakeOf, tableOf } from "./session.js";
import { timeUntil } from "./timers.js";

/** @typedef {[label: string, onClick: () => unknown] | false} Action */

/** @param {Patron} patron */
export const isOverdue = ({ pick_up_at }) => pick_up_at !== null && pick_up_at <= serverNow();

/**
 * @param {Patron} patron
 * @param {Child[]} words
 * @param {Action[]} actions The first is the likeliest.
 */
function task({ name, facts: { sitting } }, words, ...actions) {
  const place = sitting && html("span", "hint", `Table ${sitting.table}, seat ${sitting.seat + 1}`);
  const buttons = actions.map(
    (action, at) => action && button(...action, at ? "button small" : "button small primary"),
  );
  const text = html("p", "", html("bdi", "", name), " ", ...words, place);
  return html("div", "task", text, html("div", "row", ...buttons));
}

/**
 * @param {Patron} patron
 * @param {string} type
 * @param {object} [fields]
 */
const tap =
  ({ facts }, type, fields) =>
  () =>
    act({ type, member: facts.member, ...fields });

/**
 * @param {Patron} patron
 * @param {Sitting} at
 * @param {Wish} wish
 */
function moveTask(patron, at, wish) {
  const below = stakeOf(tableOf(at.table).table.stake).draw_to_move_below;
  const mayDraw = wish.kind === "table" && seatedAt(at.table).length < below;
  /** @type {Action} */
  const draw = mayDraw && ["All draw", tap(patron, "draw_to_move")];
  const drop = tap(patron, "drop_wish");
  if (!wish.approved) {
    const words = [`asks for ${wishWords(wish)}.`];
    return task(patron, words, ["Approve", tap(patron, "approve")], draw, ["Refuse", drop]);
  }
  if (wish.kind !== "swap" && wish.granted === undefined) return undefined;
  return task(
    patron,
    [`is offered ${wishWords(wish)}${wish.stays ? ", after the button" : ""}.`],
    ["Move", () => move(patron, at, wish)],
    wish.kind !== "seat" && !wish.stays && ["In the blinds", () => stay(patron, at)],
    draw,
    ["Declines", drop],
  );
}

/** @param {Patron} patron */
function callTask(patron) {
  const { member, call, sitting } = patron.facts;
  if (!call) return undefined;
  const stake = tableOf(call.table).table.stake;
  return task(
    patron,
    [`is called to table ${call.table}. `, timeUntil(call.until)],
    may("floor") &&
      (sitting
        ? ["Leaves the old seat", () => leave(patron)]
        : ["Seat", () => seatPlayer(member, patron.name, call.table)]),
    ["Not coming", tap(patron, "unlist", { stake })],
  );
}

/** @param {Patron} patron */
function pickUpTask(patron) {
  const { count: counted, stranded_in, sitting } = patron.facts;
  /** @type {Action} */
  const back = may("floor") && ["Is back", tap(patron, "back")];
  if (counted) {
    /** @type {Action} */
    const sign = counted[1] !== me && ["Sign", () => countersign(patron)];
    /** @type {Action} */
    const again = may("floor") && ["Count again", () => count(patron)];
    return task(patron, ["has been counted, and needs a second signature."], sign, again, back);
  }
  if (!may("floor")) return undefined;
  if (stranded_in || isOverdue(patron)) {
    return task(patron, ["is due to be picked up."], ["Count", () => count(patron)], back);
  }
  if (sitting?.orbit !== "running") return undefined;
  return task(
    patron,
    ["has one orbit to return."],
    ["It is over", tap(patron, "orbit_over")],
    back,
  );
}

/** @param {Patron} patron */
function floorTasks(patron) {
  const { sitting, wish, coming, sanction } = patron.facts;
  return [
    sitting && wish && moveTask(patron, sitting, wish),
    coming &&
      task(patron, [`has ${money(coming)} on the way.`], ["It has come", tap(patron, "arrived")]),
    sanction &&
      (sanction[0] === "exclusion"
        ? task(patron, ["is excluded."], false, ["Lift", () => lift(patron)])
        : task(
            patron,
            [`sits out ${sanction[1]} ${sanction[0].slice(0, sanction[1] > 1 ? undefined : -1)}.`],
            ["Served", tap(patron, "lift")],
          )),
  ];
}

export function tasks() {
  const everyone = patrons();
  const rest = may("floor") ? everyone.flatMap(floorTasks) : [];
  return [...everyone.map(callTask), ...everyone.map(pickUpTask), ...rest].filter(Boolean);
}
